import SliderCore

/// The closing line of a request, as the daemon sends it, but for `OK STATE`.
package enum Reply: Sendable {
    case done

    indirect case description(SliderDescription)
    case count(Int)
    case ticks(count: Int, passed: Int)
    case queued(Int)
    case changes(changed: Int, skipped: Int)
    case hello
    indirect case status(Status)
    case refused(Refusal)
}

/// A line that comes before a closing line.
package enum Row: Sendable {
    case slider(SliderDescription)
    case tick(Tick)
    case help(Command)
    case skipped(name: String, SkipReason)
    case scene(SceneOutline)
    case level(SceneLevel)
    case entry(HistoryEntry)
    /// The time is in milliseconds since 1970.
    case report(Report, time: Int64)
    case client(ClientOutline)

    /// Why a commit or a recall left a slider out.
    package enum SkipReason: String, Sendable {
        case held, missing
    }
}

/// One connection, as `clients` tells of it.
package struct ClientOutline: Sendable {
    let number: Int
    let author: Author
    let process: Int32
    let access: Access
    let isSubscribed: Bool
    let editCount: Int
    let fault: String?

    package init(
        number: Int, author: Author, process: Int32, access: Access, isSubscribed: Bool, editCount: Int, fault: String?
    ) {
        (self.number, self.author, self.process, self.fault) = (number, author, process, fault)
        (self.access, self.isSubscribed, self.editCount) = (access, isSubscribed, editCount)
    }
}

/// How the daemon is doing.
package struct Status: Hashable, Sendable {
    package let sliders: Int
    package let connections: Int
    package let subscribers: Int
    package let commits: Int
    package let durability: Durability
    package let isStorageFailing: Bool
    package let uptime: Duration

    package init(
        sliders: Int, connections: Int, subscribers: Int, commits: Int, durability: Durability, isStorageFailing: Bool,
        uptime: Duration
    ) {
        (self.sliders, self.connections, self.subscribers, self.commits) = (sliders, connections, subscribers, commits)
        (self.durability, self.isStorageFailing, self.uptime) = (durability, isStorageFailing, uptime)
    }
}
