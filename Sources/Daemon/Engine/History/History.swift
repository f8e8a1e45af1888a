import SliderCore
import SliderProtocol

/// Who changed what and when: the rules for making, extending, correcting and undoing entries.
final class History {
    /// What made an entry.
    enum Occasion {
        /// A lone write. The next `set` or `step` of the same kind may extend it.
        case set, step, mute
        case commit(group: Int)
        case undo(group: Int)
    }

    /// An entry, with what is kept only in memory.
    final class Record {
        /// Its number is 0 once it has been dropped.
        var entry: HistoryEntry
        /// The slider drops its records before it goes.
        unowned let slider: Slider
        /// What may extend it, and when it was made or last extended.
        fileprivate var extender: Extender?
        fileprivate var touched = Instant(nanoseconds: 0)
        /// Whether it is of a fade that may yet be cut short.
        fileprivate var isProvisional: Bool = false
        /// Kept by `Timeline`: the number that it has on disk, and whether it differs from what is there.
        var savedNumber: Int?
        var isUnsaved: Bool = false

        /// Whether an undo can take it back.
        var isOpen: Bool { entry.number != 0 && !entry.isUndone && !entry.isUndo }

        fileprivate init(_ entry: HistoryEntry, of slider: Slider) { (self.entry, self.slider) = (entry, slider) }
    }

    /// The kinds of write that extend an entry of their own kind.
    fileprivate enum Extender {
        case set, step, fadingSet, fadingStep

        init?(_ occasion: Occasion?, fades: Bool) {
            switch occasion {
            case .set: self = fades ? .fadingSet : .set
            case .step: self = fades ? .fadingStep : .step
            case .mute, .commit, .undo, nil: return nil
            }
        }
    }

    /// In nanoseconds. So a held key is one entry.
    private static let extensionTime: Int64 = 1_000_000_000

    private let isKept: Bool
    private var timeline: Timeline
    /// The sliders whose entry was dropped because their fade leads back to where it began. It may never get there.
    private var returning: Set<Slider> = []
    private let clock: WallClock

    init(clock: WallClock, limits: Limits) {
        (self.clock, isKept, timeline) = (clock, limits.entries > 0, Timeline(limits: limits))
    }

    /// No entry has this number yet, so it also serves to name a group.
    var nextNumber: Int { timeline.nextNumber }
    var invariants: Invariants { timeline.invariants }

    func records(backFrom end: Int) -> some Sequence<Record> { timeline.records(backFrom: end) }

    func restore(_ entry: HistoryEntry, of slider: Slider?, at now: Instant) {
        timeline.restore(slider.map { Record(entry, of: $0) }, number: entry.number, at: now)
    }

    /// Comes before the transition is applied.
    @inline(__always)
    func note(_ transition: Transition, at now: Instant) {
        guard isKept else { return }
        let slider: Slider = transition.slider
        if case .remove = transition.kind {
            returning.remove(slider)
            return timeline.dropAll(of: slider, at: now)
        }
        if case .editing(let edit) = slider.activity, transition.ending != nil, edit.origin != slider.level {
            add(slider, from: edit.origin, to: slider.level, cause: edit.cause, by: edit.author, as: nil, at: now)
        }
        let from: Level = slider.isFading && transition.changesFade ? endFade(by: transition, at: now) : slider.level
        guard let occasion = transition.occasion, !transition.activity.isEditing else { return }
        let to: Level = transition.goal
        guard from != to else { return }
        let fades: Bool = transition.activity.isFading
        let extender = Extender(occasion, fades: fades)
        if let latest = slider.records.last, extender != nil, latest.extender == extender, !latest.entry.isUndone,
            now.nanoseconds - latest.touched.nanoseconds < Self.extensionTime,
            latest.entry.author === transition.author || latest.entry.author == transition.author
        {
            let time: Int64 = clock.time(at: now)
            (latest.touched, latest.isProvisional) = (now, fades)
            if fades, latest.entry.from == to.kept { returning.insert(slider) }
            return timeline.change(latest, becomingNewest: true, at: now) { ($0.to, $0.time) = (to.kept, time) }
        }
        let record: Record = add(
            slider, from: from, to: to, cause: transition.cause, by: transition.author, as: occasion, at: now)
        (record.extender, record.touched, record.isProvisional) = (extender, now, fades)
    }

