import SliderCore
import SliderProtocol

/// Replies of many lines.
extension Engine {
    func list(_ patterns: [NamePattern], for client: Client) throws(Refusal) {
        guard patterns.count <= limits.patterns else {
            throw Refusal(.limit, "a request can have \(limits.patterns) patterns at most; use * to cover more names")
        }
        if !client.isDeaf { client.listing = .sliders(Walk(patterns)) }
    }

    func listTicks(of slider: Slider, for client: Client) throws(Refusal) {
        guard slider.track.tickPlaces <= Track.tickLimit else {
            throw Refusal(.limit, "\(slider.name.cited) has over \(Track.tickLimit) ticks; give it a larger increment")
        }
        if !client.isDeaf { client.listing = .ticks(of: slider.description, sent: 0) }
    }

    /// Renders as much of the client's listing as there is room and time for.
    mutating func continueListing(for client: Client) {
        let stop: Int = client.outbox.end + waitingLimit - client.outbox.replyBytes
        switch client.listing.take() {
        case .sliders(var walk):
            let hasEnded: Bool = proceed(&walk, for: client, until: stop) { slider in
                client.outbox.bytes.append(Row.slider(slider.description))
            }
            if !hasEnded { client.listing = .sliders(walk) }
        case .joining(let walk, var joined, let next):
            if let topic = subscriptions.add(walk.patterns[next], for: client, roster: roster) { joined.insert(topic) }
            workLeft -= roster.candidates(for: walk.patterns[next]).count
            let isLast: Bool = next + 1 == walk.patterns.count
            client.listing = isLast ? .snapshot(walk, joining: joined) : .joining(walk, joined: joined, next: next + 1)
        case .snapshot(var walk, let joining):
            let hasEnded: Bool = proceed(&walk, for: client, until: stop) { slider in
                if client.wantsDefinitions { client.outbox.bytes.append(Event.defined(slider.description)) }
                client.outbox.bytes.append(Event.value(slider.state, cause: .snapshot, by: nil))
            }
            if !hasEnded { client.listing = .snapshot(walk, joining: joining) }
        case .ticks(let slider, let sent):
            let ticks: [Tick] = slider.ticks
            workLeft -= slider.track.tickPlaces * limits.workOfItem
            for index in sent..<ticks.count {
                guard client.outbox.end < stop else {
                    client.listing = .ticks(of: slider, sent: index)
                    return
                }
                client.outbox.bytes.append(Row.tick(ticks[index]))
            }
            answer(client, .ticks(count: ticks.count, passed: ticks.count(where: \.isPassed)))
        case nil:
            break
        }
    }

    /// Returns whether the walk has ended, and with it the reply.
    private mutating func proceed(_ walk: inout Walk, for client: Client, until stop: Int, render: (Slider) -> Void)
        -> Bool
    {
        let (workOfMatching, workOfRow): (Int, Int) = (walk.patterns.count, limits.workOfItem)
        var work: Int = workLeft
        let hasEnded: Bool = walk.proceed(through: roster) { slider, isMatch in
            if isMatch { render(slider) }
            work -= workOfMatching + (isMatch ? workOfRow : 0)
            return work > 0 && client.outbox.end < stop
        }
        workLeft = work
        if hasEnded { answer(client, .count(walk.matchCount)) }
        return hasEnded
    }
}
