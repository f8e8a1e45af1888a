import SliderCore

/// One pattern, and everyone who has subscribed to it.
final class Topic: Identity {
    let pattern: NamePattern
    var subscribers: [Client] = []

    init(_ pattern: NamePattern) { self.pattern = pattern }
}

/// The topics that match a slider. Sliders share these, so a pattern does not cost memory for each match.
final class Audience: Identity {
    let topics: [Topic]

    init(_ topics: [Topic]) { self.topics = topics }
}

/// Who hears of what. Patterns are matched when they or the sliders come and go, so a write matches none.
struct Subscriptions {
    private(set) var subscriberCount: Int = 0
    private var names: [String: Topic] = [:]
    private var wildcards: [String: Topic] = [:]
    /// The audience of the newest slider, which the next is likely to share.
    private var newest: Audience = Audience([])
    /// Patterns that nobody has any more. Taking one out may visit every slider, so they go one a turn.
    private var abandoned: [Topic] = []

    var wildcardCount: Int { wildcards.count }
    var needsTidying: Bool { !abandoned.isEmpty }

    /// Subscribes `client`, and returns the topic unless it had subscribed to it already.
    mutating func add(_ pattern: NamePattern, for client: Client, roster: Roster) -> Topic? {
        let topic: Topic = self[pattern] ?? Topic(pattern)
        guard client.topics.insert(topic).inserted else { return nil }
        if client.topics.count == 1 { subscriberCount += 1 }
        if topic.subscribers.isEmpty {
            // So that they cannot come faster than they go.
            tidy(roster: roster)
            self[pattern] = topic
            changeAudiences(matching: pattern, in: roster) { $0 + [topic] }
        }
        topic.subscribers.append(client)
        return topic
    }

    mutating func remove(_ pattern: NamePattern, for client: Client, roster: Roster) {
        guard let topic = self[pattern], client.topics.remove(topic) != nil else { return }
        if client.topics.isEmpty { subscriberCount -= 1 }
        topic.subscribers.removeAll { $0 === client }
        if topic.subscribers.isEmpty {
            self[pattern] = nil
            abandoned.append(topic)
            if pattern.isPlainName { tidy(roster: roster) }
        }
    }

    mutating func tidy(roster: Roster) {
        guard let topic = abandoned.popLast() else { return }
        changeAudiences(matching: topic.pattern, in: roster) { $0.filter { $0 !== topic } }
    }

    /// The audience of a new slider.
    mutating func audience(for name: String) -> Audience {
        var topics: [Topic] = wildcards.values.filter { $0.pattern.matches(name) }
        if let topic = names[name] { topics.append(topic) }
        if topics != newest.topics { newest = Audience(topics) }
        return newest
    }

    private subscript(pattern: NamePattern) -> Topic? {
        get { pattern.isPlainName ? names[pattern.text] : wildcards[pattern.text] }
        set {
            if pattern.isPlainName { names[pattern.text] = newValue } else { wildcards[pattern.text] = newValue }
        }
    }

    private func changeAudiences(matching pattern: NamePattern, in roster: Roster, _ change: ([Topic]) -> [Topic]) {
        var successors: [Audience: Audience] = [:]
        for slider in roster.ordered[roster.candidates(for: pattern)] where pattern.matches(slider.name) {
            let successor: Audience = successors[slider.audience] ?? Audience(change(slider.audience.topics))
            successors[slider.audience] = successor
            slider.audience = successor
        }
    }
}
