import SliderCore
import SliderProtocol

/// The one way that sliders change, which keeps their events, their timers, their history and their saving in step.
final class SliderTable {
    private let roster: Roster
    private let subscriptions: Subscriptions
    private let publisher: Publisher
    private let history: History
    private let reports: Reports
    private let saves: SaveQueue
    private let limits: Limits
    private var timers = Timers()
    /// The fades and holds under way.
    private var motionCount: Int = 0
    /// Those whose edits have timed out, unless their holders' input says otherwise.
    private var overdue: [Slider] = []
    /// Those of them whose holders have had their say, and that wait only for a turn.
    private var expired: ArraySlice<Slider> = []
    /// The moves of a plan that wait for a master above them, so that each member gets one event.
    private var waitingMoves: [Slider: Transition] = [:]

    init(
        roster: Roster, subscriptions: Subscriptions, publisher: Publisher, history: History, reports: Reports,
        saves: SaveQueue, limits: Limits
    ) {
        (self.roster, self.subscriptions, self.publisher) = (roster, subscriptions, publisher)
        (self.history, self.reports, self.saves, self.limits) = (history, reports, saves, limits)
    }

    var hasOverdueEdits: Bool { !overdue.isEmpty }

    var hasExpiredEdits: Bool { !expired.isEmpty }

    /// When time alone next changes something.
    var deadline: Instant? { timers.earliest }

    /// Applies all of a plan, or none if there is no room for it.
    func perform(_ plan: [Transition], in turn: inout Turn) throws(Refusal) {
        // A span lends each transition, where the array would copy it.
        let steps: Span<Transition> = plan.span
        if steps.indices.contains(where: { steps[$0].activity.isMotion }) { try checkRoomForMotions(in: plan) }
        let carried: [Slider: Transition] = plan.movesUnderMovingMasters
        waitingMoves = carried
        for index in steps.indices where steps[index].occasion == nil || carried[steps[index].slider] == nil {
            carryOut(steps[index], in: &turn)
        }
        publisher.endPlan(in: &turn)
    }

    @inline(__always)
    func perform(_ transition: Transition, in turn: inout Turn) throws(Refusal) {
        if transition.activity.isMotion { try checkRoomForMotions(in: [transition]) }
        apply(transition, in: &turn)
    }

    @inline(__always)
    func apply(_ transition: Transition, in turn: inout Turn) {
        carryOut(transition, in: &turn)
        publisher.endPlan(in: &turn)
    }

    private func carryOut(_ transition: Transition, in turn: inout Turn) {
        let slider: Slider = transition.slider
        let (lasting, sequence): (Level, Int) = (slider.lasting, slider.sequence)
        // What is saved for a thumb that is fading depends on the other.
        let others: [(Slider, Level)]? = transition.otherFadingThumbs?.map { ($0, $0.lasting) }
        history.note(transition, at: turn.now)
        if transition.changesFade, slider.resumesFades { saveFade(changedBy: transition, at: turn.now) }
        if let reason = transition.ending, let edit = slider.edit {
            place(slider, at: slider.level, doing: .idle)
            publisher.announce(.editingChanged, about: slider, in: &turn) {
                $0.editingEvent(reason: reason, by: edit.author.name)
            }
        }
        switch transition.kind {
        case .move, .beat: move(transition, in: &turn)
        case .define(let shape): define(transition, as: shape, in: &turn)
        case .remove: remove(transition, in: &turn)
        }
        if case .beat = transition.kind {} else if slider.sequence != sequence { slider.lastChange = slider.sequence }
        if slider.lasting != lasting { saves.notePart(of: slider, at: turn.now) }
        if !slider.members.isEmpty, slider.sequence != sequence {
            carryMembers(of: slider, by: transition.author, in: &turn)
        }
        guard let others else { return }
        for (other, lasting) in others where other.lasting != lasting { saves.notePart(of: other, at: turn.now) }
    }

    /// Goes on with the fades that were under way when the daemon stopped. Their sliders stand at their targets.
    func resume(_ fades: [(Slider, SavedFade)], calendarTime: Int64, in turn: inout Turn) {
        for (slider, saved) in fades {
            guard slider.resumesFades, motionCount < limits.motions,
                let elapsed = saved.elapsed(time: calendarTime, uptime: turn.now.milliseconds)
            else {
                saves.noteEndedFade(of: slider)
                continue
            }
            let fade = Fade(saved, to: slider.level, on: slider.track, elapsed: elapsed, at: turn.now)
            apply(slider.planBeat(of: fade, at: turn.now), in: &turn)
            history.noteResumedFade(of: slider)
        }
        // One thumb may have found the other still at its target.
        for (slider, _) in fades where slider.isFading { apply(slider.planBeat(at: turn.now), in: &turn) }
    }

    /// Moves fades and holds on, for as long as the turn lasts.
    func advance(in turn: inout Turn) {
        endExpiredEdits(in: &turn)
        while turn.mayGoOn, let slider = timers.due(at: turn.now) {
            turn.spend(.items(1))
            if slider.edit?.hasExpired(at: turn.now) == true {
                timers.schedule(slider, at: nil)
                overdue.append(slider)
                continue
            }
            // Else of two thumbs that fade the same way, the one behind could end a beat short.
            if let front = slider.thumbInFront, front.activity.deadline.map({ $0 <= turn.now }) == true {
                apply(front.planBeat(at: turn.now), in: &turn)
            }
            apply(slider.planBeat(at: turn.now), in: &turn)
        }
    }

    func endOverdueEdits(in turn: inout Turn) {
        expired += overdue
        overdue = []
        endExpiredEdits(in: &turn)
    }

