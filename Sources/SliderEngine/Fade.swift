import SliderCore

/// A slider's even progress along its track towards a target.
struct Fade {
    /// Just slower than 60 a second, so that the events at the start and the end fit too.
    private static let beat: Duration = .milliseconds(17)

    let target: Number
    let clientName: String?
    let end: Instant
    /// When the value next changes, or the fade ends.
    private(set) var deadline: Instant

    private let origin: Number
    private let start: Instant

    init(from origin: Number, to target: Number, on track: Track, over duration: Duration, at now: Instant, by: String?)
    {
        self.origin = origin
        self.target = target
        clientName = by
        start = now
        end = now + duration
        deadline = end
        _ = advance(to: now, on: track)
    }

    /// The value at `now`, which is before the end.
    ///
    /// Beats that would change nothing are slept through, so an hour's fade over ten stops wakes the daemon ten times.
    mutating func advance(to now: Instant, on track: Track) -> Number {
        let value: Number = value(at: now, on: track)
        let beats: Range<Int> = beat(at: now) + 1..<beat(at: end) + 1
        func hasMoved(by beat: Int) -> Bool { self.value(at: start + Self.beat * beat, on: track) != value }
        let next: Int = beats.first.flatMap { hasMoved(by: $0) ? $0 : nil } ?? beats.partitionPoint(where: hasMoved)
        deadline = min(start + Self.beat * next, end)
        return value
    }

    private func beat(at instant: Instant) -> Int { Int((instant - start).inNanoseconds / Self.beat.inNanoseconds) }

    private func value(at instant: Instant, on track: Track) -> Number {
        guard instant > start else { return origin }
        let progress: Fraction = Fraction((instant - start).attoseconds, over: (end - start).attoseconds)
        return track.stop(from: origin, to: target, progress: progress)
    }
}
