import SliderCore
import SliderProtocol
import SliderSystem

/// What a configuration file says.
package struct Configuration: Sendable {
    package var socket: String?
    package var socketMode: mode_t = 0o600
    package var database: String?
    package var durability: Durability = .full
    package var logLevel: LogLevel = .info
    /// In the order of the file.
    package var sliders: [ConfiguredSlider] = []

    /// What an empty file says.
    package init() {}

    /// Reads a file's content without any I/O. `path` names it in faults, and relative paths start at its folder.
    package init(parsing bytes: [UInt8], path: String, environment: Environment) throws(ConfigurationError) {
        let paths: PathResolver = PathResolver(file: path, home: environment["HOME"])
        var faults: Faults = Faults()
        var firstLines: [String: Int] = [:]
        for section in Section.all(in: bytes, faults: &faults) {
            guard let (kind, name) = section.heading else { continue }
            let title: String = name.map { "[\(kind) \($0)]" } ?? "[\(kind)]"
            switch (kind, name) {
            case ("daemon", nil):
                section.read(faults: &faults) { (key: DaemonKey, value: String) throws(Refusal) in
                    try key.apply(value, to: &self, paths: paths)
                }
            case ("slider", _):
                if let slider = ConfiguredSlider(name: name, section: section, faults: &faults) {
                    sliders.append(slider)
                }
            default:
                faults.add("there is no section \(title.cited); use [daemon] or [slider NAME]", at: section.line)
                continue
            }
            if let first = firstLines[title] {
                faults.add("\(title.cited) is repeated; it first stands on line \(first)", at: section.line)
            } else {
                firstLines[title] = section.line
            }
        }
        try faults.throwIfAny(inFile: path)
    }

    /// Reads the file at `path`; with nil, the default file, which may be missing.
    package static func load(path: String?, environment: Environment) throws(ConfigurationError) -> Configuration {
        let paths: StandardPaths = StandardPaths(environment: environment)
        let file: String = path.map(paths.expanded) ?? paths.configuration
        let bytes: [UInt8]
        do {
            bytes = try Files.contents(of: file)
        } catch {
            if path == nil, error.code == ENOENT || error.code == ENOTDIR { return Configuration() }
            throw ConfigurationError(faults: ["\(file): cannot read the configuration: \(error)"])
        }
        return try Configuration(parsing: bytes, path: file, environment: Environment(["HOME": paths.home]))
    }

    /// The configuration as a file, with the defaults filled in. It ends with a newline.
    package var text: String {
        let entries: [String] = DaemonKey.allCases.compactMap { key in
            key.value(in: self).map { "\(key.rawValue) = \($0)" }
        }
        let sections: [[String]] = [["[daemon]"] + entries] + sliders.map(\.lines)
        return sections.map { $0.joined(separator: "\n") + "\n" }.joined(separator: "\n")
    }
}
