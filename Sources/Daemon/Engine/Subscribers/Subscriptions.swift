import SliderCore
import SliderProtocol

/// What one client has subscribed to.
final class Subscription {
    /// Its place in each slider's `Audience`.
    let seat: Int
    fileprivate(set) var patterns = PatternSet()
    /// That of `Subscriptions`, when its patterns last changed.
    fileprivate(set) var revision: Int = 0
    fileprivate(set) var wantsDefinitions: Bool = false
    fileprivate(set) var wantsScenes: Bool = false
    fileprivate(set) var wantsReports: Bool = false
    /// The scenes that it has been told of; nil if it sees them all.
    private(set) var knownScenes: Set<String>?
    /// The memory that its patterns and its bits in the audiences take.
    var footprint: Int { patterns.footprint + audienceBytes + 32 * (knownScenes?.count ?? 0) }
    fileprivate var audienceBytes: Int = 0
    /// Kept by `Publisher`, while the client is too slow for live events.
    var backlog: Backlog?

    fileprivate init(seat: Int, isRestricted: Bool) { (self.seat, knownScenes) = (seat, isRestricted ? [] : nil) }

    func learn(_ event: SceneEvent) {
        if event.outline == nil { knownScenes?.remove(event.name) } else { knownScenes?.insert(event.name) }
    }

    var isActive: Bool { !patterns.isEmpty }

    /// A slider that has been removed is passed by no walk, so it still has those that have unsubscribed since.
    func follows(_ slider: Slider) -> Bool {
        slider.audience.contains(seat) && (!slider.isRemoved || patterns.matches(slider.name))
    }
}

/// Who hears of what. A slider's audience changes as a walk passes it, so no step visits every slider.
final class Subscriptions {
    private let roster: Roster
    private let limits: Limits
    private var seats: [Client?] = []
    private var freeSeats: [Int] = []
    /// The seats of clients that have gone, which are free once no audience has them.
    private var abandoned = Audience()
    private var sweep: (walk: Walk, seats: Audience)?
    /// It grows with each change of anyone's patterns.
    private(set) var revision: Int = 0
    /// For the sliders that are about to be defined, by their names.
    private var searches: [String: AudienceSearch] = [:]

    init(roster: Roster, limits: Limits) { (self.roster, self.limits) = (roster, limits) }

    var count: Int { seats.count { $0?.isSubscribed == true } }
    var seatCount: Int { seats.count }
    var needsTidying: Bool { sweep != nil || !abandoned.isEmpty }

    var all: some Sequence<(Client, Subscription)> {
        seats.lazy.compactMap { client in client.flatMap { client in client.subscription.map { (client, $0) } } }
    }

    subscript(seat: Int) -> Client? { seats[seat] }

    /// Returns the snapshot. The client hears of each slider from the moment that the snapshot has shown it.
    func add(_ patterns: [NamePattern], definitions: Bool?, scenes: Bool?, reports: Bool?, for client: Client)
        throws(Refusal)
        -> Continuation
    {
        var all: PatternSet = client.subscription?.patterns ?? .init()
        all.insert(patterns.isEmpty ? [.everything] : patterns)
        guard all.count <= limits.patterns else {
            throw Refusal(
                .limit, "a connection can have \(limits.patterns) patterns at most; use * to cover more names")
        }
        try client.account.checkRoom(for: all.footprint, "the subscription")
        let subscription: Subscription = client.subscription ?? seat(client)
        (subscription.patterns, subscription.audienceBytes) = (all, roster.count / 8)
        noteChange(of: subscription)
        subscription.wantsDefinitions = definitions ?? subscription.wantsDefinitions
        subscription.wantsScenes = scenes ?? subscription.wantsScenes
        subscription.wantsReports = reports ?? subscription.wantsReports
        var walk = Walk(PatternSet(orEverything: patterns), through: roster, for: client)
        return Continuation(purpose: .snapshot, footprint: walk.footprint) { turn in
            walk.proceed(in: &turn) { slider in
                slider.audience.insert(subscription.seat)
                client.outbox.appendReply { lines in
                    if subscription.wantsDefinitions { lines.append(Event.defined(slider.description(for: client))) }
                    lines.append(Event.value(slider.state, cause: .snapshot, by: nil))
                }
            }.map { .reply(.count($0)) }
        }
    }