    /// Ends the edits of a client that will run no more requests: one at least, and as many as there is time for.
    func endAbandonedEdits(of client: Client, in turn: inout Turn) {
        while let slider = client.abandonedSlider {
            turn.spend(.items(1))
            apply(.ending(editOf: slider, reason: .disconnect), in: &turn)
            guard turn.hasTime else { return }
        }
    }

    /// Ends its edit. A fade stays where it is, and saved at its target.
    func stop(_ slider: Slider, in turn: inout Turn) {
        if slider.isEditing { apply(.ending(editOf: slider, reason: .shutdown), in: &turn) }
        timers.schedule(slider, at: nil)
    }

    var invariants: Invariants {
        timers.invariants.merging([
            "motions are counted": motionCount == roster.ordered.count { $0.activity.isMotion },
            "no move waits between plans": waitingMoves.isEmpty,
        ]) { $1 }
    }

    private func endExpiredEdits(in turn: inout Turn) {
        while turn.mayGoOn, let slider = expired.popFirst() {
            turn.spend(.items(1))
            if slider.edit?.hasExpired(at: turn.now) == true {
                apply(.ending(editOf: slider, reason: .timeout), in: &turn)
            }
            // A slice keeps all that it ever had.
            if expired.isEmpty { expired = [] }
        }
    }

    /// Comes before the transition is applied. The target alone, which is all that is compared, may stay the same.
    private func saveFade(changedBy transition: Transition, at now: Instant) {
        guard case .beat = transition.kind else { return saves.notePart(of: transition.slider, at: now) }
        if !transition.activity.isFading { saves.noteEndedFade(of: transition.slider) }
    }

    /// Brings the outputs below a slider up to date, each master's before its members'.
    private func carryMembers(of master: Slider, by author: Author, in turn: inout Turn) {
        turn.spend(.items(master.members.all.count))
        for member in master.members.all {
            if !waitingMoves.isEmpty, let move = waitingMoves.removeValue(forKey: member) {
                carryOut(move, in: &turn)
                continue
            }
            if member.refreshOutput(amidMastersMove: !master.isSettled) {
                publisher.announce(.value, about: member, in: &turn) {
                    .value($0.state, cause: .master, by: author.name)
                }
            }
            if !member.members.isEmpty { carryMembers(of: member, by: author, in: &turn) }
        }
    }

    private func move(_ transition: Transition, in turn: inout Turn) {
        let slider: Slider = transition.slider
        let beginsEdit: Bool = transition.activity.isEditing && !slider.isEditing
        let isNews: Bool = transition.isNews
        place(slider, at: transition.level, doing: beginsEdit ? .idle : transition.activity)
        if isNews {
            if slider.isMember { slider.refreshOutput() }
            publisher.announce(.value, about: slider, in: &turn) {
                .value($0.state, cause: transition.cause, by: transition.author.name)
            }
        }
        guard beginsEdit else { return }
        place(slider, at: transition.level, doing: transition.activity)
        publisher.announce(.editingChanged, about: slider, in: &turn) {
            $0.editingEvent(reason: nil, by: transition.author.name)
        }
    }

    private func define(_ transition: Transition, as shape: Transition.Shape, in turn: inout Turn) {
        let slider: Slider = transition.slider
        var before: SliderState? = roster[slider.name]?.state
        if before == nil {
            slider.saving.mayBeOnDisk = false
            roster.insert(slider, in: &turn)
            subscriptions.introduce(slider, in: &turn)
        }
        if before == nil || shape.definition != slider.definition { saves.noteWhole(of: slider, at: turn.now) }
        (slider.definition, slider.track, slider.isConfigured) = (shape.definition, shape.track, shape.isConfigured)
        slider.pair(below: shape.upper)
        slider.join(shape.definition[.master].flatMap { roster[$0] })
        place(slider, at: transition.level, doing: transition.activity)
        slider.refreshOutput()
        // A new name for the same stop is no news of the value.
        before?.mark = slider.state.mark
        let isNews: Bool = slider.state != before
        publisher.announce(.defined, about: slider, in: &turn) { .defined($0.description(for: nil)) }
        guard isNews else { return }
        publisher.publish(.value(slider.state, cause: .define, by: transition.author.name), about: slider, in: &turn)
    }

    private func remove(_ transition: Transition, in turn: inout Turn) {
        let slider: Slider = transition.slider
        place(slider, at: transition.level, doing: .idle)
        reports.dropAll(of: slider)
        slider.markRemoved()
        roster.remove(slider, in: &turn)
        saves.noteWhole(of: slider, at: turn.now)
        publisher.announce(.removed, about: slider, in: &turn) {
            .removed(name: $0.name, sequence: $0.sequence, by: transition.author.name)
        }
    }

    @inline(__always)
    private func place(_ slider: Slider, at level: Level, doing activity: Slider.Activity) {
        slider.level = level
        if case (.idle, .idle) = (slider.activity, activity) { return }
        let previousHolder: Client? = slider.edit?.connection
        motionCount += (activity.isMotion ? 1 : 0) - (slider.activity.isMotion ? 1 : 0)
        slider.activity = activity
        timers.schedule(slider, at: activity.deadline)
        let holder: Client? = slider.edit?.connection
        guard holder !== previousHolder else { return }
        previousHolder?.held.remove(slider)
        holder?.held.insert(slider)
    }

    private func checkRoomForMotions(in plan: [Transition]) throws(Refusal) {
        let moves: [Slider: Bool] = .init(plan.map { ($0.slider, $0.activity.isMotion) }) { $1 }
        let added: Int = moves.values.count { $0 } - moves.keys.count { $0.activity.isMotion }
        guard motionCount + added <= limits.motions else {
            throw Refusal(.limit, "there is room for \(limits.motions) fades and holds at once; wait for some to end")
        }
    }
}
