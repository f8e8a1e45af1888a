import SliderCore
import SliderLink
import SliderProtocol

/// What a batch has made of its connection. A name and a restriction carry over to the next; a transaction cannot.
struct BatchSession {
    private let link: Link<NumberedLine>
    private let isAtomic: Bool
    private(set) var isInTransaction: Bool = false
    /// The numbers of the lines that an atomic batch has queued.
    private var queued: [Int] = []

    init(_ link: Link<NumberedLine>, isAtomic: Bool) {
        self.link = link
        self.isAtomic = isAtomic
    }

    /// A commit names a request by its place in the transaction, which in a file with comments is not its line.
    func blame(for refusal: Refusal) -> (line: Int, cause: Refusal)? {
        let parts: [Substring] = refusal.message.split(separator: " ", maxSplits: 2)
        guard parts.count == 3, parts[0] == "request", let place = Int(parts[1].dropLast()),
            queued.indices.contains(place - 1)
        else { return nil }
        return (queued[place - 1], Refusal(refusal.code, String(parts[2])))
    }

    mutating func follow(_ news: LinkNews<NumberedLine>) throws(Failure) {
        if isAtomic, case .reply(let reply, let line) = news, reply.refusal == nil { queued.append(line.number) }
        switch news {
        case .ready:
            isInTransaction = isAtomic
        case .reply(let reply, let line):
            // A million plain writes may come, and none of them matters here.
            if line.bytes.first == UInt8(ascii: "s") { return }
            let command = Command(on: line.bytes)
            if command == .begin { isInTransaction = ![.denied, .unknownCommand].contains(reply.refusal?.code) }
            if command == .commit || command == .discard { isInTransaction = false }
            guard command == .hello || command == .restrict, reply.refusal == nil else { return }
            try Failure.unlessRefused { () throws(Refusal) in try Request(on: line.bytes).map(link.keepInGreeting) }
        case .lost(let cause, let unanswered):
            let commands: [Command?] = unanswered.map { .init(on: $0.bytes) }
            guard link.reconnects, isInTransaction || commands.contains(.begin) else { return }
            let outcome: String =
                commands.contains(.commit) ? "it was applied whole or not at all" : "it was not applied"
            throw Failure(.noDaemon, "\(link.endpoint.trouble(cause)) inside a transaction; \(outcome)")
        case .reconnected, .update, .row, .event, .overdue:
            break
        }
    }
}
