import SliderCore
import SliderProtocol

/// Numbers each change, and tells subscribers of it: at once, or in a catch-up if they are slow.
final class Publisher {
    /// Events with one audience that have been rendered, and go to each subscriber in one piece.
    ///
    /// A fader, a master or a scene makes many values in a row, and visiting every subscriber for each would cost more
    /// than sending them.
    private struct Burst {
        /// The slider of its first event.
        let slider: Slider
        let firstSequence: Int
        /// Only value events gather. Any other kind is a burst by itself.
        let kind: Event.Kind
    }

    /// The number of the latest change to any slider.
    private(set) var sequence: Int = 0

    private let subscriptions: Subscriptions
    private let clients: Clients
    private let limits: Limits
    private var missed = MissedChanges()
    private var missedScenes = MissedScenes()
    private var missedReports = MissedReports()
    private var burst: Burst?
    /// The burst's changes. Of several in a row to one slider, only the last is here.
    private var changes: [MissedChanges.Entry] = []
    private var lines = ByteBuffer()

    init(subscriptions: Subscriptions, clients: Clients, limits: Limits) {
        (self.subscriptions, self.clients, self.limits) = (subscriptions, clients, limits)
    }

    /// The memory of the removed sliders that are kept for slow subscribers.
    var memory: Int { missed.removedBytes }

    /// Gives a change its number, and publishes it. The event is not even made unless someone is sent it now.
    @inline(__always)
    func announce(_ kind: Event.Kind, about slider: Slider, in turn: inout Turn, _ event: (Slider) -> Event) {
        let isHeard: Bool = kind == .value ? slider.audience.exceeds(missed.seats) : !slider.audience.isEmpty
        if let burst, kind != .value || !isHeard || burst.slider.audience != slider.audience { flush(in: &turn) }
        sequence += 1
        slider.sequence = sequence
        if kind == .defined { slider.definitionSequence = sequence }
        if isHeard { return publish(event(slider), about: slider, in: &turn) }
        // Even a change that no slow subscriber hears of outdates the slider's entry.
        if slider.isMissed || !slider.audience.isEmpty { missed.note(slider) }
    }

    /// Sends one more event under the slider's latest number.
    func publish(_ event: Event, about slider: Slider, in turn: inout Turn) {
        guard !slider.audience.isEmpty else { return }
        if burst == nil { burst = Burst(slider: slider, firstSequence: sequence, kind: event.kind) }
        if changes.last?.slider === slider {
            changes[changes.count - 1].sequence = sequence
        } else {
            changes.append(MissedChanges.Entry(sequence: sequence, slider: slider))
        }
        lines.append(event)
        if event.kind != .value || lines.count >= limits.burstBytes { flush(in: &turn) }
    }

    /// Comes after each plan. Only the events of a requester that is not subscribed go on gathering, until its turn ends.
    /// One that is must have them before its reply, and time alone has no turn's end to send them at.
    @inline(__always)
    func endPlan(in turn: inout Turn) {
        if burst != nil, turn.client?.isSubscribed ?? true { flush(in: &turn) }
    }

    /// Hands the events that have gathered to their audience.
    func flush(in turn: inout Turn) {
        guard let burst = burst.take() else { return }
        // What those who are behind already miss needs noting only once for all of them.
        let passedOver: Audience = burst.kind == .value || burst.kind == .editingChanged ? missed.seats : .init()
        var (count, isMissed): (Int, Bool) = (0, burst.slider.audience.overlaps(passedOver))
        if isMissed, burst.kind == .editingChanged {
            burst.slider.mistakenAboutEditing.toggle(burst.slider.audience, among: passedOver)
        }
        burst.slider.audience.forEachSeat(except: passedOver) { seat in
            count += 1
            guard let client = subscriptions[seat], let subscription = client.subscription, subscription.isActive,
                burst.kind != .defined || subscription.wantsDefinitions
            else { return }
            let isDelivered: Bool =
                if burst.kind == .defined, burst.slider.hidesPart(from: client) {
                    deliver(to: client, in: turn) {
                        $0.append(Event.defined(burst.slider.description(for: client)))
                    }
                } else {
                    deliver(to: client, in: turn) { $0.append(lines) }
                }
            guard !isDelivered else { return }
            postpone(burst, for: client, subscription)
            isMissed = true
        }
        turn.spend(.delivery(bytes: lines.count, sliders: changes.count, subscribers: count))
        for change in changes where change.isLatest && (isMissed || change.slider.isMissed) {
            missed.note(change.slider)
        }
        lines.removeAll()
        changes.removeAll(keepingCapacity: true)
        guard isMissed else { return }
        for seat in missed.shedReaders(toFit: limits.missedRemovalBytes) { subscriptions[seat].map(drop) }
    }

    /// Tells of a scene those who want to hear of scenes, and see a slider that the change concerns.
    func announce(_ change: SceneChange, in turn: inout Turn) {
        flush(in: &turn)
        missedScenes.update(change.scene)
        for (client, subscription) in subscriptions.all where subscription.wantsScenes {
            let wasKnown: Bool = subscription.knownScenes?.contains(change.scene.name) ?? !change.isNew
            // For a restricted subscriber it may take many turns to tell what the change comes to.
            if turn.afford(matches: change.cost(for: client.permissions)) {
                guard let event = change.news(for: client.permissions) else { continue }
                if deliver(to: client, in: turn, { $0.append(event) }) {
                    subscription.learn(event)
                    continue
                }
            }
            fallBehind(client, subscription, firstMissed: sequence + 1)
            missedScenes.note(
                change.scene, for: subscription.seat, existedBefore: wasKnown, exists: !change.scene.isRemoved)
        }
    }