    /// Returns the walk that takes the client out of the audiences. No patterns means all.
    func remove(_ patterns: [NamePattern], from subscription: Subscription) -> Continuation {
        let dropped: PatternSet = patterns.isEmpty ? subscription.patterns : .init(patterns)
        subscription.patterns.subtract(dropped)
        noteChange(of: subscription)
        if !subscription.isActive {
            (subscription.wantsDefinitions, subscription.wantsScenes, subscription.wantsReports) = (false, false, false)
        }
        var walk = Walk(dropped, through: roster)
        return Continuation(footprint: walk.footprint) { turn in
            walk.proceed(in: &turn) { slider in
                guard !subscription.patterns.matches(slider.name) else { return }
                slider.audience.remove(subscription.seat)
                slider.mistakenAboutEditing.remove(subscription.seat)
            }.map { _ in .reply(.done) }
        }
    }

    /// Unsubscribes a client for good, at once.
    func abandon(_ client: Client) {
        guard let subscription = client.subscription.take() else { return }
        seats[subscription.seat] = nil
        abandoned.insert(subscription.seat)
    }

    /// Does the long part of `introduce(_:in:)` beforehand, and returns false while there is more of it.
    func prepare(for name: String, in turn: inout Turn) -> Bool {
        guard !seats.isEmpty, roster[name] == nil else { return true }
        return searches[name, default: AudienceSearch(for: name, among: self)].proceed(among: self, in: &turn)
    }

    /// For a definition that may have been refused.
    func endPreparing(for name: String) { searches[name] = nil }

    /// Gives a new slider its audience.
    func introduce(_ slider: Slider, in turn: inout Turn) {
        guard !seats.isEmpty else { return }
        let search: AudienceSearch = searches.removeValue(forKey: slider.name) ?? .init(for: slider.name, among: self)
        slider.audience = search.audience(among: self, in: &turn)
    }

    /// Takes abandoned seats out of the audiences, all of them in one walk.
    func tidy(in turn: inout Turn) {
        guard needsTidying else { return }
        if sweep == nil {
            (sweep, abandoned) = ((Walk(PatternSet([.everything]), through: roster), abandoned), .init())
        }
        guard let seats = sweep?.seats else { return }
        let swept: Int? = sweep?.walk.proceed(in: &turn) { slider in
            slider.audience.subtract(seats)
            slider.mistakenAboutEditing.subtract(seats)
        }
        guard swept != nil else { return }
        seats.forEachSeat { freeSeats.append($0) }
        // The lowest go first, which keeps audiences short.
        freeSeats.sort(by: >)
        sweep = nil
    }

    var invariants: Invariants {
        [
            "a subscriber is in its seat": seats.indices.allSatisfy { seats[$0]?.subscription?.seat ?? $0 == $0 },
            "no audience has a free seat": roster.ordered.allSatisfy {
                !freeSeats.contains(where: $0.audience.contains)
            },
            "audiences agree with patterns": all.allSatisfy { client, one in
                client.continuation != nil
                    || roster.ordered.allSatisfy {
                        one.follows($0) == (one.patterns.matches($0.name) && client.permissions.sees($0.name))
                    }
            },
        ]
    }

    private func noteChange(of subscription: Subscription) {
        revision += 1
        subscription.revision = revision
    }

    private func seat(_ client: Client) -> Subscription {
        let subscription = Subscription(
            seat: freeSeats.popLast() ?? seats.count, isRestricted: client.permissions.scope != nil)
        if subscription.seat == seats.count { seats.append(nil) }
        (seats[subscription.seat], client.subscription) = (client, subscription)
        return subscription
    }
}
