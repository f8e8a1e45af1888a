import SliderCore
import SliderProtocol

/// Writes and fades, by a client that has claimed the slider.
extension Engine {
    mutating func set(
        _ slider: Slider, _ adjustment: Adjustment, over duration: Duration?, expecting expected: Number?,
        by client: Client
    ) throws(Refusal) {
        if let expected, expected != slider.level.value {
            throw Refusal(.stale, "\(slider.name.cited) is now \(slider.level.value), not \(expected)")
        }
        let stop: Number = slider.track.stop(from: slider.level.unmuted, adjustedBy: adjustment)
        if let duration, duration > .zero {
            guard slider.edit?.isHeld(by: client) != true else {
                throw Refusal(.invalid, "a slider cannot fade while you are editing it; end the drag or hold first")
            }
            if stop != slider.level.value { return try fade(slider, to: stop, over: duration, by: client) }
        }
        let level: Level = adjustment.isRelative ? Level(value: stop) : slider.level.placed(at: stop)
        write(level, to: slider, cause: .set, by: client)
    }

    /// Applies a write whose checks have passed, whatever the slider was doing.
    mutating func write(_ level: Level, to slider: Slider, cause: ChangeCause, by client: Client) {
        switch slider.activity {
        case .editing(var edit) where edit.isHeld(by: client):
            edit.lastHeard = now
            setActivity(of: slider, to: .editing(edit))
            return move(slider, to: level, cause: cause, by: client.name)
        case .editing:
            endEdit(of: slider, reason: .taken)
            if level == slider.level { return }
        case .fading:
            setActivity(of: slider, to: .idle)
        case .idle:
            if level == slider.level { return }
        }
        slider.level = level
        ledger.noteLevel(of: slider, at: now)
        announceValue(of: slider, cause: cause, by: client.name)
    }

    /// Changes the level without saving it, as edits and fades do.
    mutating func move(_ slider: Slider, to level: Level, cause: ChangeCause, by clientName: String?) {
        guard level != slider.level else { return }
        slider.level = level
        announceValue(of: slider, cause: cause, by: clientName)
    }

    private mutating func fade(
        _ slider: Slider, to target: Number, over duration: Duration, by client: Client
    ) throws(Refusal) {
        try checkRoomForMotion(of: slider)
        endEdit(of: slider, reason: .taken)
        let origin: Number = slider.level.value
        let fade: Fade = Fade(from: origin, to: target, on: slider.track, over: duration, at: now, by: client.name)
        slider.level = Level(value: origin)
        setActivity(of: slider, to: .fading(fade))
        ledger.noteLevel(of: slider, at: now)
        announceValue(of: slider, cause: .fade, by: client.name)
    }

    mutating func advance(_ fade: Fade, of slider: Slider) {
        guard now < fade.end else {
            slider.level = Level(value: fade.target)
            setActivity(of: slider, to: .idle)
            return announceValue(of: slider, cause: .fade, by: fade.clientName)
        }
        var fade: Fade = fade
        let value: Number = fade.advance(to: now, on: slider.track)
        setActivity(of: slider, to: .fading(fade))
        move(slider, to: Level(value: value), cause: .fade, by: fade.clientName)
    }
}

extension Slider {
    func level(afterIncrements count: Int) -> Level {
        Level(value: track.stop(from: level.unmuted, increments: count))
    }
}
