import SliderCore
import SliderProtocol

/// The lines that wait to be sent. After a lost connection it decides which may go again, so that no move is ever
/// made twice. It does no I/O.
///
/// A line in doubt got no answer, and may have run. A move among those is repeated only after a line that has just
/// put its slider in a place that does not depend on where it stood, and only that line's reply can show this.
struct SendQueue {
    enum Step: Equatable {
        case send(NumberedLine)
        /// It cannot safely go again.
        case drop(NumberedLine)
    }

    private var inDoubt: ArraySlice<NumberedLine> = []
    private var fresh: ArraySlice<NumberedLine> = []
    private var placed: Set<String> = []
    /// The line whose reply must be seen before any other goes.
    private var placing: Int?

    var count: Int { inDoubt.count + fresh.count }

    mutating func add(_ line: NumberedLine) { fresh.append(line) }

    mutating func putBack(_ unanswered: [NumberedLine]) {
        inDoubt = unanswered + inDoubt
        placed = []
        placing = nil
    }

    mutating func next(admitting admits: (NumberedLine) -> Bool) -> Step? {
        while placing == nil, let line = inDoubt.popFirst() {
            if admits(line) { return repeating(line) }
        }
        while placing == nil, let line = fresh.popFirst() {
            if admits(line) { return .send(line) }
        }
        return nil
    }

    private mutating func repeating(_ line: NumberedLine) -> Step {
        switch Request(on: line.bytes)?.repetition {
        case .unrepeatable: return .drop(line)
        case .moves(let name) where !placed.contains(name): return .drop(line)
        case .places(let name) where !placed.contains(name): placing = line.number
        case .moves, .places, .harmless, nil: break
        }
        return .send(line)
    }

    mutating func answered(_ line: NumberedLine, by reply: DaemonLine) {
        guard line.number == placing else { return }
        placing = nil
        // A slider that stays muted may have ignored the write, and kept the level that an earlier move gave it.
        if let state = (try? reply.result.get()).flatMap(SliderState.init), !state.isMuted { placed.insert(state.name) }
    }
}

extension Request {
    /// What comes of running a request a second time.
    fileprivate enum Repetition {
        case harmless
        /// Unless it is refused, the slider is at once where it was the first time.
        case places(String)
        /// The slider goes further.
        case moves(String)
        /// It does something else, whatever came before it.
        case unrepeatable
    }

    fileprivate var repetition: Repetition {
        switch self {
        case .write(let write):
            switch write.action {
            case .set(let adjustment) where adjustment.isRelative: .moves(write.name)
            case .set where write.duration == nil && write.expected == nil && write.only == nil: .places(write.name)
            case .step: .moves(write.name)
            // A `set` before it need not have decided the muting.
            case .mute(.toggle): .unrepeatable
            case .set, .mute: .harmless
            }
        case .holdBegin(let name, _): .moves(name)
        // A scene would get the levels that later lines have left.
        case .undo, .sceneSave: .unrepeatable
        default: .harmless
        }
    }
}
