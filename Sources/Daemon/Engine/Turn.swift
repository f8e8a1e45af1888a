import SliderCore

/// A bounded piece of the engine's work: whose it is, when it happens, and how much more of it there may be.
struct Turn {
    /// What takes time, in rough proportion to how much.
    enum Work {
        case request
        /// Sliders or ticks that are rendered, worked out or compared with a mistyped name.
        case items(Int)
        /// Names that are compared with a pattern, or passed over.
        case matches(Int)
        /// Elements that move up or down in an array.
        case shifts(Int)
        case delivery(bytes: Int, sliders: Int, subscribers: Int)
    }

    /// The client whose requests are running; nil when time alone is at work.
    let client: Client?
    let now: Instant
    /// Whether it is long enough for a listing's piece or for many sliders at once.
    let isWhole: Bool
    private var workLeft: Int
    private var deliveriesLeft: Int

    /// Clients that have all just sent something share the time of a few whole turns, however many they are.
    init(of client: Client? = nil, sharedBy count: Int = 1, at now: Instant, limits: Limits) {
        (self.client, self.now, isWhole) = (client, now, count == 1)
        workLeft = (4 * limits.workInTurn / count).clamped(to: 1...limits.workInTurn)
        deliveriesLeft = limits.deliveriesInTurn
    }

    var hasTime: Bool { workLeft > 0 }
    /// Whether there is time left, and room for the client's replies.
    var mayGoOn: Bool { hasTime && client?.isPaused != true }
    var mayDeliver: Bool { deliveriesLeft > 0 }

    /// Takes the time that so many matches need from that for deliveries, unless too little is left.
    mutating func afford(matches count: Int) -> Bool {
        guard count <= deliveriesLeft else { return false }
        deliveriesLeft -= count
        spend(.matches(count))
        return true
    }

    @inline(__always)
    mutating func spend(_ work: Work) {
        if case .delivery(_, let sliders, let subscribers) = work { deliveriesLeft -= sliders * subscribers }
        let cost: Int =
            switch work {
            case .request: Limits.workOfRequest
            case .items(let count): 16 * count
            case .matches(let count): 4 * count
            case .shifts(let count): count / 32
            case .delivery(let bytes, _, let subscribers): subscribers * (2 + bytes / 64)
            }
        workLeft -= cost
    }
}
