import SliderCore
import SliderProtocol

/// Where a write leads, at once or by a fade.
struct Goal {
    var level: Level
    var origin: FadeOrigin
    /// Whether it is at once whatever `over=` says.
    var isImmediate: Bool = false
    /// Whether the write named a place that the slider cannot reach.
    var isClamped: Bool = false
}

/// Plans for `set`, `step`, `mute` and `fade-end`.
extension Slider {
    /// Refuses unless `client` may change the slider. An edit that it takes by force ends with the plan's first change.
    func checkIsFree(for client: Client, force: Bool) throws(Refusal) {
        guard force || !isEditing || isHeld(by: client) else { throw busy }
    }

    var busy: Refusal {
        let holder: String = edit?.author.name?.cited ?? "a client without a name"
        return Refusal(.busy, "\(name.cited) is being edited by \(holder); wait, or take it with force=true")
    }

    /// The write with its VALUE read as this slider reads it.
    func resolved(_ write: Write) throws(Refusal) -> Write {
        var write: Write = write
        if case .set(let adjustment) = write.action { write.action = .set(try track.resolved(adjustment)) }
        return write
    }

    /// Where a resolved write by itself leads; nil if `only=` leaves it out.
    @inline(__always)
    func goal(of write: Write, by client: Client) throws(Refusal) -> Goal? {
        let isHolder: Bool = isHeld(by: client)
        guard isHolder || !write.needsEdit else {
            throw Refusal(
                .ended, "you are not dragging or holding \(name.cited), so a write with held=true is too late")
        }
        guard isHolder || write.force || !isEditing else { throw busy }
        let goal: Goal? =
            if write.isOutput, let master {
                try goal(ofOutput: write, after: nil, under: master.asMaster)
            } else {
                try goal(of: write, after: nil, within: write.fades ? roomForFade : room)
            }
        guard !isHolder || !write.fades else {
            throw Refusal(.invalid, "a slider cannot fade while you are editing it; end the drag or hold first")
        }
        return goal
    }

    /// Where a resolved write leads; nil if `only=` leaves it out. In a transaction, it comes after an `earlier` one.
    @inline(__always)
    func goal(of write: Write, after earlier: Level?, within room: ClosedRange<Number>) throws(Refusal) -> Goal? {
        if let expected = write.expected, expected != (earlier ?? level).value {
            throw Refusal(.stale, "\(name.cited) is now \((earlier ?? level).value), not \(expected)")
        }
        if let since = write.since, lastChange > since {
            throw Refusal(.stale, "\(name.cited) has changed since \(since), at seq \(lastChange)")
        }
        let (present, track): (Level, Track) = (earlier ?? stoppedLevel, track)
        var bound: Goal?
        if earlier == nil, case .fading(let fade) = activity { bound = Goal(level: fade.goal, origin: fade.origin) }
        // Relative fades add up.
        let start: Number = (bound?.origin == .relative && write.fades ? bound?.level ?? present : present).unmuted
        var goal: Goal?
        switch write.action {
        case .set(let adjustment):
            let asked: Number = track.stop(from: start, adjustedBy: adjustment)
            goal = self.goal(of: write, at: asked, sign: adjustment.sign, from: present, within: room, on: track)
            goal?.isClamped = track.clamps(adjustment, to: room)
        case .step(let count):
            let asked: Number = stop(from: start, increments: count, wrapping: write.wraps)
            goal = self.goal(of: write, at: asked, sign: count.signum(), from: present, within: room, on: track)
        case .mute(let muting): goal = self.goal(of: muting, from: present, boundFor: bound)
        }
        guard goal?.level.isMuted != true || partner == nil else {
            throw Refusal(.invalid, "\(name.cited) is a thumb of a pair, and cannot be muted")
        }
        return goal
    }

    /// The same for a member's `set` with `output=true`, which is a plain one of the level that gives that output.
    func goal(ofOutput write: Write, after earlier: Level?, under master: MasterOutput) throws(Refusal) -> Goal? {
        guard case .set(let adjustment) = write.action, !adjustment.isRelative else {
            throw Refusal(.invalid, "output=true needs a VALUE that is a place, and not a move")
        }
        let place: Number = track.stop(from: track.min, adjustedBy: adjustment)
        let wanted: Number =
            switch adjustment {
            case .value(let value): value
            case .min, .max, .default: place.clamped(to: track.reach)
            case .position, .move, .slide, .word: place
            }
        let present: Level = earlier ?? stoppedLevel
        let (stop, isClamped): (Number, Bool) = track.stop(forOutput: wanted, near: present.unmuted, under: master)
        // Under a master at `min` a device says nothing of the member, and a silent one nothing of a muted member.
        let stays: Bool = master.isAtMin || present.isMuted && place == track.min
        var plain: Write = write
        plain.action = .set(.value(stays ? present.unmuted : stop))
        if stays { plain.muted = write.muted ?? present.isMuted }
        var goal: Goal? = try goal(of: plain, after: earlier, within: track.reach)
        goal?.isClamped = isClamped && !(stays && place == track.min)
        return goal
    }

