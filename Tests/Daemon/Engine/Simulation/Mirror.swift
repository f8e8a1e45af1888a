import Foundation
import SliderCore
import SliderProtocol
import TestSupport

/// What a subscriber believes, built from its events alone, which it checks as they come.
struct Mirror {
    private(set) var states: [String: SliderState] = [:]
    private(set) var definitions: [String: Definition] = [:]
    private(set) var scenes: [String: Int] = [:]
    private(set) var sceneSettings: [String: SceneSettings] = [:]
    /// For each slider that has any reports, how many say `ok`.
    private(set) var working: [String: Int] = [:]
    private var editing: [String: Bool] = [:]
    private(set) var latestSequence = 0

    /// What two mirrors must agree on. A catch-up or a snapshot shows a later number, and mark, than a value event did.
    func view(of slider: String, withPair: Bool) -> [AnyHashable?] {
        var state = states[slider]
        state?.sequence = 0
        state?.mark = nil
        return [state, working[slider] ?? 0, withPair ? definitions[slider] : definitions[slider]?.unpaired.freed]
    }

    /// Checks each output against floating-point arithmetic of its own, and returns how many members there are.
    func checkOutputs() throws -> Int {
        for (name, state) in states {
            guard let definition = definitions[name] else { continue }
            guard let master = definition[.master] else {
                guard !state.isMember else { throw TestFailure("it has an output and no master: \(state)") }
                continue
            }
            guard let above = states[master]?.output, let other = definitions[master] else {
                throw TestFailure("the master of \(name) is missing")
            }
            let (track, masterTrack) = try (Track(definition), Track(other))
            var (wanted, tolerance) = (Double(track.min), 0.0)
            if state.value != track.min, above != masterTrack.min {
                let (own, scaling) = (Curve(track), Curve(masterTrack))
                let ideal =
                    definition[.unit] == "dB" && other[.unit] == "dB"
                    ? Double(state.value + above)
                    : own.value(at: own.position(of: Double(state.value)) * scaling.position(of: Double(above)))
                wanted = ideal.clamped(to: Double(track.reach.lowerBound)...Double(track.reach.upperBound))
                tolerance = Double(track.step) / 2 + 1e-6
            }
            guard state.isMember, abs(Double(state.output) - wanted) <= tolerance else {
                throw TestFailure("under \(above), the output should be \(wanted): \(state)")
            }
        }
        return states.values.count(where: \.isMember)
    }

    mutating func apply(_ event: ReportEvent) {
        states[event.report.name]?.fault = event.fault
        working[event.report.name] = event.workingCount
    }

    /// Where the other thumb lets a slider be, worked out without the engine's arithmetic; nil if it has none.
    func room(of slider: String) throws -> ClosedRange<Number>? {
        guard
            let (lower, definition) = definitions.first(where: {
                $0 == slider ? $1[.below] != nil : $1[.below] == slider
            }),
            let upper = definition[.below], let low = states[lower]?.value, let high = states[upper]?.value
        else { return nil }
        let track = try Track(definition)
        let stops = Array(
            sequence(first: track.min) { $0 == track.max ? nil : min($0 + max(track.step, 1), track.max) })
        let allowed = stops.filter { slider == lower ? $0 + track.gap <= high : $0 - track.gap >= low }
        return (allowed.first ?? track.min)...(allowed.last ?? track.min)
    }

    mutating func apply(_ event: SceneEvent) {
        (scenes[event.name], sceneSettings[event.name]) = (event.outline?.count, event.outline?.settings)
    }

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
            if state.target == nil {
                try require(track.reach.contains(state.restore ?? state.value), "beyond the floor or ceiling", event)
            }
            try require(state.mark == track.mark(at: state.value), "a wrong mark", event)
            if cause == .master, let before = states[state.name] {
                let isNews = before.output != state.output || before.isCarried && !state.isCarried
                try require(isNews && before.level == state.level, "a master's event is of the output alone", event)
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
            (states[name], definitions[name], editing[name], working[name]) = (nil, nil, nil, nil)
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

/// The scales that the simulation uses, in plain floating point.
private struct Curve {
    private let scale: Scale
    private let low: Double
    private let high: Double

    init(_ track: Track) { (scale, low, high) = (track.scale, Double(track.min), Double(track.max)) }

    func value(at position: Double) -> Double {
        switch scale {
        case .linear: low + (high - low) * position
        case .log: low * pow(high / low, position)
        case .power: low + (high - low) * position * position
        case .points:
            position < 0.4
                ? low + (10 - low) * position / 0.4
                : position < 0.5 ? 10 + (position - 0.4) * 100 : 20 + (high - 20) * (position - 0.5) * 2
        }
    }

    func position(of value: Double) -> Double {
        var (below, above) = (0.0, 1.0)
        for _ in 1...45 {
            let middle = (below + above) / 2
            if self.value(at: middle) < value { below = middle } else { above = middle }
        }
        return above
    }
}