    /// The entry of a fade that goes on after a restart is still to be corrected if that is cut short.
    func noteResumedFade(of slider: Slider) {
        guard let record = slider.records.last, record.entry.cause == ChangeCause.fade.rawValue else { return }
        record.isProvisional = record.entry.to == slider.fade?.goal.kept
    }

    func markUndone(_ records: [Record], at now: Instant) {
        for record in records { timeline.change(record, at: now) { $0.isUndone = true } }
    }

    /// Looks back for the oldest of the newest `limit` matches, and then lists from there.
    func listing(_ patterns: PatternSet, limit: Int, for client: Client) -> Continuation {
        func isMatch(_ record: Record, in turn: inout Turn) -> Bool {
            turn.spend(.matches(patterns.cost + (client.permissions.scope?.cost ?? 0)))
            return patterns.matches(record.entry.name) && client.permissions.sees(record.entry.name)
        }
        let end: Int = nextNumber
        var (cursor, wanted, count): (Int, Int, Int) = (end, limit, 0)
        return Continuation(footprint: patterns.footprint) { [self] turn in
            for record in timeline.records(backFrom: cursor) {
                guard wanted > 0 else { break }
                if isMatch(record, in: &turn) { wanted -= 1 }
                cursor = record.entry.number
                guard turn.mayGoOn else { return nil }
            }
            wanted = 0
            for record in timeline.records(from: cursor, before: end) {
                if isMatch(record, in: &turn) {
                    turn.spend(.items(1))
                    client.append(.entry(record.entry))
                    count += 1
                }
                cursor = record.entry.number + 1
                guard turn.mayGoOn else { return nil }
            }
            return .reply(.count(count))
        }
    }

    // MARK: Saving

    var saveDeadline: Instant? { timeline.saveDeadline }

    func hurry(at now: Instant) { timeline.hurry(at: now) }
    func saveAllAgain(at now: Instant) { timeline.saveAllAgain(at: now) }
    func takeChanges(at now: Instant) -> [Change] { timeline.takeChanges(at: now) }

    // MARK: Making entries

    /// Corrects the entry of a fade that ends, and returns the level that the fade has brought.
    private func endFade(by transition: Transition, at now: Instant) -> Level {
        let slider: Slider = transition.slider
        // Muting at the same level finishes a fade into muting, where anything else cuts it short.
        let isFinished: Bool = transition.level.isMuted && transition.level == slider.fade?.goal
        let reached: Level =
            if case .beat = transition.kind { transition.level } else {
                isFinished ? transition.level : slider.stoppedLevel
            }
        if returning.remove(slider) != nil, let fade = slider.fade, fade.goal != reached {
            add(slider, from: fade.goal, to: reached, cause: .fade, by: fade.author, as: nil, at: now)
        } else if let record = slider.records.last, record.isProvisional {
            record.isProvisional = false
            if record.entry.to != reached.kept { timeline.change(record, at: now) { $0.to = reached.kept } }
        }
        return reached
    }

    @discardableResult
    private func add(
        _ slider: Slider, from: Level, to: Level, cause: ChangeCause, by author: Author, as occasion: Occasion?,
        at now: Instant
    ) -> Record {
        let (group, isUndo): (Int?, Bool) =
            switch occasion {
            case .commit(let group): (group, false)
            case .undo(let group): (group, true)
            case .set, .step, .mute, nil: (nil, false)
            }
        let entry = HistoryEntry(
            number: nextNumber, name: slider.name, from: from.kept, to: to.kept, cause: cause.rawValue,
            time: clock.time(at: now),
            author: author, group: group, isUndo: isUndo)
        let record = Record(entry, of: slider)
        timeline.add(record, at: now)
        return record
    }
}
