import SliderCore
import SliderProtocol

/// Which changes `watch` and `bind` want, and how often.
struct Pacing: Equatable {
    var isSettledOnly: Bool = false
    var every: Duration?
    var debounce: Duration?
    var except: String?
    var skipsInitial: Bool = false
    /// For an output that shows the value whenever it shows an edit's start or end, and so must pace both alike.
    var pacesEditing: Bool = false
}

extension Pacing {
    init(_ arguments: Arguments) throws(Failure) {
        try self.init(
            isSettledOnly: arguments.isOn("settled"), every: arguments.duration("every"),
            debounce: arguments.duration("debounce"), except: arguments.value("except", Spelling.name),
            skipsInitial: arguments.isOn("no-initial"))
    }
}

/// Holds changes back, and lets the newest through when it is due. It is handed the time, and does no I/O.
struct Pacer {
    enum Verdict: Equatable {
        case deliver(Change)
        /// What was delivered for the slider is out of date, and nothing will replace it.
        case withdraw
    }

    private struct Held {
        var change: Change
        /// Nil until the slider has settled.
        var due: Instant?
    }

    private let pacing: Pacing
    private var held: [String: Held] = [:]
    /// When `--every` next lets each slider through.
    private var nextTurns: [String: Instant] = [:]

    init(_ pacing: Pacing) { self.pacing = pacing }

    var deadline: Instant? { held.values.lazy.compactMap(\.due).min() }

    mutating func accept(_ change: Change, at now: Instant) -> [Verdict] {
        let name: String = change.slider.name
        switch change.event {
        case .value(_, _, let client) where isExcepted(client):
            // That client has the newest value, and an older one would undo its change.
            held[name] = nil
            return [.withdraw]
        case .value:
            return change.isInitial && pacing.skipsInitial && held[name] == nil ? [] : hold(change, at: now)
        case .editingChanged(_, _, _, _, _, let client):
            if pacing.isSettledOnly {
                guard case .value(_, let cause, let author)? = held[name]?.change.event else { return [] }
                let latest: Event = .value(change.slider.state, cause: cause, by: author)
                return hold(Change(event: latest, slider: change.slider), at: now)
            }
            if isExcepted(client) { return [] }
            return pacing.pacesEditing ? hold(change, at: now) : [.deliver(change)]
        case .removed(_, _, let client):
            let last: [Verdict] =
                held.removeValue(forKey: name).map { $0.due == nil ? [] : [.deliver($0.change)] } ?? []
            nextTurns[name] = nil
            return last + (isExcepted(client) ? [] : [.deliver(change)])
        case .defined:
            return [.deliver(change)]
        }
    }

    /// The changes whose time has come, oldest first. `early` takes all that wait only for their time.
    mutating func release(at now: Instant, early: Bool = false) -> [Verdict] {
        let ready: [Change] = held.values.filter { $0.due.map { early || $0 <= now } == true }.map(\.change)
        return ready.sorted { $0.slider.state.sequence < $1.slider.state.sequence }.map { deliver($0, at: now) }
    }

    private func isExcepted(_ client: String?) -> Bool { client != nil && client == pacing.except }

    private mutating func hold(_ change: Change, at now: Instant) -> [Verdict] {
        let state: SliderState = change.slider.state
        if pacing.isSettledOnly, state.isEditing || state.target != nil {
            held[state.name] = Held(change: change)
            return []
        }
        let rested: Instant = now + (change.isInitial ? .zero : pacing.debounce ?? .zero)
        let due: Instant = max(rested, nextTurns[state.name] ?? now)
        if due <= now { return [deliver(change, at: now)] }
        held[state.name] = Held(change: change, due: due)
        return []
    }

    private mutating func deliver(_ change: Change, at now: Instant) -> Verdict {
        held[change.slider.name] = nil
        if let every = pacing.every { nextTurns[change.slider.name] = now + every }
        return .deliver(change)
    }
}
