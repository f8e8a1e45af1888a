import SliderCore
import SliderProtocol

/// Which changes `watch` and `bind` want, and how often.
struct Pacing {
    var isSettledOnly: Bool = false
    var every: Duration?
    var debounce: Duration?
    var except: String?
    var skipsInitial: Bool = false
    /// For an output that shows the value on every line, and so must pace edits and definitions like values.
    var pacesEverything: Bool = false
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
    enum Verdict {
        case deliver(Update)
        /// What was delivered for the slider is out of date, and nothing will replace it.
        case withdraw
    }

    private struct Held {
        var update: Update
        /// Nil until the slider has settled.
        var due: Instant?
    }

    private let pacing: Pacing
    private var held: [String: Held] = [:]
    /// When `--every` next lets each slider through.
    private var nextTurns: [String: Instant] = [:]

    init(_ pacing: Pacing) { self.pacing = pacing }

    var deadline: Instant? { held.values.lazy.compactMap(\.due).min() }

    mutating func accept(_ update: Update, at now: Instant) -> [Verdict] {
        let name: String = update.slider.name
        switch update.event {
        case .value(_, _, let client) where isExcepted(client):
            // That client has the newest value, and an older one would undo its change.
            held[name] = nil
            return [.withdraw]
        case .value:
            return update.isInitial && pacing.skipsInitial && held[name] == nil ? [] : hold(update, at: now)
        case .editingChanged(_, _, _, _, _, let client):
            if pacing.isSettledOnly { return reconsider(update.slider, at: now) }
            if isExcepted(client) { return [] }
            return pacing.pacesEverything ? hold(update, at: now) : [.deliver(update)]
        case .removed(_, _, let client):
            let last: [Verdict] =
                held.removeValue(forKey: name).map { $0.due == nil ? [] : [.deliver($0.update)] } ?? []
            nextTurns[name] = nil
            return last + (isExcepted(client) ? [] : [.deliver(update)])
        case .defined:
            return pacing.pacesEverything ? hold(update, at: now) : [.deliver(update)]
        }
    }

    /// The updates whose time has come.
    mutating func release(at now: Instant) -> [Verdict] { release(at: now) { $0 <= now } }

    /// All that wait only for their time, since the daemon has gone. What its successor says comes at once.
    mutating func flush(at now: Instant) -> [Verdict] {
        defer { nextTurns = [:] }
        return release(at: now) { _ in true }
    }

    private mutating func release(at now: Instant, where isDue: (Instant) -> Bool) -> [Verdict] {
        let ready: [Update] = held.values.filter { $0.due.map(isDue) == true }.map(\.update)
        return ready.sorted { $0.slider.state.sequence < $1.slider.state.sequence }.map { deliver($0, at: now) }
    }

    /// An edit has begun or ended, which decides whether a value that is held back has settled.
    private mutating func reconsider(_ slider: SliderDescription, at now: Instant) -> [Verdict] {
        guard var event = held[slider.name]?.update.event else { return [] }
        if case .value(_, let cause, let client) = event { event = .value(slider.state, cause: cause, by: client) }
        return hold(Update(event: event, slider: slider), at: now)
    }

    private func isExcepted(_ client: String?) -> Bool { client != nil && client == pacing.except }

    private mutating func hold(_ update: Update, at now: Instant) -> [Verdict] {
        let state: SliderState = update.slider.state
        if pacing.isSettledOnly, state.isEditing || state.target != nil {
            held[state.name] = Held(update: update)
            return []
        }
        let rested: Instant = now + (update.isInitial ? .zero : pacing.debounce ?? .zero)
        let due: Instant = max(rested, nextTurns[state.name] ?? now)
        if due <= now { return [deliver(update, at: now)] }
        held[state.name] = Held(update: update, due: due)
        return []
    }

    private mutating func deliver(_ update: Update, at now: Instant) -> Verdict {
        held[update.slider.name] = nil
        if let every = pacing.every { nextTurns[update.slider.name] = now + every }
        return .deliver(update)
    }
}
