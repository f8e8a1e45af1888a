import SliderCore

/// Counts how often an enforced device is put back, so that one that fights is neither flooded nor fought in silence.
struct Fight {
    private static let pause: Duration = .milliseconds(200)
    private static let fewestRounds: Int = 5
    /// With no correction for this long beyond the device's travel, it is over.
    private static let truce: Duration = .seconds(3)

    private let truce: Duration
    private var rounds: Int = 0
    private var latest: Instant?

    init(travel: Duration) { truce = Self.truce + travel }

    var isOn: Bool { rounds >= Self.fewestRounds }
    var deadline: Instant? { isOn ? latest.map { $0 + truce } : nil }

    /// When the device may be put back again; nil if it may be now.
    func nextRound(after now: Instant) -> Instant? { latest.flatMap { $0 + Self.pause > now ? $0 + Self.pause : nil } }

    mutating func advance(to now: Instant) {
        if let latest, latest + truce <= now { (rounds, self.latest) = (0, nil) }
    }

    mutating func correct(at now: Instant) { (rounds, latest) = (rounds + 1, now) }
}
