import SliderDevices
import SliderSections
import SliderSystem

extension BridgeConfiguration {
    private static let fileName: String = "bridges.conf"

    /// Reads the file at `path`, or with nil the default file; nil if there is no such default.
    static func file(at path: String?, environment: Environment) throws(ConfigurationError) -> BridgeConfiguration? {
        let paths = StandardPaths(environment: environment)
        guard let (file, bytes) = try paths.configurationFile(at: path, orNamed: fileName) else { return nil }
        return try BridgeConfiguration(parsing: bytes, kinds: Kind.all, path: file, home: paths.home)
    }

    /// What a machine with no file runs.
    static func standard(backlight: Backlight = .init(device: nil)) throws(ConfigurationError) -> BridgeConfiguration {
        let kinds: [Kind] = backlight.hasScreen ? [.pulse, .backlight] : [.pulse]
        let text: String = kinds.map(\.exampleHeading).joined(separator: "\n")
        return try BridgeConfiguration(parsing: Array(text.utf8), kinds: kinds, path: fileName, home: nil)
    }
}
