import SliderCore
import SliderProtocol

extension Request {
    /// Where the request puts the slider at once, wherever it stood.
    var place: Adjustment? {
        guard case .write(let write) = self, case .set(let adjustment) = write.action, write.duration == nil,
            !adjustment.isRelative
        else { return nil }
        return adjustment
    }
}

extension SliderDescription {
    /// Applies a request ahead of the daemon, if applying it twice is harmless: its event may have come already.
    mutating func foresee(_ request: Request, beside partner: SliderDescription?) {
        guard case .write(let write) = request else { return }
        var level = Level(value: state.value, restore: state.restore)
        if let place = try? request.place.map(track.resolved) {
            let stop: Number = track.stop(from: level.unmuted, adjustedBy: place).clamped(to: room(beside: partner))
            level =
                write.muted.map { Level(value: stop.clamped(to: track.reach)).muted($0, on: track) }
                ?? level.placed(at: stop, on: track)
        } else if case .mute(let muting) = write.action, muting != .toggle, below == nil, partner == nil {
            level = level.muted(muting == .on, on: track)
        } else {
            return
        }
        (state.value, state.restore, state.target) = (level.value, level.restore, nil)
        (state.position, state.mark) = (track.position(of: level.value), track.mark(at: level.value))
    }

    /// The stops that the other thumb of a pair leaves to this one.
    private func room(beside partner: SliderDescription?) -> ClosedRange<Number> {
        // Two models hear their events apart, so one may be out of date.
        guard let partner, partner.bounds == bounds else { return bounds }
        let other: Number = partner.state.value
        return below == nil
            ? partner.track.room(above: other) : track.room(below: other.clamped(to: track.room(above: track.min)))
    }
}
