import SliderCore
import SliderProtocol
import SliderSystem

/// Sends requests as they come, reading the replies meanwhile, so that neither side ever waits for the other.
struct Batch {
    private let path: String?
    private let isQuiet: Bool
    private let isJSON: Bool

    init(_ arguments: Arguments) throws(Failure) {
        path = arguments.operands.first
        isQuiet = try arguments.isOn("quiet")
        isJSON = try arguments.isOn("json")
    }

    func run(against daemon: Daemon) throws(Failure) -> ExitStatus {
        let input: Input = try Input(path: path)
        let link: Link = Link(to: daemon, reconnects: false)
        var unanswered: ArraySlice<Int> = []
        while !input.hasEnded || !unanswered.isEmpty {
            var interests: [pollfd] = link.isOpen ? input.interests(waiting: unanswered.count) : []
            var output: String = ""
            for news in try link.wait(for: &interests, isOwedReply: !unanswered.isEmpty) {
                switch news {
                case .line(let line):
                    if !isQuiet, let text = text(of: line) { output += text + "\n" }
                    if line.starts(with: "OK".utf8) || line.starts(with: "ERR ".utf8),
                        let number = unanswered.popFirst()
                    {
                        check(line, answering: number, in: input)
                    }
                case .lost:
                    if let number = unanswered.first { input.note(line: number, "no answer from here on") }
                case .opened:
                    break
                }
            }
            try Console.print(output)
            guard link.isOpen else { continue }
            for line in try input.read(after: interests) {
                link.send(Self.withDecimalPoints(line.bytes))
                unanswered.append(line.number)
                guard Self.isQuit(line.bytes) else { continue }
                input.end()
                break
            }
        }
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

    /// The daemon runs nothing after `quit`, so no more replies must be waited for.
    private static func isQuit(_ line: ArraySlice<UInt8>) -> Bool {
        guard line.contains(where: { $0 == UInt8(ascii: "q") || $0 == UInt8(ascii: "Q") }) else { return false }
        var parser: RequestParser = RequestParser()
        return (try? parser.parse(line)) == .quit
    }

    private func check(_ reply: ArraySlice<UInt8>, answering number: Int, in input: Input) {
        // Most replies need no closer look, and a million of them may come.
        guard reply.first == UInt8(ascii: "E") || Self.mayBeClamped(reply) else { return }
        switch Response(line: reply) {
        case .refused(let refusal): input.record(line: number, Failure(refusal))
        case .ok(let fields): if let note = fields.clampingNote { input.note(line: number, note) }
        case .row, .event, .unknown: break
        }
    }

    private static func mayBeClamped(_ reply: ArraySlice<UInt8>) -> Bool {
        reply.indices.contains { reply[$0] == UInt8(ascii: "c") && reply[$0...].starts(with: "clamped=".utf8) }
    }

    private func text(of line: ArraySlice<UInt8>) -> String? {
        guard isJSON else { return String(decoding: line, as: UTF8.self) }
        switch Response(line: line) {
        case .row("HELP", _):
            return JSON.object([("usage", .string(String(decoding: line.dropFirst(5), as: UTF8.self)))]).text
        case .ok(let fields), .row(_, let fields):
            return JSON(fields).text
        case .event(let event):
            return JSON(event).text
        case .refused(let refusal):
            return JSON.object([("error", .string(refusal.code.rawValue)), ("message", .string(refusal.message))]).text
        case .unknown:
            return nil
        }
    }
}
