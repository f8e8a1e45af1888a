import SliderCore
import SliderProtocol

/// Telling subscribers of changes.
extension Engine {
    mutating func announceValue(of slider: Slider, cause: ChangeCause, by clientName: String?) {
        announce(about: slider, joinsBurst: true) { .value($0.state, cause: cause, by: clientName) }
    }

    /// Gives a change its number, and publishes it.
    @inline(__always)
    mutating func announce(about slider: Slider, joinsBurst: Bool = false, _ event: (Slider) -> Event) {
        if burst.slider != nil, !joinsBurst || burst.slider !== slider { deliverBurst() }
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

    mutating func deliverBurst() {
        guard let slider = burst.slider.take() else { return }
        burst.number += 1
        var isMissed: Bool = false
        for topic in slider.audience.topics {
            workLeft -= topic.subscribers.count * (1 + burst.lines.count / limits.bytesInUnitOfWork)
            for client in topic.subscribers where client.lastBurst != burst.number {
                guard client.hears(slider, through: topic), burst.kind != .defined || client.wantsDefinitions else {
                    continue
                }
                client.lastBurst = burst.number
                if appendBurst(to: client) { continue }
                postponeBurst(about: slider, for: client)
                isMissed = true
            }
        }
        burst.lines.removeAll()
        if isMissed { journal.note(slider) }
    }

    private mutating func publish(_ event: Event, about slider: Slider) {
        if burst.slider == nil { (burst.slider, burst.firstSequence, burst.kind) = (slider, sequence, event.kind) }
        burst.lines.append(event)
        // A requester that is subscribed must have its events before its reply.
        let mayGather: Bool = burst.kind == .value && requester?.topics.isEmpty == true
        if !mayGather || burst.lines.count >= limits.burstBytes { deliverBurst() }
    }

    /// Returns false if the client is too slow for it.
    private mutating func appendBurst(to client: Client) -> Bool {
        guard !client.isBehind else { return false }
        // What a request causes counts among its replies, and too many of those pause the client instead.
        if client !== requester {
            guard client.outbox.eventBytes < waitingLimit else { return false }
            waitingBytes += burst.lines.count
            markReady(client)
        }
        client.outbox.bytes.append(burst.lines)
        return true
    }

    private mutating func postponeBurst(about slider: Slider, for client: Client) {
        if !client.isBehind {
            client.backlog = Backlog(firstMissed: burst.firstSequence)
            journal.add(reader: client)
        }
        if burst.kind == .editingChanged { client.backlog?.noteEditingChange(of: slider) }
        guard burst.kind == .removed else { return }
        client.backlog?.noteRemoval()
        guard let count = client.backlog?.removalCount, count > limits.missedRemovals else { return }
        client.isDropped = true
        markReady(client)
    }
}
