import SliderConfig
import SliderCore
import SliderEngine
import SliderStore
import SliderSystem

/// The daemon from its command line to its exit status.
package struct Daemon {
    private let options: DaemonOptions
    private let log: Log = Log()

    /// Returns 0 after a clean stop, 1 if it could not start or save, and 2 for wrong usage.
    package static func run(arguments: [String]) -> Int32 {
        // A log that nobody reads, or a limit on file size, is an error to handle and no reason to die.
        signal(SIGPIPE, SIG_IGN)
        signal(SIGXFSZ, SIG_IGN)
        do {
            return try Daemon(options: DaemonOptions(arguments: arguments)).run() ? 0 : 1
        } catch {
            try? Channel.standardError.write("sliderd: \(error.message)\nTry sliderd --help.\n")
            return 2
        }
    }

    private func run() -> Bool {
        do {
            switch options.action {
            case .help: try Channel.standardOutput.write(DaemonOptions.help)
            case .version: try Channel.standardOutput.write("sliderd \(Release.version)\n")
            case .checkConfiguration:
                let configuration: Configuration = try configuration()
                try configuration.socket.map(Listener.checkFits)
                try Channel.standardOutput.write(configuration.text)
            case .serve: return try serve()
            }
            return true
        } catch {
            report(error)
            return false
        }
    }

    /// The file's settings, with the flags and the default paths worked in.
    private func configuration() throws(ConfigurationError) -> Configuration {
        var configuration: Configuration = try Configuration.load(path: options.configuration, environment: .process)
        let paths: StandardPaths = StandardPaths()
        configuration.socket = paths.socket(flag: options.socket, configuration: configuration)
        configuration.database = paths.database(flag: options.database, configuration: configuration)
        configuration.durability = options.durability ?? configuration.durability
        configuration.logLevel = options.logLevel ?? configuration.logLevel
        return configuration
    }

    private func serve() throws -> Bool {
        let signals: Signals = try Signals()
        let first: Configuration = try configuration()
        var server: Server = try start(first, signals: signals)
        log.mayWait = false
        tellSystemd(.ready)
        while server.run() == .reload {
            tellSystemd(.reloading)
            do {
                let latest: Configuration = try configuration()
                try server.engine.configure(with: latest)
                log(.info, "read the configuration again")
                if !latest.hasSameSettings(as: first) { log(.warning, "changes under [daemon] need a restart") }
            } catch {
                report(error)
                log(.warning, "keeping the old definitions")
            }
            tellSystemd(.ready)
        }
        tellSystemd(.stopping)
        let isSaved: Bool = server.shutDown()
        if isSaved { log(.info, "stopped") } else { log(.error, "stopped with changes that could not be saved") }
        return isSaved
    }

    /// Checks all that can refuse the start before it touches anything.
    private func start(_ configuration: Configuration, signals: consuming Signals) throws -> Server {
        log.level = configuration.logLevel
        guard let socket = configuration.socket, let database = configuration.database else {
            preconditionFailure("the paths have been filled in")
        }
        // The soft limit is usually 1,024, which is fewer than the connections that the daemon promises.
        try? Descriptor.raiseLimit()

        var passed: Listener?
        if let descriptor = try Systemd.passedSocket() { passed = try Listener(passed: descriptor) }
        if passed == nil { try Listener.checkIsFree(socket) }

        let store: Store = try Store(path: database)
        var engine: Engine = Engine(durability: configuration.durability, now: .now)
        try store.load { engine.restore($0, track: $1) }
        try engine.configure(with: configuration)

        let listener: Listener = try passed ?? Listener(path: socket, mode: configuration.socketMode)
        let count: Int = engine.status.sliders
        let place: String = passed == nil ? socket : "the socket from systemd"
        let server: Server = try Server(engine: engine, store: store, listener: listener, signals: signals, log: log)
        log(.info, "listening on \(place), with \(count) slider\(count == 1 ? "" : "s") saved in \(database)")
        return server
    }

    private func tellSystemd(_ state: Systemd.State) {
        do {
            try Systemd.report(state)
        } catch {
            log(.warning, "cannot tell systemd \(state.rawValue): \(error)")
        }
    }

    private func report(_ error: any Error) {
        for fault in (error as? ConfigurationError)?.faults ?? ["\(error)"] { log(.error, fault) }
    }
}

extension Configuration {
    fileprivate func hasSameSettings(as other: Configuration) -> Bool {
        (socket, socketMode, database, durability, logLevel)
            == (other.socket, other.socketMode, other.database, other.durability, other.logLevel)
    }
}

extension Engine {
    fileprivate mutating func configure(with configuration: Configuration) throws(Refusal) {
        try configure(configuration.sliders.map { ($0.name, $0.definition, $0.track) })
    }
}
