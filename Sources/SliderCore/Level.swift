/// Where a slider stands, and where it goes back to if it is muted.
package struct Level: Hashable, Sendable {
    package var value: Number
    /// Set only while muted.
    package var restore: Number?

    package init(value: Number, restore: Number? = nil) {
        self.value = value
        self.restore = restore
    }

    package var isMuted: Bool { restore != nil }

    /// The value with muting off.
    package var unmuted: Number { restore ?? value }

    package func muted(_ isMuted: Bool, on track: Track) -> Level {
        isMuted ? Level(value: track.min, restore: unmuted) : Level(value: unmuted)
    }

    /// After an absolute write. A muted device that reports its silence back must not lose the remembered level.
    package func placed(at stop: Number) -> Level {
        stop == value ? self : Level(value: stop)
    }

    /// The nearest level on another track.
    package func snapped(to track: Track) -> Level {
        Level(value: track.stops.snap(unmuted)).muted(isMuted, on: track)
    }
}
