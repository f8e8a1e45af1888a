/// Finds who follows a slider that is about to be defined. With many patterns that takes many turns.
struct AudienceSearch {
    private let name: String
    /// What it has found holds for each subscription that has not changed since this.
    private let revision: Int
    private var nextSeat: Int = 0
    private var found = Audience()

    init(for name: String, among subscriptions: Subscriptions) {
        (self.name, revision) = (name, subscriptions.revision)
    }

    /// Returns whether it has looked at every seat. It looks at one at least.
    mutating func proceed(among subscriptions: Subscriptions, in turn: inout Turn) -> Bool {
        while nextSeat < subscriptions.seatCount {
            if isFollowed(by: subscriptions[nextSeat], in: &turn) { found.insert(nextSeat) }
            nextSeat += 1
            guard turn.hasTime else { break }
        }
        return nextSeat == subscriptions.seatCount
    }

    /// The audience as of now.
    func audience(among subscriptions: Subscriptions, in turn: inout Turn) -> Audience {
        var audience = Audience()
        for (client, subscription) in subscriptions.all {
            let isKnown: Bool = subscription.seat < nextSeat && subscription.revision <= revision
            if isKnown ? found.contains(subscription.seat) : isFollowed(by: client, in: &turn) {
                audience.insert(subscription.seat)
            }
        }
        return audience
    }

    private func isFollowed(by client: Client?, in turn: inout Turn) -> Bool {
        guard let client, let subscription = client.subscription else { return false }
        turn.spend(.matches(subscription.patterns.cost + (client.permissions.scope?.cost ?? 0)))
        return subscription.patterns.matches(name) && client.permissions.sees(name)
    }
}
