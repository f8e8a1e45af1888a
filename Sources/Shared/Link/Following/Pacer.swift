import SliderCore
import SliderProtocol

/// Which changes are wanted, and how often.
package struct Pacing: Hashable, Sendable {
    package var isSettledOnly: Bool
    package var every: Duration?
    package var debounce: Duration?
    package var except: String?
    package var skipsInitial: Bool
    /// For an output that shows the value on every line, and so must pace edits and definitions like values.
    package var pacesEverything: Bool = false

    package init(
        isSettledOnly: Bool = false, every: Duration? = nil, debounce: Duration? = nil, except: String? = nil,
        skipsInitial: Bool = false
    ) {
        self.isSettledOnly = isSettledOnly
        self.every = every
        self.debounce = debounce
        self.except = except
        self.skipsInitial = skipsInitial
    }
}

/// Holds changes back, and lets the newest through when it is due. It is handed the time, and does no I/O.
package struct Pacer {
    package enum Verdict {
        case deliver(Update)
        /// What was delivered for the slider is out of date, and nothing will replace it.
        case withdraw(String)
    }

    private struct Held {
        var update: Update
        /// Nil until the slider has settled.
        var due: Instant?
    }

    /// A release looks at all that is held, so releases are this far apart for each slider that is.
    private static let pauseForEachHeld: Duration = .microseconds(1)

    /// When to call `release(at:)`. Nothing may be due by then after all.
    package private(set) var deadline: Instant?
    private let pacing: Pacing
    private var held: [String: Held] = [:]
    /// When `--every` next lets each slider through.
    private var nextTurns: [String: Instant] = [:]

    package init(_ pacing: Pacing) { self.pacing = pacing }

    package mutating func accept(_ update: Update, at now: Instant) -> [Verdict] {
        let name: String = update.slider.name
        let isExcepted: Bool = pacing.except != nil && update.client == pacing.except
        switch update.event {
        case .value where isExcepted:
            // That client has the newest value, and an older one would undo its change.
            held[name] = nil
            return [.withdraw(name)]
        case .value:
            return update.isInitial && pacing.skipsInitial && held[name] == nil ? [] : hold(update, at: now)
        case .editingChanged:
            if pacing.isSettledOnly { return reconsider(update.slider, at: now) }
            if isExcepted { return [] }
            return pacing.pacesEverything ? hold(update, at: now) : [.deliver(update)]
        case .removed:
            let last: [Verdict] =
                held.removeValue(forKey: name).map { $0.due == nil ? [] : [.deliver($0.update)] } ?? []
            nextTurns[name] = nil
            return last + (isExcepted ? [] : [.deliver(update)])
        case .defined:
            if update.isInitial, pacing.skipsInitial { return [] }
            return pacing.pacesEverything ? hold(update, at: now) : [.deliver(update)]
        }
    }

    /// The updates whose time has come.
    package mutating func release(at now: Instant) -> [Verdict] {
        guard let deadline, deadline <= now else { return [] }
        return release(at: now) { $0 <= now }
    }

    /// All that wait only for their time, since the daemon has gone. What its successor says comes at once.
    package mutating func flush(at now: Instant) -> [Verdict] {
        defer { nextTurns = [:] }
        return release(at: now) { _ in true }
    }

    private mutating func release(at now: Instant, where isDue: (Instant) -> Bool) -> [Verdict] {
        defer {
            deadline = held.values.lazy.compactMap(\.due).min().map {
                max($0, now + Self.pauseForEachHeld * held.count)
            }
        }
        let ready: [Update] = held.values.filter { $0.due.map(isDue) == true }.map(\.update)
        return ready.sorted { $0.slider.state.sequence < $1.slider.state.sequence }.map { deliver($0, at: now) }
    }

    /// An edit has begun or ended, which decides whether a value that is held back has settled.
    private mutating func reconsider(_ slider: SliderDescription, at now: Instant) -> [Verdict] {
        guard var event = held[slider.name]?.update.event else { return [] }
        if case .value(_, let cause, let client) = event { event = .value(slider.state, cause: cause, by: client) }
        return hold(Update(event, slider: slider), at: now)
    }

    private mutating func hold(_ update: Update, at now: Instant) -> [Verdict] {
        let state: SliderState = update.slider.state
        if pacing.isSettledOnly, !state.isSettled {
            held[state.name] = Held(update: update)
            return []
        }
        let rested: Instant = now + (update.isInitial ? .zero : pacing.debounce ?? .zero)
        let due: Instant = max(rested, nextTurns[state.name] ?? now)
        if due <= now { return [deliver(update, at: now)] }
        held[state.name] = Held(update: update, due: due)
        deadline = earlier(deadline, due)
        return []
    }

    private mutating func deliver(_ update: Update, at now: Instant) -> Verdict {
        held[update.slider.name] = nil
        if let every = pacing.every { nextTurns[update.slider.name] = now + every }
        return .deliver(update)
    }
}
