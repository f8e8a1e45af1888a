import SliderCore
import SliderProtocol

/// What has yet to be saved, and when. Commits are numbered, and one at a time is under way.
struct Ledger {
    /// How long changes gather when nobody waits for them, which leaves the rest of a second for the disk.
    private static let gathering: Duration = .milliseconds(500)

    let durability: Durability
    /// The number of commits that wrote something.
    private(set) var commitCount: Int = 0
    private(set) var isFailing: Bool = false

    /// The number of the commit that is gathering changes.
    private var next: Int = 1
    /// In the order that they first changed, so a removal comes before a new slider of the same name.
    private var gathered: [Slider] = []
    private var due: Instant?
    private var underWay: [Slider]?
    /// When the commit under way was asked for, if it is an empty one that has yet to be started.
    private var checkDue: Instant?

    init(durability: Durability) { self.durability = durability }

    /// When a commit should start, unless one is under way.
    var deadline: Instant? { underWay == nil ? due : checkDue }

    var isSettled: Bool { underWay == nil && due == nil }

    mutating func noteLevel(of slider: Slider, at now: Instant) {
        guard slider.commit != next else { return }
        slider.commit = next
        gathered.append(slider)
        if due == nil { due = durability == .full && !isFailing ? now : now + Self.gathering }
    }

    /// For a slider that is new, redefined or removed.
    mutating func noteDefinition(of slider: Slider, at now: Instant) {
        slider.definitionCommit = next
        noteLevel(of: slider, at: now)
    }

    /// The commit that a reply about `slider` has to wait for, if any.
    mutating func commitToAwait(for slider: Slider, at now: Instant) -> Int? {
        guard durability == .full else { return nil }
        if slider.commit == next { return hurry(at: now) }
        // The slider was saved, but the file may have been deleted since. An empty commit finds out without a write.
        if isSettled { (underWay, checkDue, next) = ([], now, next + 1) }
        guard let underWay else { return nil }
        let isCheck: Bool = underWay.isEmpty && !isFailing
        return isCheck || slider.commit == next - 1 ? next - 1 : nil
    }

    /// Asks for a commit as soon as may be, and returns its number. Even an empty one shows that the file is there.
    mutating func hurry(at now: Instant) -> Int {
        due = now
        return next
    }

    /// Starts the commit that is due.
    mutating func start() -> [Change] {
        if checkDue.take() != nil { return [] }
        gathered.removeAll { $0.isRemoved && !$0.mayBeOnDisk }
        let changes: [Change] = gathered.map { slider in
            slider.mayBeOnDisk = true
            if slider.isRemoved { return .removed(name: slider.name) }
            return slider.definitionCommit == next ? .defined(slider.saved) : .moved(slider.saved)
        }
        (underWay, gathered, due) = (gathered, [], nil)
        gathered.reserveCapacity(changes.count)
        next += 1
        return changes
    }

    /// Ends the commit that is under way, and returns its number.
    mutating func finish(_ outcome: SaveOutcome, all: [Slider], at now: Instant) -> Int {
        guard let sliders = underWay else { preconditionFailure("no commit is under way") }
        underWay = nil
        switch outcome {
        case .saved:
            isFailing = false
            if !sliders.isEmpty { commitCount += 1 }
        case .failed: retry(sliders, at: now)
        case .lost: retry(sliders + all, at: now)
        }
        return next - 1
    }

    private mutating func retry(_ sliders: [Slider], at now: Instant) {
        isFailing = true
        due = due ?? now + Self.gathering
        let later: [Slider] = gathered
        gathered = []
        for slider in sliders { noteDefinition(of: slider, at: now) }
        gathered += later
    }
}
