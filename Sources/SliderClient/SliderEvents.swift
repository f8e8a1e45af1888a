import SliderCore
import SliderLink
import SliderProtocol

/// The sliders that match some patterns, as they are and then as they change, through restarts of the daemon.
///
/// Each iteration has a connection of its own, from its first step until the loop is left. It ends when its task
/// is cancelled, and throws only for a request that can never succeed, such as one with a faulty pattern.
public struct SliderEvents: AsyncSequence, Sendable {
    /// One pass over the events.
    public struct AsyncIterator: AsyncIteratorProtocol {
        fileprivate let subscription: Subscription

        /// The next event, or nil once the task is cancelled.
        public mutating func next(isolation actor: isolated (any Actor)?) async throws(SliderError) -> SliderEvent? {
            try await subscription.next()
        }
    }

    fileprivate let endpoint: Endpoint
    fileprivate let patterns: [String]
    fileprivate let bufferLimit: Int

    /// Starts a pass, which subscribes when it is first asked for an event.
    public func makeAsyncIterator() -> AsyncIterator { AsyncIterator(subscription: Subscription(to: self)) }
}

extension Sliders {
    /// The events of the sliders that match any of the patterns, those defined later too.
    ///
    /// A consumer that falls more than `bufferLimit` events behind skips them, and gets what makes each slider
    /// current, with the cause `catchUp`. One that wants only the newest values passes 1.
    public func events(_ patterns: [String] = ["*"], bufferLimit: Int = 1024) -> SliderEvents {
        SliderEvents(endpoint: endpoint, patterns: patterns, bufferLimit: bufferLimit)
    }
}

/// Reads only when it is asked for an event, so there is no task to leak and nothing to do while nobody asks.
private actor Subscription {
    private enum State {
        case disconnected
        case connected(LineConnection, Poller)
        case ended
    }

    private let events: SliderEvents
    private var mirror: SliderMirror
    private var state: State = .disconnected
    private var replies: Int = 0
    /// Nil before the first try, which does not wait.
    private var backOff: BackOff?

    init(to events: SliderEvents) {
        self.events = events
        mirror = SliderMirror(bufferLimit: events.bufferLimit)
    }

    func next() async throws(SliderError) -> SliderEvent? {
        while true {
            if Task.isCancelled { state = .ended }
            if case .connected(let connection, _) = state { try receive(from: connection) }
            if case .ended = state { return nil }
            if let event = mirror.next() { return event }
            if case .connected(let connection, let poller) = state {
                await poller.wait(for: connection.interest)
            } else if (try? await Task.sleep(for: backOff?.next() ?? .zero)) != nil {
                try connect()
            }
        }
    }

    private func connect() throws(SliderError) {
        backOff = backOff ?? .reconnecting
        replies = 0
        mirror.connecting()
        do throws(SliderError) {
            // A request for each pattern, since they might not all fit on one line.
            let lines: [String] = try checked(events.patterns).map { pattern throws(SliderError) in
                try checking(Request.subscribe([pattern], definitions: true).line)
            }
            let (connection, poller): (LineConnection, Poller) = try events.endpoint.connect()
            for line in lines { connection.queue(line: line.utf8) }
            state = .connected(connection, poller)
        } catch {
            try fail(error, forGood: error.kind == .refused)
        }
    }

    private func receive(from connection: LineConnection) throws(SliderError) {
        do {
            try connection.receiveAvailable { response throws(SliderError) in
                switch response {
                case .event(let event): mirror.receive(event)
                case .refused(let refusal): throw SliderError(refusal)
                case .ok: countReply()
                case .row, .unknown: break
                }
            }
        } catch {
            // A refusal before any reply is that of a daemon with too many connections, which may pass.
            try fail(error, forGood: error.kind == .refused && replies > 0)
        }
    }

    private func countReply() {
        replies += 1
        guard replies == 1 + events.patterns.count else { return }
        mirror.connected()
        backOff = .reconnecting
    }

    private func fail(_ error: SliderError, forGood: Bool) throws(SliderError) {
        state = forGood ? .ended : .disconnected
        if forGood { throw error }
        mirror.disconnected(error)
    }
}