    /// Takes the slider to the goal of a write by itself, inside the client's own edit if it has one.
    @inline(__always)
    func plan(_ goal: Goal, of write: Write, by client: Client, at now: Instant) -> Transition {
        let (cause, occasion): (ChangeCause, History.Occasion) =
            switch write.action {
            case .set: (.set, .set)
            case .step: (.step, .step)
            case .mute: (.mute, .mute)
            }
        guard isHeld(by: client), case .editing(var edit) = activity else {
            return plan(goal, over: write.duration, cause: cause, as: occasion, by: client.author, at: now)
        }
        edit.lastHeard = now
        return Transition(
            slider: self, level: goal.level, activity: .editing(edit), cause: cause, author: client.author)
    }

    /// Takes the slider to a goal, ending any edit. It fades there only if there is some way to go.
    @inline(__always)
    func plan(
        _ goal: Goal, over duration: Duration?, cause: ChangeCause, as occasion: History.Occasion, by author: Author,
        at now: Instant
    ) -> Transition {
        let ending: EndReason? = isEditing ? .taken : nil
        // Only muting's fades pass below the floor.
        var start: Number { goal.level.isMuted || goal.origin == .muting ? level.value : stoppedLevel.value }
        guard let duration, duration > .zero, !goal.isImmediate, start != goal.level.value else {
            return Transition(
                slider: self, ending: ending, level: goal.level, cause: cause, author: author, occasion: occasion)
        }
        let fade = Fade(from: start, to: goal, on: track, over: duration, at: now, by: author)
        return Transition(
            slider: self, ending: ending, level: Level(value: start), activity: .fading(fade), cause: .fade,
            author: author,
            occasion: occasion)
    }

    /// A scene's level is snapped, but minds no floor and no other thumb until it is recalled.
    func stop(forScene value: Adjustment) throws(Refusal) -> Number {
        let place: Adjustment = try track.resolved(value)
        guard !place.isRelative else {
            throw Refusal(.invalid, "a scene keeps places, and \(value.description.cited) is a move")
        }
        return track.stop(from: track.min, adjustedBy: place)
    }

    func planFadeEnd(by client: Client) -> [Transition] {
        isFading ? [Transition(slider: self, level: stoppedLevel, cause: .fade, author: client.author)] : []
    }

    /// `bound` is the goal of a fade that is under way.
    private func goal(of muting: Muting, from present: Level, boundFor bound: Goal?) -> Goal {
        // To `mute`, a slider that is fading into muting is muted already.
        let start: Level = bound.flatMap { $0.level.isMuted ? $0.level : nil } ?? present
        let mutes: Bool = muting == .toggle ? !start.isMuted : muting == .on
        // Muting it again halfway up must not lose the level that it was going back to.
        let kept: Level = bound.flatMap { mutes && $0.origin == .muting ? $0.level : nil } ?? start
        return Goal(level: kept.muted(mutes, on: track), origin: .muting, isImmediate: mutes && start.isMuted)
    }

    /// `sign` is nil unless the write is relative.
    @inline(__always)
    private func goal(
        of write: Write, at asked: Number, sign: Int?, from present: Level, within room: ClosedRange<Number>,
        on track: Track
    ) -> Goal? {
        let stop: Number = asked.clamped(to: room)
        // A muted device that reports its silence back must not lose the remembered level.
        let isSilence: Bool = present.isMuted && sign == nil && asked == track.min && write.muted == nil
        if let only = write.only, isSilence || (only == .up ? stop <= present.unmuted : stop >= present.unmuted) {
            return nil
        }
        let level: Level =
            if let muted = write.muted ?? (write.only == nil ? nil : present.isMuted) {
                Level(value: stop).muted(muted, on: track)
            } else {
                isSilence ? present : present.moved(to: stop, byUpwardMove: sign == 1, on: track)
            }
        return Goal(level: level, origin: sign == nil ? .absolute : .relative)
    }

    private func stop(from start: Number, increments count: Int, wrapping: Bool) -> Number {
        let (low, high): (Number, Number) = (track.reach.lowerBound, track.reach.upperBound)
        guard wrapping, count != 0, start == (count > 0 ? high : low) else {
            return track.stop(from: start, increments: count)
        }
        return count > 0 ? low : high
    }
}

extension Write {
    /// Whether its VALUE has yet to be resolved.
    var hasWord: Bool { if case .set(.word) = action { true } else { false } }

    fileprivate var fades: Bool { duration.map { $0 > .zero } ?? false }
}

extension Adjustment {
    /// Nil unless it is relative.
    fileprivate var sign: Int? {
        switch self {
        case .move(let distance), .slide(let distance): Int(distance.units.signum())
        case .value, .min, .max, .default, .position, .word: nil
        }
    }
}
