import SliderCore
import SliderProtocol

/// Turns the daemon's events into a consumer's, in bounded memory, and does no I/O.
///
/// It knows the sliders as they are and as the consumer was last told. Wherever steps are missing, because the
/// consumer was slow or the daemon away, it tells the difference between the two.
struct SliderMirror {
    private let bufferLimit: Int
    private var latest: [String: SliderDescription] = [:]
    /// The sliders as the consumer will know them once it has taken all of `due`.
    private var told: [String: SliderDescription] = [:]

    // What the consumer gets, in this order. While any slider is behind, there are no steps.
    private var due: ArraySlice<SliderEvent> = []
    private var behind: Set<String> = []
    private var steps: ArraySlice<SliderEvent> = []
    private var loss: SliderError?

    private var isConnected: Bool = false
    private var hasToldOfLoss: Bool = false

    init(bufferLimit: Int) { self.bufferLimit = bufferLimit }

    mutating func next() -> SliderEvent? {
        if due.isEmpty, !behind.isEmpty {
            catchUp(behind, cause: .catchUp)
            behind = []
        }
        if let event = due.popFirst() { return event }
        if let event = steps.popFirst() {
            if let slider = event.slider { told[slider.name] = event.kind == .removed ? nil : slider }
            return event
        }
        return loss.take().map { SliderEvent(kind: .disconnected, error: $0) }
    }

    /// A snapshot follows. Call it only once `next()` has no more.
    mutating func connecting() { latest = [:] }

    /// The snapshot is whole.
    mutating func connected() {
        catchUp(Set(told.keys).union(latest.keys), cause: .snapshot)
        due.append(SliderEvent(kind: .connected))
        (isConnected, hasToldOfLoss) = (true, false)
    }

    mutating func disconnected(_ error: SliderError) {
        // A daemon that was killed has not said that its edits are over.
        for slider in latest.values.filter(\.state.isEditing) {
            record(Self.editing(false, slider, by: slider.holder, reason: .disconnect))
        }
        if !hasToldOfLoss { loss = error }
        (isConnected, hasToldOfLoss) = (false, true)
    }

    mutating func receive(_ event: Event) {
        switch (event, latest[event.name]) {
        case (.defined(var slider), let known):
            // Editing changes only with an event of its own, so that none is missed.
            slider.state.isEditing = known?.state.isEditing ?? false
            record(SliderEvent(kind: .defined, slider: slider))
        case (.value(let state, let cause, let client), var slider?):
            let wasEditing: Bool = slider.state.isEditing
            let holder: String? = slider.holder
            slider.apply(event)
            if state.isEditing != wasEditing { record(Self.editing(state.isEditing, slider, by: holder)) }
            record(SliderEvent(kind: .value, slider: slider, cause: cause, client: client))
        case (.editingChanged(_, let isEditing, _, _, let reason, let client), var slider?):
            guard isEditing != slider.state.isEditing else { return }
            slider.apply(event)
            record(Self.editing(isEditing, slider, by: client, reason: reason))
        case (.removed(_, _, let client), let slider?):
            if slider.state.isEditing { record(Self.editing(false, slider, by: slider.holder, reason: .removed)) }
            record(SliderEvent(kind: .removed, slider: latest[slider.name], client: client))
        case (_, nil):
            break
        }
    }

    private mutating func record(_ event: SliderEvent) {
        guard let slider = event.slider else { return }
        latest[slider.name] = event.kind == .removed ? nil : slider
        guard isConnected else { return }
        steps.append(event)
        guard steps.count > bufferLimit || !behind.isEmpty else { return }
        for name in steps.compactMap(\.slider?.name) {
            if latest[name] == nil, told[name] == nil { behind.remove(name) } else { behind.insert(name) }
        }
        steps = []
    }

    private mutating func catchUp(_ names: Set<String>, cause: ChangeCause) {
        for name in names.sorted() {
            due += Self.difference(from: told[name], to: latest[name], cause: cause)
            told[name] = latest[name]
        }
    }

    private static func difference(
        from old: SliderDescription?, to new: SliderDescription?, cause: ChangeCause
    ) -> [SliderEvent] {
        var events: [SliderEvent] = []
        let isSameEdit: Bool =
            old?.state.isEditing == true && new?.state.isEditing == true && old?.holder == new?.holder
        // An end carries the newest value, since that is the one that a consumer acts on.
        if let old, old.state.isEditing, !isSameEdit { events.append(editing(false, new ?? old, by: old.holder)) }
        guard let new else {
            return events + (old.map { [SliderEvent(kind: .removed, slider: events.last?.slider ?? $0)] } ?? [])
        }
        if old?.definition != new.definition || old?.isConfigured != new.isConfigured {
            events.append(SliderEvent(kind: .defined, slider: new))
        }
        if new.state.isEditing, !isSameEdit { events.append(editing(true, new, by: new.holder)) }
        return events + [SliderEvent(kind: .value, slider: new, cause: cause)]
    }

    private static func editing(
        _ isEditing: Bool, _ slider: SliderDescription, by holder: String?, reason: EndReason? = nil
    ) -> SliderEvent {
        var slider: SliderDescription = slider
        slider.state.isEditing = isEditing
        slider.holder = isEditing ? holder : nil
        return SliderEvent(kind: .editingChanged, slider: slider, reason: reason, client: holder)
    }
}
