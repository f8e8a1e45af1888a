import SliderCore

/// The sliders whose changes some slow subscriber has missed, in the order of their latest change.
///
/// A slider that changes again is added again, and its earlier entry is passed over until there are enough to sweep.
struct MissedChanges {
    private var entries: [(sequence: Int, slider: Slider)] = []
    /// The slow subscribers, by their seats.
    private var readers: [Int: Subscription] = [:]
    private(set) var seats = Audience()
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
        entries.append((slider.sequence, slider))
        if entries.count > 2 * countAfterSweep + readers.count { sweep() }
    }

    func sliders(changedAfter sequence: Int) -> some Sequence<Slider> {
        entries[entries.partitionPoint { $0.sequence > sequence }...].lazy
            .filter { $0.sequence == $0.slider.sequence }.map(\.slider)
    }

    var invariants: Invariants {
        [
            "missed changes are in order": zip(entries, entries.dropFirst()).allSatisfy { $0.sequence < $1.sequence },
            "only slow subscribers read them": readers.allSatisfy { $1.backlog != nil && seats.contains($0) },
        ]
    }

    private mutating func sweep() {
        let oldest: Int = readers.values.compactMap { $0.backlog?.covered }.min() ?? .max
        for (sequence, slider) in entries where sequence == slider.sequence {
            // Sliders that exist are limited, but not the removed ones that a stalled reader never hears of.
            slider.isMissed = sequence > oldest && (!slider.isRemoved || isAwaited(slider))
        }
        entries = entries.filter { $0.sequence == $0.slider.sequence && $0.slider.isMissed }
        countAfterSweep = entries.count
    }

    private func isAwaited(_ slider: Slider) -> Bool {
        var isAwaited: Bool = false
        slider.audience.forEachSeat { isAwaited = isAwaited || readers[$0]?.backlog?.covered ?? .max < slider.sequence }
        return isAwaited
    }
}
