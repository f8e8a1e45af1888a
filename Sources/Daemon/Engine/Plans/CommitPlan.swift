import SliderCore
import SliderProtocol

/// Writes worked out in order on a copy, and then one change for each slider: a transaction, a recall or an undo.
struct CommitPlan {
    private let client: Client
    private let options: CommitOptions
    private let listNames: () -> [String]
    /// Only the thumbs of pairs ask.
    private lazy var names = Set(listNames())
    private var goals: Goals
    /// The sliders that were left out because they are being edited.
    private(set) var skipped: Set<String> = []

    /// It is to be given one write for each of the `items`.
    init<Item>(of items: [Item], name: @escaping (Item) -> String, options: CommitOptions, by client: Client) {
        (self.client, self.options, goals) = (client, options, Goals(capacity: items.count))
        listNames = { items.map(name) }
    }

    mutating func add(_ write: Write, to slider: Slider) throws(Refusal) {
        if write.hasWord { return try add(slider.resolved(write), to: slider) }
        if slider.isEditing, options.skipsHeld {
            skipped.insert(slider.name)
            return
        }
        guard !slider.isEditing || options.force else { throw slider.busy }
        // Two thumbs that are both written keep their gap only in the end result.
        let isFree: Bool =
            slider.partner.map { names.contains($0.name) && !($0.isEditing && options.skipsHeld) } ?? false
        let earlier: Goal? = goals[slider]
        let found: Goal? =
            if write.isOutput, let master = slider.master {
                try slider.goal(ofOutput: write, after: earlier?.level, under: master.asMaster(with: valueOnCopy))
            } else {
                try slider.goal(
                    of: write, after: earlier?.level, within: isFree ? slider.track.reach : room(of: slider))
            }
        guard var goal = found else { return }
        // Only a request that has `over=` itself begins a fade that later ones add to.
        if goal.origin == .relative { goal.origin = .absolute }
        // That an earlier request has muted the copy is no reason for the slider itself to jump.
        if earlier?.isImmediate == false { goal.isImmediate = false }
        goals.set(goal, for: slider)
    }

    /// Edits end first, and then the changes come in name order, but for the two thumbs of a pair.
    func transitions(cause: ChangeCause, occasion: History.Occasion, at now: Instant) -> [Transition] {
        func plan(_ slider: Slider, to goal: Goal) -> Transition {
            slider.plan(goal, over: options.duration, cause: cause, as: occasion, by: client.author, at: now)
        }

        let moves: [Goals.Move] = goals.inNameOrder
        var transitions: [Transition] = []
        transitions.reserveCapacity(moves.count)
        if options.force {
            for move in moves where move.slider.isEditing {
                transitions.append(.ending(editOf: move.slider, reason: .taken))
            }
        }
        for move in moves {
            let slider: Slider = move.slider
            var goal: Goal = move.goal
            if let partner = slider.partner, let other = goals[partner] {
                guard slider.name < partner.name else { continue }
                let (lower, upper): (Slider, Slider) = slider.upper == nil ? (partner, slider) : (slider, partner)
                var (low, high): (Goal, Goal) = lower === slider ? (goal, other) : (other, goal)
                (low.level.value, high.level.value) = lower.track.settled(
                    lower: low.level.value, upper: high.level.value)
                transitions += .init(lower: plan(lower, to: low), upper: plan(upper, to: high))
            } else {
                // The other thumb may have been named, and then left out by `only=`.
                if slider.partner != nil { goal.level.value = goal.level.value.clamped(to: room(of: slider)) }
                transitions.append(plan(slider, to: goal))
            }
        }
        return transitions
    }

    private func valueOnCopy(of slider: Slider) -> Number { (goals[slider]?.level ?? slider.level).value }

    private func room(of slider: Slider) -> ClosedRange<Number> {
        options.duration ?? .zero > .zero ? slider.roomForFade : slider.room
    }
}

extension Write {
    /// Brings back what a scene or the history has kept. A muting from before the slider was paired is ignored.
    init(restoring kept: KeptLevel, to slider: Slider, only: Way? = nil) {
        let muted: Bool? = only == nil ? kept.isMuted && slider.partner == nil : nil
        self.init(slider.name, .set(.value(kept.value)), only: only, muted: muted)
    }
}
