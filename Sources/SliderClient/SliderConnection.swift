import SliderCore
import SliderProtocol

/// One of the daemon's connections.
public struct SliderConnection: Hashable, Sendable {
    /// No other connection to this run of the daemon has the same.
    public let id: Int
    /// The ID of the user at the other end.
    public let user: UInt32
    /// The ID of the process that connected.
    public let process: Int32
    /// What it may do.
    public let access: SliderAccess
    /// Whether it follows any slider.
    public let isSubscribed: Bool
    /// How many drags and holds end with it.
    public let editCount: Int
    /// The name that it has given itself, if any.
    public let client: String?
    /// The program behind it, if the daemon can tell. It is a hint for people, and any program can fake it.
    public let program: String?
    /// What keeps it from its work, if it has said so, as a bridge does whose broker is away.
    public let fault: String?

    fileprivate init?(_ row: Fields) {
        guard let id = row.words.first.flatMap({ Int($0) }), let user = row["uid"].flatMap({ UInt32($0) }),
            let process = row["pid"].flatMap({ Int32($0) }), let access = row["access"].flatMap(Access.init(name:))
        else { return nil }
        (self.id, self.user, self.process, self.access) = (id, user, process, SliderAccess(access: access))
        (isSubscribed, editCount) = (row.flag("subscribed"), row.integer("editing") ?? 0)
        (client, program, fault) = (row["name"], row["program"], row["fault"])
    }
}

extension Sliders {
    /// Who is connected, the oldest connection first. A restricted client is denied it.
    public func connections() async throws(SliderError) -> [SliderConnection] {
        try await ask(.clients).rows(of: "CLIENT").compactMap(SliderConnection.init)
    }
}
