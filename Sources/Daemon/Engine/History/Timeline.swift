import SliderCore

/// The history's entries in order, within their limits, and which of them the disk lacks.
///
/// An entry that becomes the newest is added again, and its earlier place is passed over until there are enough to sweep.
struct Timeline {
    typealias Record = History.Record

    private struct Place {
        let number: Int
        let record: Record
    }

    /// Entries are no part of what `OK` promises, so they gather for this long.
    private static let gathering: Duration = .seconds(60)

    private let limits: Limits
    private var places: [Place] = []
    /// No place before this one is current.
    private var oldest: Int = 0
    private var count: Int = 0
    private(set) var nextNumber: Int = 1
    /// A group that is larger than the history is cut while it is still being made.
    private var latestCutGroup: Int?

    private(set) var saveDeadline: Instant?
    /// What the disk has to forget before it is given the entries that are unsaved.
    private var deletions: [Change] = []

    init(limits: Limits) { self.limits = limits }

    func records(from first: Int = 1, before end: Int) -> some Sequence<Record> {
        places(from: first, before: end).lazy.filter(Self.isCurrent).map(\.record)
    }

    /// Newest first. Reversing after the filter would look for the first current place again at each step.
    func records(backFrom end: Int) -> some Sequence<Record> {
        places(from: 1, before: end).reversed().lazy.filter(Self.isCurrent).map(\.record)
    }

    /// There is no record for an entry whose slider has gone.
    mutating func restore(_ record: Record?, number: Int, at now: Instant) {
        nextNumber = number + 1
        guard let record else { return delete(number, at: now) }
        record.savedNumber = number
        insert(record, at: now)
    }

    mutating func add(_ record: Record, at now: Instant) {
        nextNumber += 1
        markUnsaved(record, at: now)
        insert(record, at: now)
    }

    /// An entry that comes back to where it began is dropped.
    @inline(__always)
    mutating func change(
        _ record: Record, becomingNewest: Bool = false, at now: Instant, _ edit: (inout HistoryEntry) -> Void
    ) {
        guard record.entry.number != 0 else { return }
        edit(&record.entry)
        guard record.entry.from != record.entry.to else { return drop(record, at: now) }
        markUnsaved(record, at: now)
        guard becomingNewest, record.entry.number != nextNumber - 1 else { return }
        record.entry.number = nextNumber
        nextNumber += 1
        append(record)
    }

    mutating func dropAll(of slider: Slider, at now: Instant) {
        // With the removal's own commit, so that no crash leaves them to a later slider of the same name.
        let isSaved: Bool = slider.records.contains { $0.savedNumber != nil }
        for record in slider.records.reversed() { drop(record, at: now) }
        if isSaved { hurry(at: now) }
    }

    mutating func hurry(at now: Instant) { saveDeadline = saveDeadline.map { min($0, now) } }

    /// For when it is not known what the disk has.
    mutating func saveAllAgain(at now: Instant) {
        for record in records(before: .max) { (record.savedNumber, record.isUnsaved) = (nil, true) }
        (deletions, saveDeadline) = ([.historyCleared], now)
    }

    /// Nothing until its time has come.
    mutating func takeChanges(at now: Instant) -> [Change] {
        guard let saveDeadline, saveDeadline <= now else { return [] }
        var changes: [Change] = deletions
        for record in records(before: .max) where record.isUnsaved {
            if let old = record.savedNumber, old != record.entry.number { changes.append(.entryDropped(number: old)) }
            changes.append(.entryWritten(record.entry))
            (record.savedNumber, record.isUnsaved) = (record.entry.number, false)
        }
        (deletions, self.saveDeadline) = ([], nil)
        return changes
    }

    var invariants: Invariants {
        let all: [Record] = .init(records(before: .max))
        return [
            "entries are counted, and within their limit": count == all.count && count <= limits.entries,
            "entries are in order": zip(places, places.dropFirst()).allSatisfy { $0.number < $1.number },
            "a slider has its entries": all.allSatisfy { one in one.slider.records.contains { $0 === one } },
            "an entry is of a change": all.allSatisfy { $0.entry.from != $0.entry.to },
            "an unsaved entry is due": saveDeadline != nil || !all.contains(where: \.isUnsaved),
        ]
    }

    private static func isCurrent(_ place: Place) -> Bool { place.number == place.record.entry.number }

    private func places(from first: Int, before end: Int) -> ArraySlice<Place> {
        let kept: ArraySlice<Place> = places[oldest...]
        return kept[kept.partitionPoint { $0.number >= first }..<kept.partitionPoint { $0.number >= end }]
    }

    private mutating func insert(_ record: Record, at now: Instant) {
        if let group = record.entry.group, group == latestCutGroup { markCut(record, at: now) }
        count += 1
        append(record)
        let slider: Slider = record.slider
        slider.records.append(record)
        if slider.records.count > limits.entriesOfSlider { trim(slider.records[0], at: now) }
        while count > limits.entries {
            if Self.isCurrent(places[oldest]) { trim(places[oldest].record, at: now) }
            oldest += 1
        }
    }

    /// Drops an entry to make room, and marks the rest of its group.
    private mutating func trim(_ record: Record, at now: Instant) {
        let cuts: Bool = record.isOpen && !record.entry.isGroupCut
        drop(record, at: now)
        guard cuts, let group = record.entry.group else { return }
        latestCutGroup = max(group, latestCutGroup ?? group)
        // Any later group begins after the last entry of this one.
        for index in places.partitionPoint(where: { $0.number >= group })..<places.count {
            guard Self.isCurrent(places[index]), let other = places[index].record.entry.group else { continue }
            guard other == group else { return }
            markCut(places[index].record, at: now)
        }
    }

    private mutating func markCut(_ record: Record, at now: Instant) {
        guard !record.entry.isGroupCut else { return }
        record.entry.isGroupCut = true
        markUnsaved(record, at: now)
    }

    private mutating func append(_ record: Record) {
        if places.count > 2 * count + 64 {
            places.removeAll { !Self.isCurrent($0) }
            oldest = 0
        }
        places.append(Place(number: record.entry.number, record: record))
    }

    private mutating func drop(_ record: Record, at now: Instant) {
        if let number = record.savedNumber { delete(number, at: now) }
        // It is mostly the slider's oldest or newest.
        let slider: Slider = record.slider
        if let index = slider.records.first === record ? 0 : slider.records.lastIndex(where: { $0 === record }) {
            slider.records.remove(at: index)
        }
        record.entry.number = 0
        count -= 1
    }

    private mutating func delete(_ number: Int, at now: Instant) {
        deletions.append(.entryDropped(number: number))
        saveDeadline = saveDeadline ?? now + Self.gathering
    }

    private mutating func markUnsaved(_ record: Record, at now: Instant) {
        record.isUnsaved = true
        if case nil = saveDeadline { saveDeadline = now + Self.gathering }
    }
}
