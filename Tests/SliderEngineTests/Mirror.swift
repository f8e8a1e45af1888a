import SliderCore
import SliderProtocol
import TestSupport

/// What a subscriber believes, built from its events alone, which it checks as they come.
struct Mirror {
    private(set) var states: [String: SliderState] = [:]
    private(set) var definitions: [String: Definition] = [:]
    private var editing: [String: Bool] = [:]
    private var latestSequence = 0

    mutating func apply(_ event: Event) throws {
        switch event {
        case .defined(let slider):
            definitions[slider.name] = slider.definition
        case .value(let state, let cause, _):
            if cause == .snapshot { editing[state.name] = editing[state.name] ?? state.isEditing }
            try require(state.isEditing == editing[state.name] ?? false, "an edit was not announced", event)
            if cause != .snapshot { try follow(state.sequence, event) }
            let track = try Track(definitions[state.name] ?? Definition())
            for value in [state.value, state.restore, state.target].compactMap(\.self) {
                let isOnGrid = (value - track.min).units.isMultiple(of: max(track.step.units, 1))
                try require(value == track.max || value >= track.min && value < track.max && isOnGrid, "no stop", event)
            }
            states[state.name] = state
        case .editingChanged(let name, let isEditing, _, let sequence, _, _):
            try require(isEditing != editing[name] ?? false, "editing events do not alternate", event)
            try follow(sequence, event)
            editing[name] = isEditing
            states[name]?.isEditing = isEditing
        case .removed(let name, let sequence, _):
            try require(editing[name] != true, "an edit never ended", event)
            try follow(sequence, event)
            (states[name], definitions[name], editing[name]) = (nil, nil, nil)
        }
    }

    private mutating func follow(_ sequence: Int, _ event: Event) throws {
        try require(sequence >= latestSequence, "out of order", event)
        latestSequence = sequence
    }

    private func require(_ holds: Bool, _ fault: String, _ event: Event) throws {
        guard holds else { throw TestFailure("\(fault): \(event)") }
    }
}
