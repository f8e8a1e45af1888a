import SliderCore
import SliderLink
import SliderProtocol
import SliderSystem

/// Sends lines of input as they come, reading the replies meanwhile, so that neither side ever waits for the other.
struct Sender {
    let input: Input
    private let link: Link<NumberedLine>
    private var queue = SendQueue()
    private var unanswered: Int = 0

    init(_ input: Input, on link: Link<NumberedLine>) {
        self.input = input
        self.link = link
    }

    var isDone: Bool { input.hasEnded && queue.count + unanswered == 0 }

    /// Waits once. All news goes to `hear`. Each line read goes as `request` spells it,
    /// if `admits` agrees when its turn comes.
    mutating func advance(
        hear: (LinkNews<NumberedLine>) throws(Failure) -> Void,
        request: (ArraySlice<UInt8>) throws(Refusal) -> ArraySlice<UInt8>,
        admits: (NumberedLine) -> Bool = { _ in true }
    ) throws(Failure) {
        let isReading: Bool = link.isReady || link.reconnects
        var interests: [pollfd] = isReading ? input.interests(waiting: queue.count + unanswered) : []
        try link.waitOrFail(for: &interests)
        while let news = link.next() {
            if case .reply(let reply, let line) = news {
                unanswered -= 1
                queue.answered(line, by: reply)
            } else if case .lost(_, let lines) = news {
                unanswered = 0
                queue.putBack(lines)
            }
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
                unanswered += 1
            case .drop(let line):
                input.record(
                    line: line.number, Failure(.refused, "this move got no answer, and may not have been made"))
            }
        }
    }
}