    /// Tells of a report those who follow its slider, and want to hear of reports.
    func announce(_ record: ReportRecord, in turn: inout Turn) {
        flush(in: &turn)
        lines.append(record.event)
        var count: Int = 0
        record.slider.audience.forEachSeat { seat in
            count += 1
            guard let client = subscriptions[seat], let subscription = client.subscription, subscription.wantsReports,
                !deliver(to: client, in: turn, { $0.append(lines) })
            else { return }
            fallBehind(client, subscription, firstMissed: sequence + 1)
        }
        turn.spend(.delivery(bytes: lines.count, sliders: 1, subscribers: count))
        lines.removeAll()
        var waiting: [Subscription] { missed.readers.values.filter(\.wantsReports) }
        missedReports.note(record, isMissed: !missed.readers.isEmpty) { waiting.compactMap(\.backlog?.coveredReports) }
        guard missedReports.withdrawnCount > limits.missedRemovals else { return }
        let slowest: Subscription? = waiting.min { $0.backlog?.coveredReports ?? 0 < $1.backlog?.coveredReports ?? 0 }
        slowest.flatMap { subscriptions[$0.seat] }.map(drop)
    }

    func canCatchUp(_ client: Client) -> Bool { client.isBehind && client.outbox.eventBytes == 0 }

    /// Sends a slow subscriber some of what it has missed. The rest stays fresher by waiting.
    func catchUp(_ client: Client, in turn: inout Turn) {
        guard let subscription = client.subscription, var backlog = subscription.backlog else { return }
        var hasRoom: Bool { client.outbox.eventBytes < limits.catchUpBytes && client.outbox.hasRoomForEvents }
        for slider in missed.sliders(changedAfter: backlog.covered) {
            guard turn.mayGoOn, hasRoom else { return }
            turn.spend(.matches(1))
            if subscription.follows(slider) {
                turn.spend(.items(1))
                for event in backlog.cover(slider, for: client, subscription) {
                    client.outbox.appendEvents { $0.append(event) }
                }
            } else {
                backlog.skip(slider)
            }
            subscription.backlog = backlog
        }
        for (number, record) in missedReports.records(changedAfter: backlog.coveredReports) {
            guard turn.mayGoOn, hasRoom else { return }
            turn.spend(.items(1))
            subscription.backlog?.coveredReports = number
            guard subscription.wantsReports, subscription.follows(record.slider) else { continue }
            client.outbox.appendEvents { $0.append(record.event) }
        }
        for scene in missedScenes.scenes(missedBy: subscription.seat) {
            guard turn.mayGoOn, hasRoom else { return }
            let event: SceneEvent? = scene.event(seenWith: client.permissions, tally: &backlog.tally, in: &turn)
            subscription.backlog?.tally = backlog.tally
            guard let event else { return }
            if event.outline != nil || subscription.knownScenes?.contains(scene.name) != false {
                client.outbox.appendEvents { $0.append(event) }
                subscription.learn(event)
            }
            missedScenes.forget(scene.name, for: subscription.seat)
        }
        forget(subscription)
    }

    /// Forgets what a client has missed, once it has caught up or follows nothing.
    func forget(_ subscription: Subscription) {
        guard subscription.backlog.take() != nil else { return }
        missedScenes.forget(seat: subscription.seat)
        missed.remove(reader: subscription)
        if missed.readers.isEmpty { missedReports.removeAll() }
    }

    var invariants: Invariants { missed.invariants.merging(["no event waits between turns": burst == nil]) { $1 } }

    /// Returns false if the client is too slow for the lines, or the turn has no time for them.
    @inline(__always)
    private func deliver(to client: Client, in turn: Turn, _ render: (inout ByteBuffer) -> Void) -> Bool {
        guard !client.isBehind else { return false }
        // What a request causes counts among its replies, and too many of those pause the client instead.
        if client === turn.client {
            client.outbox.appendReply(render)
            return true
        }
        guard turn.mayDeliver, client.outbox.hasRoomForEvents else { return false }
        client.outbox.appendEvents(render)
        clients.markReady(client)
        return true
    }

    private func fallBehind(_ client: Client, _ subscription: Subscription, firstMissed: Int) {
        guard subscription.backlog == nil else { return }
        subscription.backlog = Backlog(firstMissed: firstMissed, coveredReports: missedReports.number)
        missed.add(reader: subscription)
        clients.markReady(client)
    }

    private func postpone(_ burst: Burst, for client: Client, _ subscription: Subscription) {
        fallBehind(client, subscription, firstMissed: burst.firstSequence)
        if burst.kind == .editingChanged { burst.slider.mistakenAboutEditing.toggle(subscription.seat) }
        guard burst.kind == .removed else { return }
        subscription.backlog?.noteRemoval()
        if let count = subscription.backlog?.removalCount, count > limits.missedRemovals { drop(client) }
    }

    private func drop(_ client: Client) {
        client.isDropped = true
        clients.markReady(client)
    }
}
