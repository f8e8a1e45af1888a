import SliderCore
import SliderProtocol

/// Telling subscribers, live or after they have fallen behind.
extension Engine {
    mutating func subscribe(_ client: Client, to patterns: [NamePattern], definitions: Bool?) throws(Refusal) {
        let walk: Walk = Walk(patterns)
        guard Set(client.topics.map(\.pattern) + walk.patterns).count <= limits.patterns else {
            throw Refusal(
                .limit, "a connection can have \(limits.patterns) patterns at most; use * to cover more names")
        }
        guard !client.isDeaf else { return }
        client.wantsDefinitions = definitions ?? client.wantsDefinitions
        client.listing = .joining(walk, joined: [], next: 0)
    }

    /// No patterns means all.
    mutating func unsubscribe(_ client: Client, from patterns: [NamePattern]) {
        for pattern in patterns.isEmpty ? client.topics.map(\.pattern) : patterns {
            subscriptions.remove(pattern, for: client, roster: roster)
        }
        guard client.topics.isEmpty else { return }
        client.backlog = nil
        journal.remove(reader: client)
        client.wantsDefinitions = false
    }

    mutating func announceValue(of slider: Slider, cause: ChangeCause, by clientName: String?) {
        announce(about: slider) { .value($0.state, cause: cause, by: clientName) }
    }

    /// Gives a change its number, and publishes it.
    @inline(__always)
    mutating func announce(about slider: Slider, _ event: (Slider) -> Event) {
        sequence += 1
        slider.sequence = sequence
        // Even a change that no slow subscriber hears of outdates the slider's entry.
        if slider.isInJournal { journal.note(slider) }
        publish(about: slider, event)
    }

    /// The event is not even made unless someone listens.
    @inline(__always)
    mutating func publish(about slider: Slider, _ event: (Slider) -> Event) {
        if !slider.audience.topics.isEmpty { publish(event(slider), about: slider) }
    }

    private mutating func publish(_ event: Event, about slider: Slider) {
        let isDefinition: Bool = if case .defined = event { true } else { false }
        var isMissed: Bool = false
        eventCount += 1
        eventLine.removeAll()
        eventLine.append(event)
        for topic in slider.audience.topics {
            workLeft -= topic.subscribers.count
            for client in topic.subscribers where client.lastEvent != eventCount {
                guard client.hears(slider, through: topic), !isDefinition || client.wantsDefinitions else { continue }
                client.lastEvent = eventCount
                if deliverEventLine(to: client) { continue }
                postpone(event, about: slider, for: client)
                isMissed = true
            }
        }
        if isMissed { journal.note(slider) }
    }

    /// Returns false if the client is too slow for it.
    @inline(__always)
    private mutating func deliverEventLine(to client: Client) -> Bool {
        guard !client.isBehind else { return false }
        // What a request causes counts among its replies, and too many of those pause the client instead.
        if client !== requester {
            guard client.outbox.eventBytes < waitingLimit else { return false }
            waitingBytes += eventLine.count
            markReady(client)
        }
        client.outbox.bytes.append(eventLine)
        return true
    }

    private mutating func postpone(_ event: Event, about slider: Slider, for client: Client) {
        if !client.isBehind {
            client.backlog = Backlog(firstMissed: slider.sequence)
            journal.add(reader: client)
        }
        if case .editingChanged = event { client.backlog?.noteEditingChange(of: slider) }
        guard case .removed = event else { return }
        client.backlog?.noteRemoval()
        guard let count = client.backlog?.removalCount, count > limits.missedRemovals else { return }
        client.isDropped = true
        markReady(client)
    }

    func canCatchUp(_ client: Client) -> Bool { client.isBehind && client.outbox.eventBytes == 0 }

    mutating func catchUp(_ client: Client) {
        guard var backlog = client.backlog.take() else { return }
        defer { waitingBytes += client.outbox.eventBytes }
        for slider in journal.sliders(changedAfter: backlog.covered) where client.hears(slider) {
            guard client.outbox.eventBytes < limits.catchUpBytes else {
                client.backlog = backlog
                return
            }
            for event in backlog.cover(slider, withDefinition: client.wantsDefinitions) {
                client.outbox.bytes.append(event)
            }
        }
        journal.remove(reader: client)
    }
}
