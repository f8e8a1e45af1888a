import SliderSystem

/// The real daemon, with a socket, a database and a configuration file of its own.
package final class TestDaemon {
    package let scratch: Scratch
    private let flags: [String]
    private var running: Child?

    package var socket: String { scratch["sliderd.sock"] }
    package var database: String { scratch["sliders.db"] }
    package var configuration: String { scratch["sliderd.conf"] }

    /// The command line that `start()` runs.
    package var command: [String] {
        [Child.sliderd, "--config", configuration, "--socket", socket, "--database", database] + flags
    }

    package var process: Child {
        get throws {
            guard let running else { throw TestFailure("the daemon was never started") }
            return running
        }
    }

    package init(configuration: String = "", flags: [String] = [], started: Bool = true) throws {
        scratch = try Scratch()
        self.flags = flags
        try scratch.write("sliderd.conf", configuration)
        if started { try start() }
    }

    /// Starts the daemon, behind a command such as `prlimit` if one is given, and waits until it answers.
    package func start(under wrapper: [String] = [], environment: [String: String] = [:]) throws {
        let child: Child = try Child(wrapper + command, environment: environment)
        running = child
        try eventually("the daemon answers") {
            guard child.isRunning else { throw TestFailure("the daemon did not start: \(child.errors)") }
            return (try? connect().ask("ping")) == "OK"
        }
    }

    @discardableResult
    package func stop(_ signal: Int32 = SIGTERM) throws -> Child.Outcome {
        try process.signal(signal)
        return try process.wait()
    }

    package func restart(_ signal: Int32 = SIGTERM) throws {
        try stop(signal)
        try start()
    }

    package func connect() throws -> Peer { try Peer(socket: socket) }

    /// Sends requests on a connection of their own, and throws unless each is answered `OK`.
    package func run(_ requests: String...) throws {
        let peer: Peer = try connect()
        for request in requests {
            let reply: String = try peer.ask(request)
            guard reply.hasPrefix("OK") else { throw TestFailure("`\(request)` got `\(reply)`") }
        }
    }

    /// Runs `sliderctl` against this daemon, to its end.
    @discardableResult
    package func sliderctl(_ arguments: String..., input: String = "") throws -> Child.Outcome {
        try Child.run([Child.sliderctl, "--socket", socket] + arguments, input: input)
    }
}
