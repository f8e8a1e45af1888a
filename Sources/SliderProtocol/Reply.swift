import SliderCore

/// The closing line of a request, as the daemon sends it.
package enum Reply: Sendable {
    case done
    case state(SliderState, isClamped: Bool = false)
    indirect case description(SliderDescription)
    case count(Int)
    case ticks(count: Int, passed: Int)
    case hello
    indirect case status(Status)
    case refused(Refusal)
}

/// A line that comes before a closing line.
package enum Row: Sendable {
    case slider(SliderDescription)
    case tick(Tick)
    case help(Command)
}

/// When `OK` is sent for a change.
package enum Durability: String, CaseIterable, Sendable {
    /// Once it is synced.
    case full
    /// At once; it is synced within a second.
    case relaxed
}

/// How the daemon is doing.
package struct Status: Hashable, Sendable {
    package var sliders: Int = 0
    package var connections: Int = 0
    package var subscribers: Int = 0
    package var commits: Int = 0
    package var durability: Durability = .full
    package var isStorageFailing: Bool = false
    package var uptime: Duration = .zero

    package init() {}
}
