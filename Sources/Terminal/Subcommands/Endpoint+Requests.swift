import SliderCore
import SliderLink
import SliderProtocol
import SliderSystem

extension Endpoint {
    /// The daemon as the global flags have it.
    init(_ arguments: Arguments) throws(Failure) {
        let socket: String =
            switch (arguments["socket"], try arguments.isOn("system")) {
            case (nil, true): StandardPaths.systemSocket
            case (.some, true): throw .usage("give --socket or --system, not both")
            case ("", false): throw .usage("--socket needs a path, and got an empty one")
            case (let path, false): StandardPaths().clientSocket(flag: path)
            }
        try self.init(
            socket: socket, client: arguments.value("as", Spelling.name),
            wait: arguments.duration("wait") ?? .seconds(10))
    }

    func link<Tag>(greeting: [Request] = [], reconnects: Bool = false) throws(Failure) -> Link<Tag> {
        do { return try Link(to: self, greeting: greeting, reconnects: reconnects) } catch { throw Failure(error) }
    }

    /// Sends the requests in one write, and returns the `OK` of each. The first refusal is thrown.
    ///
    /// They are sent only once all of `greeting` has been accepted. Rows go to `takeRow` as they come, since
    /// 100,000 of them take much more room than what is made of them.
    @discardableResult
    func ask(_ requests: [Request], after greeting: [Request] = [], takeRow: (Fields) -> Void = { _ in })
        throws(Failure) -> [Fields]
    {
        let lines: [String] = try requests.map { request throws(Failure) in try Failure.unlessRefused(request.line) }
        let link: Link<Void> = try link(greeting: greeting)
        var nothingElse: [pollfd] = []
        while !greeting.isEmpty, !link.isReady {
            try link.waitOrFail(for: &nothingElse)
            while link.next() != nil {}
        }
        for line in lines { link.queue(line: line.utf8, tag: ()) }
        var replies: [Fields] = []
        while replies.count < lines.count {
            try link.waitOrFail(for: &nothingElse)
            while let news = link.next() {
                if case .row(let row, _) = news { takeRow(row.fields) }
                if case .reply(let reply, _) = news { replies.append(try Failure.unlessRefused(reply.result.get)) }
            }
        }
        return replies
    }

    /// What `read` makes of each row of the answer.
    func rows<Row>(of request: Request, as read: (Fields) -> Row?) throws(Failure) -> [Row] {
        var rows: [Row] = []
        try ask([request]) { if let row = read($0) { rows.append(row) } }
        return rows
    }

    /// What went wrong with the connection, and what to do about it.
    func failure(_ cause: LinkFailure) -> Failure {
        if case .refused(let refusal) = cause { return Failure(refusal) }
        return Failure(.noDaemon, [trouble(cause), remedy(cause)].compactMap(\.self).joined(separator: "; "))
    }

    private func remedy(_ cause: LinkFailure) -> String? {
        let isSystem: Bool = socket == StandardPaths.systemSocket
        switch cause {
        case .unreachable where isNoSocket:
            return nil
        case .unreachable where cause.meansNoDaemon:
            if isSystem { return "start it with: systemctl start sliderd.socket" }
            guard socket == StandardPaths().clientSocket() else { return "start one with: sliderd --socket \(socket)" }
            return "start it with: sliderd (or: systemctl --user start sliderd.socket)"
        case .unreachable(let error) where error.code == EACCES:
            return isSystem ? "join the sliderd group, and log in again" : "it is another user's"
        case .unreachable(let error) where error.code == ENAMETOOLONG:
            return "a socket's path has at most \(UnixSocket.longestPath) bytes"
        case .timedOut: return "what was sent may still run"
        case .unreachable, .closed, .refused: return nil
        }
    }
}
