import SliderConfig
import SliderCore
import SliderProtocol

/// The daemon's command line.
package struct DaemonOptions: Equatable {
    /// One flag, for parsing, help, the man page and completions.
    package struct Flag: Sendable {
        package let name: String
        /// What follows the flag: `FILE`, `PATH`, choices such as `a|b`, or nil for nothing.
        package let placeholder: String?
        package let summary: String

        package var usage: String { placeholder.map { "\(name) \($0)" } ?? name }
    }

    package struct UsageError: Error, Equatable {
        package let message: String
    }

    package enum Action { case serve, checkConfiguration, help, version }

    package static let flags: [Flag] = [
        Flag(name: "--config", placeholder: "FILE", summary: "The configuration file (~/.config/sliderd/sliderd.conf)"),
        Flag(name: "--socket", placeholder: "PATH", summary: "Where to listen ($XDG_RUNTIME_DIR/sliderd.sock)"),
        Flag(name: "--database", placeholder: "PATH", summary: "Where to save (~/.local/state/sliderd/sliders.db)"),
        Flag(
            name: "--durability", placeholder: choices(Durability.self), summary: "Whether OK waits for the disk (full)"
        ),
        Flag(name: "--log-level", placeholder: choices(LogLevel.self), summary: "How much to log (info)"),
        Flag(name: "--check-config", placeholder: nil, summary: "Print the configuration as understood, or its faults"),
        Flag(name: "--help", placeholder: nil, summary: "Show this help"),
        Flag(name: "--version", placeholder: nil, summary: "Show the version"),
    ]

    package static var help: String {
        """
        Usage: sliderd [FLAG...]

        Keeps named sliders in SQLite and shares them live over a Unix socket.
        It runs in the foreground, and needs no file and no flag.

        \(flags.map { "  \($0.usage)\n        \($0.summary)" }.joined(separator: "\n"))

        SIGHUP reads the file's sliders again. SIGTERM and SIGINT save and exit.

        Examples:
          sliderd --check-config --config my.conf
          sliderd --socket /tmp/try.sock --database /tmp/try.db

        """
    }

    package var action: Action = .serve
    package var configuration: String?
    package var socket: String?
    package var database: String?
    package var durability: Durability?
    package var logLevel: LogLevel?

    package init(arguments: [String]) throws(UsageError) {
        var rest: ArraySlice<String> = arguments[...]
        while let argument = rest.popFirst() {
            let attached: (key: String, value: String)? = Words.option(argument)
            let name: String = argument == "-h" ? "--help" : attached?.key ?? argument
            guard let flag = Self.flags.first(where: { $0.name == name }) else {
                let hint: String = NearMiss.hint(for: name, among: Self.flags.map(\.name))
                let isFlag: Bool = name.hasPrefix("-")
                throw UsageError(message: "no flag \(name.cited)\(isFlag ? hint : "; commands go to sliderctl")")
            }
            let isFollowedByValue: Bool = flag.placeholder != nil && rest.first?.hasPrefix("--") == false
            let value: String = attached?.value ?? (isFollowedByValue ? rest.removeFirst() : "")
            guard value.isEmpty == (flag.placeholder == nil) else {
                throw UsageError(message: "\(name) takes \(flag.placeholder ?? "no value")")
            }
            try apply(flag, value)
        }
    }

    private mutating func apply(_ flag: Flag, _ value: String) throws(UsageError) {
        func choice<Choice: RawRepresentable<String>>() throws(UsageError) -> Choice {
            guard let choice = Choice(rawValue: value.lowercased()) else {
                throw UsageError(message: "\(flag.name) takes \(flag.placeholder ?? ""), not \(value.cited)")
            }
            return choice
        }
        switch flag.name {
        case "--config": configuration = value
        case "--socket": socket = value
        case "--database": database = value
        case "--durability": durability = try choice() as Durability
        case "--log-level": logLevel = try choice() as LogLevel
        case "--check-config": action = action == .serve ? .checkConfiguration : action
        case "--version": action = .version
        case "--help": action = .help
        default: preconditionFailure("\(flag.name) is in the table but does nothing")
        }
    }

    private static func choices<Choice: CaseIterable & RawRepresentable<String>>(_: Choice.Type) -> String {
        Choice.allCases.map(\.rawValue).joined(separator: "|")
    }
}
