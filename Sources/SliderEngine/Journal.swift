import SliderCore

/// The sliders whose changes some slow subscriber has missed, in the order of their latest change.
///
/// A slider that changes again is added again, and its earlier entry is passed over until there are enough to sweep.
struct Journal {
    private var entries: [(sequence: Int, slider: Slider)] = []
    private var readers: Set<Client> = []
    private var countAfterSweep: Int = 0

    mutating func add(reader: Client) { readers.insert(reader) }

    mutating func remove(reader: Client) {
        if readers.remove(reader) != nil, readers.isEmpty { sweep() }
    }

    /// Notes the slider's latest change, once.
    mutating func note(_ slider: Slider) {
        guard entries.last?.sequence != slider.sequence else { return }
        slider.isInJournal = true
        entries.append((slider.sequence, slider))
        if entries.count > 2 * countAfterSweep + readers.count { sweep() }
    }

    func sliders(changedAfter sequence: Int) -> some Sequence<Slider> {
        entries[entries.partitionPoint { $0.sequence > sequence }...].lazy
            .filter { $0.sequence == $0.slider.sequence }.map(\.slider)
    }

    private mutating func sweep() {
        let oldest: Int = readers.compactMap { $0.backlog?.covered }.min() ?? .max
        for (sequence, slider) in entries where sequence == slider.sequence {
            // Sliders that exist are limited, but not the removed ones that a stalled reader never hears of.
            slider.isInJournal = sequence > oldest && (!slider.isRemoved || isAwaited(slider))
        }
        entries = entries.filter { $0.sequence == $0.slider.sequence && $0.slider.isInJournal }
        countAfterSweep = entries.count
    }

    private func isAwaited(_ slider: Slider) -> Bool {
        readers.contains { reader in reader.backlog.map { $0.covered < slider.sequence } == true && reader.hears(slider)
        }
    }
}
