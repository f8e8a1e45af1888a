import SliderCore

/// The sliders whose changes some slow subscriber has missed, in the order of their latest change.
///
/// A slider that changes again is added again, and its earlier entry is passed over until there are enough to sweep.
struct MissedChanges {
    struct Entry {
        var sequence: Int
        let slider: Slider

        var isLatest: Bool { sequence == slider.sequence }
    }

    private var entries: [Entry] = []
    /// The slow subscribers, by their seats.
    private(set) var readers: [Int: Subscription] = [:]
    private(set) var seats = Audience()
    /// The memory of the removed sliders that are kept for them.
    private(set) var removedBytes: Int = 0
    private var countAfterSweep: Int = 0

    mutating func add(reader: Subscription) {
        readers[reader.seat] = reader
        seats.insert(reader.seat)
    }

    mutating func remove(reader: Subscription) {
        seats.remove(reader.seat)
        if readers.removeValue(forKey: reader.seat) != nil, readers.isEmpty { sweep() }
    }

    /// Notes the slider's latest change, once.
    mutating func note(_ slider: Slider) {
        guard entries.last?.sequence != slider.sequence else { return }
        slider.isMissed = true
        entries.append(Entry(sequence: slider.sequence, slider: slider))
        removedBytes += slider.bytesOfRemains
        if entries.count > 2 * countAfterSweep + readers.count { sweep() }
    }

    /// Gives up on the readers that have missed the most removals, until the others' fit. Returns their seats.
    mutating func shedReaders(toFit limit: Int) -> [Int] {
        guard removedBytes > limit else { return [] }
        var shed: [Int] = []
        sweep()
        // With some room to spare, or the very next removal would take another sweep.
        while removedBytes > limit / 8 * 7 {
            let counts: [Int: Int] = readers.compactMapValues { $0.backlog?.removalCount }
            let most: Int = counts.values.max() ?? 0
            for (seat, count) in counts where 2 * count >= most {
                readers[seat] = nil
                seats.remove(seat)
                shed.append(seat)
            }
            sweep()
        }
        return shed.sorted()
    }

    func sliders(changedAfter sequence: Int) -> some Sequence<Slider> {
        entries[entries.partitionPoint { $0.sequence > sequence }...].lazy.filter(\.isLatest).map(\.slider)
    }

    var invariants: Invariants {
        [
            "missed changes are in order": zip(entries, entries.dropFirst()).allSatisfy { $0.sequence < $1.sequence },
            "only slow subscribers read them": readers.allSatisfy { $1.backlog != nil && seats.contains($0) },
            "removed sliders are counted": removedBytes
                >= sliders(changedAfter: 0).reduce(0) { $0 + $1.bytesOfRemains },
        ]
    }

    private mutating func sweep() {
        let oldest: Int = readers.values.compactMap { $0.backlog?.covered }.min() ?? .max
        var kept: [Entry] = []
        removedBytes = 0
        for entry in entries where entry.isLatest {
            let slider: Slider = entry.slider
            // Sliders that exist are limited, but not the removed ones that a stalled reader never hears of.
            slider.isMissed = entry.sequence > oldest && (!slider.isRemoved || isAwaited(slider))
            guard slider.isMissed else { continue }
            kept.append(entry)
            removedBytes += slider.bytesOfRemains
        }
        (entries, countAfterSweep) = (kept, kept.count)
    }

    private func isAwaited(_ slider: Slider) -> Bool {
        slider.audience.overlaps(seats) { readers[$0]?.backlog?.covered ?? .max < slider.sequence }
    }
}

extension Slider {
    /// About what a removed slider takes while it is kept. One that exists is no cost of its subscribers'.
    fileprivate var bytesOfRemains: Int {
        isRemoved ? 384 + name.heapBytes + audience.footprint + mistakenAboutEditing.footprint : 0
    }
}
