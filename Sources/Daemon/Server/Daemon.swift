import SliderCore
import SliderEngine
import SliderStore
import SliderSystem

/// What the daemon does with its options.
package struct Daemon: Service {
    /// For a log that nobody reads, and a limit on file size.
    package static let ignoredSignals: [Int32] = [SIGPIPE, SIGXFSZ]

    private let options: DaemonOptions
    private let log: Log

    package init(options: DaemonOptions, log: Log) {
        self.options = options
        self.log = log
    }

    package func run() throws {
        LastWords.prepare()
        if options.checksConfiguration {
            let configuration: Configuration = try options.resolved()
            _ = try configuration.sockets()
            try FileDescriptor.standardOutput.write(configuration.text)
        } else if options.salvages {
            guard let path = try options.resolved().database else { preconditionFailure("it has been filled in") }
            try FileDescriptor.standardOutput.write(Salvage.run(path: path))
        } else {
            try serve()
        }
    }

    private func serve() throws {
        let signals = try Signals()
        var server: Server = try start(signals: signals)
        log.mayWait = false
        Systemd.report(.ready, log: log)
        guard server.run() else { throw UnsavedChanges() }
        log(.info, "stopped")
    }

    /// Checks all that can refuse the start before it touches anything.
    private func start(signals: consuming Signals) throws -> Server {
        let (configuration, sliders): (Configuration, Reconfiguration) = try options.resolved().divided
        log.level = configuration.logLevel
        guard let database = configuration.database else {
            preconditionFailure("the paths have been filled in")
        }
        // The soft limit is usually 1,024, which is fewer than the connections that the daemon promises.
        try? OwnedDescriptor.raiseLimit()

        let passed: [Listener] = try Systemd.passedListeners()
        let own: [Configuration.Socket] = try configuration.sockets(besides: passed)
        for socket in own { try Listener.checkIsFree(socket.path) }

        let store = try Store(path: database)
        var limits = Limits()
        limits.entries = configuration.history
        let engine = Engine(durability: configuration.durability, limits: limits, now: .now)
        try store.load(slider: engine.restore(_:track:), scene: engine.restore, entry: engine.restore)
        engine.finishRestoring(calendarTime: Server.calendarTime)
        try engine.reconfigure(sliders)
        while engine.isReconfiguring { engine.advance(to: .now) }
        let reloader = Reloader(first: configuration, log: log) { [options] in
            Result { () throws(ConfigurationError) in try options.resolved().divided }
        }

        let listeners: [Listener] =
            try passed + own.map { try Listener(path: $0.path, mode: $0.mode, isReadOnly: $0.isReadOnly) }
        let count: Int = engine.status.sliders
        let places: [String] =
            passed.map { "the \($0.isReadOnly ? "read-only " : "")socket from systemd" } + own.map(\.path)
        let place: String = places.joined(separator: " and ")
        let server = try Server(
            engine: engine, store: store, listeners: listeners, reloader: reloader, signals: signals, log: log)
        log(.info, "listening on \(place), with \(count) slider\(count == 1 ? "" : "s") saved in \(database)")
        return server
    }
}

private struct UnsavedChanges: Error, CustomStringConvertible {
    let description: String = "stopped with changes that could not be saved"
}

extension Configuration {
    fileprivate typealias Socket = (path: String, mode: mode_t, isReadOnly: Bool)

    /// The sockets that the daemon is to make itself.
    fileprivate func sockets(besides passed: [Listener] = []) throws(StartError) -> [Socket] {
        let all: [Socket?] = [
            socket.map { ($0, socketMode, false) }, readOnlySocket.map { ($0, readOnlySocketMode ?? socketMode, true) },
        ]
        let own: [Socket] = all.compactMap(\.self).filter { one in !passed.contains { $0.isReadOnly == one.isReadOnly }
        }
        for socket in own { try Listener.checkFits(socket.path) }
        guard socket != readOnlySocket else { throw StartError("the read-only socket needs a path of its own") }
        return own
    }
}

extension DaemonOptions {
    /// The file's settings, with the flags and the default paths worked in.
    fileprivate func resolved() throws(ConfigurationError) -> Configuration {
        var resolved = try Configuration.load(path: configuration, environment: .process)
        let paths = StandardPaths()
        resolved.socket = paths.socket(flag: socket, configuration: resolved)
        resolved.readOnlySocket = readOnlySocket.map(paths.expanded) ?? resolved.readOnlySocket
        resolved.database = paths.database(flag: database, configuration: resolved)
        resolved.durability = durability ?? resolved.durability
        resolved.logLevel = logLevel ?? resolved.logLevel
        return resolved
    }
}
