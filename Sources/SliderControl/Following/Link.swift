import SliderCore
import SliderLink
import SliderProtocol
import SliderSystem

/// A connection for the commands that keep running. It names the client, waits for the daemon and reconnects.
final class Link {
    enum News {
        /// The daemon has answered on a new connection, which takes requests now.
        case opened
        case line(ArraySlice<UInt8>)
        /// There is no daemon. It comes once for each absence.
        case lost
    }

    private enum State {
        case absent(retry: Instant)
        case greeting(LineConnection)
        case open(LineConnection)
        case failed(Failure)
    }

    private let daemon: Daemon
    private let reconnects: Bool
    private var state: State = .absent(retry: .now)
    /// Nil unless the daemon is known to be absent.
    private var backOff: BackOff?
    /// When the answer that is being waited for is overdue.
    private var overdue: Instant?

    init(to daemon: Daemon, reconnects: Bool) {
        self.daemon = daemon
        self.reconnects = reconnects
    }

    var isOpen: Bool {
        if case .open = state { true } else { false }
    }

    /// Queues a line, which the next `wait` sends. Only an open link takes any.
    func send(_ line: some Collection<UInt8>) {
        if case .open(let connection) = state { connection.queue(line: line) }
    }

    /// Waits for the daemon, for one of the other descriptors or for the deadline.
    ///
    /// A link that does not reconnect throws on the call after `lost`, so that its owner can finish first.
    func wait(
        for others: inout [pollfd], until deadline: Instant? = nil, isOwedReply: Bool = false
    ) throws(Failure) -> [News] {
        switch state {
        case .failed(let failure):
            throw failure
        case .absent(let retry):
            guard .now < retry else { return connect() }
            _ = try Self.poll(&others, until: earlier(retry, deadline))
            return []
        case .greeting(let connection), .open(let connection):
            overdue = isOwedReply || !isOpen ? overdue ?? .now + daemon.wait : nil
            connection.flush()
            others.append(connection.interest)
            _ = try Self.poll(&others, until: earlier(overdue, deadline))
            guard others.removeLast().revents == 0 else { return read(from: connection) }
            return overdue.map { $0 <= .now } == true ? lose(.timedOut) : []
        }
    }

    private static func poll(_ interests: inout [pollfd], until deadline: Instant?) throws(Failure) -> Bool {
        do {
            return try SliderSystem.poll(&interests, until: deadline)
        } catch {
            throw Failure(.refused, "cannot wait for input: \(error)")
        }
    }

    private func connect() -> [News] {
        do {
            let connection: LineConnection = try LineConnection(path: daemon.socket, deadline: .now + daemon.wait)
            connection.queue(line: (daemon.client.map { "hello client=\($0)" } ?? "hello").utf8)
            state = .greeting(connection)
            return []
        } catch {
            return lose(error)
        }
    }

    private func read(from connection: LineConnection) -> [News] {
        overdue = nil
        do {
            try connection.exchange()
        } catch {
            return lose(error)
        }
        var news: [News] = []
        while let line = connection.nextLine() {
            if isOpen {
                news.append(.line(line))
            } else if case .refused(let refusal) = Response(line: line) {
                return lose(Failure(refusal), saying: refusal.message)
            } else if line.starts(with: "OK".utf8) {
                if backOff != nil { Console.report("connected to \(daemon.socket)") }
                (state, backOff) = (.open(connection), nil)
                news.append(.opened)
            }
        }
        return news
    }

    private func lose(_ cause: LineConnection.Failure) -> [News] {
        let isHopeless: Bool = cause == .unreachable(SystemError(code: ENAMETOOLONG))
        return lose(daemon.failure(cause), saying: daemon.trouble(cause), isHopeless: isHopeless)
    }

    private func lose(_ failure: Failure, saying trouble: String, isHopeless: Bool = false) -> [News] {
        overdue = nil
        guard reconnects, !isHopeless else {
            state = .failed(failure)
            return [.lost]
        }
        let isNew: Bool = backOff == nil
        if isNew { Console.report("\(trouble); waiting for it") }
        var pauses: BackOff = backOff ?? .reconnecting
        state = .absent(retry: .now + pauses.next())
        backOff = pauses
        return isNew ? [.lost] : []
    }
}
