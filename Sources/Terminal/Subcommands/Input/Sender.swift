import SliderCore
import SliderLink
import SliderProtocol
import SliderSystem

/// Sends lines of input as they come, reading the replies meanwhile, so that neither side ever waits for the other.
struct Sender {
    let input: Input
    private let link: Link<NumberedLine>
    private var queue = SendQueue()

    init(_ input: Input, on link: Link<NumberedLine>) {
        self.input = input
        self.link = link
    }

    var isDone: Bool { input.hasEnded && waiting == 0 }

    private var waiting: Int { queue.count + link.unansweredCount }

    /// Waits once. All news goes to `hear`. Each line read goes as `request` spells it,
    /// if `admits` agrees when its turn comes.
    mutating func advance(
        hear: (LinkNews<NumberedLine>) throws(Failure) -> Void,
        request: (ArraySlice<UInt8>) throws(Refusal) -> ArraySlice<UInt8>,
        admits: (NumberedLine) -> Bool = { _ in true }
    ) throws(Failure) {
        let isReading: Bool = link.isReady || link.reconnects
        var interests: [pollfd] = isReading ? input.interests(waiting: waiting) : []
        try link.waitOrFail(for: &interests)
        while let news = link.next() {
            if case .reply(let reply, let line) = news { queue.answered(line, by: reply) }
            if case .lost(_, let unanswered) = news { queue.putBack(unanswered) }
            try hear(news)
            link.report(news)
        }
        try input.read(after: interests) { line in
            do throws(Refusal) {
                queue.add(NumberedLine(number: line.number, bytes: try request(line.bytes)))
            } catch {
                input.record(line: line.number, Failure(error))
            }
        }
        sendQueued(admitting: admits)
    }

    /// Sends a line of our own, once all of the input has been answered.
    mutating func finish(with line: String) {
        queue.add(NumberedLine(number: NumberedLine.ownNumber, bytes: ArraySlice(line.utf8)))
        sendQueued { _ in true }
    }

    private mutating func sendQueued(admitting admits: (NumberedLine) -> Bool) {
        while link.isReady, let step = queue.next(admitting: admits) {
            switch step {
            case .send(let line):
                link.queue(line: line.bytes, tag: line)
            case .drop(let line):
                input.record(
                    line: line.number, Failure(.refused, "this move got no answer, and may not have been made"))
            }
        }
    }
}
