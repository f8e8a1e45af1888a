/// Pauses between tries, each twice the last, up to a limit.
struct BackOff {
    private var pause: Duration
    private let longest: Duration

    init(from first: Duration, to longest: Duration) {
        pause = first
        self.longest = longest
    }

    mutating func next() -> Duration {
        defer { pause = min(pause * 2, longest) }
        return pause
    }
}
