/// Pauses between tries, each twice the last, up to a limit.
package struct BackOff: Sendable {
    /// For trying again to connect, so that a daemon that is back is found within a second.
    package static let reconnecting: BackOff = BackOff(from: .milliseconds(25), to: .seconds(1))

    private var pause: Duration
    private let longest: Duration

    package init(from first: Duration, to longest: Duration) {
        pause = first
        self.longest = longest
    }

    package mutating func next() -> Duration {
        defer { pause = min(pause * 2, longest) }
        return pause
    }
}
