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

    init?(_ topics: [Topic]) {
        guard !topics.isEmpty else { return nil }
        self.topics = topics
    }
}

/// Who hears of what. Patterns are matched when they or the sliders come and go, so a write matches none.
struct Subscriptions {
    private(set) var subscriberCount: Int = 0
    private var names: [String: Topic] = [:]
    private var wildcards: [String: Topic] = [:]
    /// The audience of the newest slider, which the next is likely to share.
    private var newest: Audience?

    /// Subscribes `client`, and returns the topic unless it had subscribed to it already.
    mutating func add(_ pattern: NamePattern, for client: Client, roster: Roster) -> Topic? {
        let topic: Topic = self[pattern] ?? Topic(pattern)
        guard client.topics.insert(topic).inserted else { return nil }
        if client.topics.count == 1 { subscriberCount += 1 }
        if topic.subscribers.isEmpty {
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
            changeAudiences(matching: pattern, in: roster) { $0.filter { $0 !== topic } }
        }
    }

    /// Gives a new slider its audience, and returns the work that took.
    mutating func introduce(_ slider: Slider) -> Int {
        var topics: [Topic] = wildcards.values.filter { $0.pattern.matches(slider.name) }
        if let topic = names[slider.name] { topics.append(topic) }
        if topics != newest?.topics { newest = Audience(topics) }
        slider.audience = newest
        return wildcards.count
    }

    private subscript(pattern: NamePattern) -> Topic? {
        get { pattern.isPlainName ? names[pattern.text] : wildcards[pattern.text] }
        set {
            if pattern.isPlainName { names[pattern.text] = newValue } else { wildcards[pattern.text] = newValue }
        }
    }

    private func changeAudiences(matching pattern: NamePattern, in roster: Roster, _ change: ([Topic]) -> [Topic]) {
        var successors: [Audience?: Audience?] = [:]
        for slider in roster.ordered[roster.candidates(for: pattern)] where pattern.matches(slider.name) {
            if let successor = successors[slider.audience] {
                slider.audience = successor
            } else {
                let successor: Audience? = Audience(change(slider.audience?.topics ?? []))
                successors.updateValue(successor, forKey: slider.audience)
                slider.audience = successor
            }
        }
    }
}
