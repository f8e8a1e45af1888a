import SliderCore
import SliderProtocol

/// Subscribing, and catching up after falling behind.
extension Engine {
    mutating func subscribe(_ client: Client, to patterns: [NamePattern], definitions: Bool?) throws(Refusal) {
        let walk: Walk = Walk(patterns)
        guard Set(client.topics.map(\.pattern) + walk.patterns).count <= limits.patterns else {
            throw Refusal(
                .limit, "a connection can have \(limits.patterns) patterns at most; use * to cover more names")
        }
        guard !client.isDeaf else { return }
        deliverBurst()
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
