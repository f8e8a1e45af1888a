import SliderCore
import SliderLink
import SliderProtocol

/// Sends the requests in a file, and prints their replies.
struct Batch {
    private let path: String?
    private let isQuiet: Bool
    private let isJSON: Bool
    private let reconnects: Bool
    /// Nil unless the input is one transaction.
    private let commit: Request?

    init(_ arguments: Arguments) throws(Failure) {
        path = arguments.operands.first
        isQuiet = try arguments.isOn("quiet")
        isJSON = try arguments.isOn("json")
        reconnects = try arguments.isOn("reconnect")
        commit = try arguments.isOn("atomic") ? arguments.request(.commit, operands: []) : nil
        if commit == nil, let option = Command.commit.syntax.options.first(where: { arguments[$0.key] != nil }) {
            throw .usage("--\(option.key) goes with --atomic")
        }
    }

    func run(against endpoint: Endpoint) throws(Failure) -> ExitStatus {
        let input = try Input(path: path)
        // In the greeting, since the lines would run one by one after a daemon had refused to begin.
        let link: Link<NumberedLine> = try endpoint.link(
            greeting: commit == nil ? [] : [.begin], reconnects: reconnects)
        var sender = Sender(input, on: link)
        var session = BatchSession(link, isAtomic: commit != nil)
        try drain(&sender, &session)
        guard let commit else {
            if session.isInTransaction {
                throw Failure(.refused, "the last begin has no commit, so its lines were not applied")
            }
            return input.status
        }
        guard input.status == .done else { throw Failure(.refused, "nothing was changed") }
        sender.finish(with: try Failure.unlessRefused(commit.line))
        try drain(&sender, &session)
        return input.status
    }

    /// Any line that cannot be read goes as it is, so that the daemon's refusal comes in its turn.
    static func withDecimalPoints(_ line: ArraySlice<UInt8>) -> ArraySlice<UInt8> {
        guard line.contains(UInt8(ascii: ",")), line.count <= LineFramer.requestLimit,
            let words = try? Words.split(RequestParser.withoutByteOrderMark(line)),
            let request = try? Command(parsing: words.first ?? "").request(typed: Array(words.dropFirst())),
            let text = try? request.line()
        else { return line }
        return ArraySlice(text.utf8)
    }

    private func drain(_ sender: inout Sender, _ session: inout BatchSession) throws(Failure) {
        let input: Input = sender.input
        var faults = FaultNotes()
        while !sender.isDone {
            var output: String = ""
            do {
                try sender.advance { news throws(Failure) in
                    output += hear(news, about: input, in: session).map(text) ?? ""
                    if case .reply(let reply, let line) = news { faults.note(on: reply, to: line) }
                    if case .row(let row, _) = news, row.mentions(" fault="), row.fields.kind == "CHANGED" {
                        faults.note(on: row.fields)
                    }
                    try session.follow(news)
                } request: { line throws(Refusal) in
                    try request(on: line, of: input)
                }
            } catch {
                try Console.print(output)
                throw error
            }
            try Console.print(output)
        }
    }

    private func request(on line: ArraySlice<UInt8>, of input: Input) throws(Refusal) -> ArraySlice<UInt8> {
        if commit != nil, let command = Command(on: line), [.commit, .discard, .quit].contains(command) {
            throw Refusal(
                .invalid, "with --atomic the whole input is one transaction, so it cannot have \(command.name)")
        }
        // The daemon runs nothing after `quit`, so no more replies must be waited for.
        let mayBeQuit: Bool = line.contains { $0 == UInt8(ascii: "q") || $0 == UInt8(ascii: "Q") }
        if mayBeQuit, Request(on: line) == .quit { input.end() }
        return Self.withDecimalPoints(line)
    }

    /// Returns the line to print.
    private func hear(_ news: LinkNews<NumberedLine>, about input: Input, in session: BatchSession) -> DaemonLine? {
        switch news {
        case .reply(let reply, let line):
            if let refusal = reply.refusal {
                let (number, cause): (Int, Refusal) = session.blame(for: refusal) ?? (line.number, refusal)
                input.record(line: number, Failure(cause))
            }
            if let note = reply.clamping?.clampingNote { input.note(line: line.number, note) }
            return reply
        case .row(let row, let line):
            if let note = Changes.note(on: row.fields) { input.note(line: line.number, note) }
            return row
        case .event(let event):
            return event
        case .lost(_, let unanswered):
            if !reconnects, let line = unanswered.first, line.number != NumberedLine.ownNumber {
                input.note(line: line.number, "no answer from here on")
            }
            return nil
        case .reconnected, .update, .ready, .overdue:
            return nil
        }
    }

    private func text(of line: DaemonLine) -> String { isQuiet ? "" : (isJSON ? JSON(line).text : line.text) + "\n" }
}
