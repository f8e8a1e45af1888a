import SliderConfig
import SliderCore
import SliderLink
import SliderProtocol
import SliderSystem

/// The daemon as the global flags have it: where it is, what to call ourselves, and how long to wait for it.
struct Daemon {
    let socket: String
    let client: String?
    let wait: Duration

    init(_ arguments: Arguments) throws(Failure) {
        client = try arguments.value("as", Spelling.name)
        wait = try arguments.duration("wait") ?? .seconds(10)
        switch (arguments["socket"], try arguments.isOn("system")) {
        case (nil, false): socket = StandardPaths().clientSocket()
        case (nil, true): socket = StandardPaths.systemSocket
        case (.some, true): throw .usage("give --socket or --system, not both")
        case ("", false): throw .usage("--socket needs a path, and got an empty one")
        case (let path, false): socket = StandardPaths().socket(flag: path, configuration: Configuration())
        }
    }

    /// Sends the requests in one write, and returns the `OK` of each. The first refusal is thrown.
    ///
    /// Rows go to `takeRow` as they come, since 100,000 of them take much more room than what is made of them.
    func ask(_ requests: [Request], takeRow: (Fields) -> Void = { _ in }) throws(Failure) -> [Fields] {
        let greeting: [Request] = client == nil ? [] : [.hello(client: client)]
        let lines: [String] = try (greeting + requests).map(Self.line)
        let outcome: Result<[Fields], Refusal>
        do {
            outcome = try exchange(lines, takeRow)
        } catch {
            throw failure(error)
        }
        return Array(try Failure.unlessRefused(outcome.get).dropFirst(greeting.count))
    }

    /// Hands over each slider that matches, in order of name.
    func list(_ patterns: [NamePattern], _ take: (SliderDescription) -> Void) throws(Failure) {
        _ = try ask([.list(patterns)]) { SliderDescription($0).map(take) }
    }

    static func line(_ request: Request) throws(Failure) -> String { try Failure.unlessRefused(request.line) }

    /// What went wrong with the connection, and what to do about it.
    func failure(_ cause: LineConnection.Failure) -> Failure {
        Failure(.noDaemon, [trouble(cause), remedy(cause)].compactMap(\.self).joined(separator: "; "))
    }

    func trouble(_ cause: LineConnection.Failure) -> String {
        switch cause {
        case .unreachable where isSomethingElse: "\(socket) is not a socket"
        case .unreachable(let error) where error.meansNoDaemon: "no daemon at \(socket)"
        case .unreachable(let error): "cannot connect to \(socket): \(error)"
        case .closed: "the daemon at \(socket) closed the connection"
        case .timedOut: "no answer from the daemon at \(socket) within \(wait.inSeconds)"
        }
    }

    private var isSomethingElse: Bool { (try? Files.status(of: socket))?.isSocket == false }

    private func remedy(_ cause: LineConnection.Failure) -> String? {
        let isSystem: Bool = socket == StandardPaths.systemSocket
        switch cause {
        case .unreachable where isSomethingElse:
            return nil
        case .unreachable(let error) where error.meansNoDaemon:
            if isSystem { return "start it with: systemctl start sliderd.socket" }
            guard socket == StandardPaths().clientSocket() else { return "start one with: sliderd --socket \(socket)" }
            return "start it with: sliderd (or: systemctl --user start sliderd.socket)"
        case .unreachable(let error) where error.code == EACCES:
            return isSystem ? "join the sliderd group, and log in again" : "it is another user's"
        case .unreachable(let error) where error.code == ENAMETOOLONG:
            return "a socket's path has at most \(UnixSocket.longestPath) bytes"
        case .timedOut: return "what was sent may still run"
        case .unreachable, .closed: return nil
        }
    }

    private func exchange(
        _ lines: [String], _ takeRow: (Fields) -> Void
    ) throws(LineConnection.Failure) -> Result<[Fields], Refusal> {
        let connection: LineConnection = try LineConnection(path: socket, deadline: .now + wait)
        for line in lines { connection.queue(line: line.utf8) }
        var replies: [Fields] = []
        while replies.count < lines.count {
            switch Response(line: try connection.receiveLine(until: .now + wait)) {
            case .row("SLIDER", let fields), .row("TICK", let fields): takeRow(fields)
            case .ok(let fields): replies.append(fields)
            case .refused(let refusal): return .failure(refusal)
            case .row, .event, .unknown: continue
            }
        }
        return .success(replies)
    }
}

extension SystemError {
    fileprivate var meansNoDaemon: Bool { code == ENOENT || code == ECONNREFUSED }
}

extension Duration {
    /// For messages, as in `0.25s`.
    var inSeconds: String { "\(Number(units: Int128(inNanoseconds)))s" }
}
