import SliderCore
import SliderProtocol

/// An event, and its slider as it stood just after.
struct Update {
    let event: Event
    let slider: SliderDescription
    /// Whether it only tells how things stand, as a snapshot does unless the slider moved while we were away.
    var isInitial: Bool = false
}

/// A subscriber's copy of the sliders. It also makes up for what was missed between two connections.
struct SliderMirror {
    private var sliders: [String: SliderDescription] = [:]
    /// While a snapshot comes, the states from before it of the sliders that it has not reached.
    private var unconfirmed: [String: SliderState] = [:]
    private var hasHadSnapshot: Bool = false

    var isEmpty: Bool { sliders.isEmpty }

    mutating func beginSnapshot() { unconfirmed = sliders.mapValues(\.state).merging(unconfirmed) { $1 } }

    /// The removals that the snapshot has shown by leaving sliders out.
    mutating func endSnapshot() -> [Update] {
        defer { (unconfirmed, hasHadSnapshot) = ([:], true) }
        return unconfirmed.keys.sorted().flatMap { apply(.removed(name: $0, sequence: 0, by: nil)) }
    }

    /// The subscription must have asked for definitions.
    mutating func apply(_ event: Event) -> [Update] {
        if case .defined(let slider) = event { sliders[slider.name] = slider }
        guard var slider = sliders[event.name] else { return [] }
        slider.apply(event)
        if case .removed = event { sliders[slider.name] = nil } else { sliders[slider.name] = slider }
        guard case .value(_, .snapshot, _) = event else { return [Update(event: event, slider: slider)] }
        return confirm(Update(event: event, slider: slider))
    }

    private mutating func confirm(_ snapshot: Update) -> [Update] {
        var snapshot: Update = snapshot
        let now: SliderState = snapshot.slider.state
        guard let before = unconfirmed.removeValue(forKey: now.name) else {
            snapshot.isInitial = !hasHadSnapshot
            return [snapshot]
        }
        snapshot.isInitial = before.value == now.value && before.restore == now.restore
        guard before.isEditing != now.isEditing else { return [snapshot] }
        let missed: Event = .editingChanged(
            name: now.name, isEditing: now.isEditing, value: now.value, sequence: now.sequence, reason: nil, by: nil)
        let edit: Update = Update(event: missed, slider: snapshot.slider)
        return now.isEditing ? [edit, snapshot] : [snapshot, edit]
    }
}
