#if Bridge
import SliderCore
import SliderLink
import SliderSections
import SliderSystem

/// The one connection to the broker that all sections share, made again whenever it is lost.
final class Broker {
    enum News {
        /// The subscriptions are on their way, and so are their retained messages.
        case connected
        /// It comes again for each try that fails.
        case lost(String)
        case delivery(Delivery)
        /// All that was published has gone out.
        case hasRoom
    }

    private enum State {
        case absent(String?)
        case opening
        case greeting(BrokerConnection, until: Instant)
        case ready(BrokerConnection, since: Instant)
    }

    /// How long a broker may take to accept a connection that is open.
    private static let patience: Duration = .seconds(10)
    /// How long a try may go unanswered before that is told, though it goes on.
    private static let silence: Duration = .seconds(3)
    private static let checkInterval: Duration = .seconds(BrokerConnection.keepAlive) / 3
    private static let firstPauses = BackOff(from: .milliseconds(100), to: .seconds(4))
    /// Only a connection that lasts this long makes the pauses short again, so that two rivals do not race.
    private static let steady: Duration = .seconds(10)
    /// A broker that floods gets this many packets read before the other sections have their turn.
    private static let mostPackets: Int = 64

    /// While this is false, deliveries wait with the broker.
    var isListening: Bool = true {
        didSet { if isListening != oldValue { rewatch() } }
    }

    private let settings: BrokerSettings
    private let identifier: String
    private let will: Message?
    private let loop: EventLoop
    private let log: SectionLog
    private let watch: Watch
    private let timer: Timer
    private var sections = TopicListeners<News>()
    private var state: State = .absent(nil)
    private var pauses: BackOff = firstPauses
    /// Oldest first. Each is told whether the broker has confirmed.
    private var receipts: ArraySlice<(Bool) -> Void> = []

    /// Under one `identifier`, a new connection ends the last. Its will could otherwise come after our `online`.
    init(_ settings: BrokerSettings, as identifier: String, will: Message?, _ services: Services) {
        (self.settings, self.identifier, self.will) = (settings, identifier, will)
        (loop, log) = (services.loop, services.log)
        (watch, timer) = (Watch(on: loop), Timer(on: loop.agenda))
        watch.onReady = { [weak self] in self?.exchange($0) }
        timer.onFire = { [weak self] in self?.timeOut() }
        timer.fireSoon()
    }

    deinit {
        watch.stop()
        accepted?.sayGoodbye()
    }

    var isConnected: Bool { accepted != nil }
    /// Whether a message would go out at once.
    var hasRoom: Bool { accepted.map { $0.failure == nil && !$0.hasUnsent } == true }

    private var accepted: BrokerConnection? { if case .ready(let connection, _) = state { connection } else { nil } }

    /// `hear` is told how things stand if that is known, and then all news, but only the deliveries for its `filters`.
    /// A filter is a topic, or ends in `#`. Returns a number to leave by.
    func join(to filters: [String], hear: @escaping (News) -> Void) -> Int {
        let number: Int = sections.add(filters, hear)
        if let accepted {
            for filter in filters { accepted.subscribe(to: filter) }
            rewatch()
            hear(.connected)
        } else if case .absent(let trouble?) = state {
            hear(.lost(trouble))
        }
        return number
    }

    /// What only it subscribed to is passed over until the next connection.
    func leave(_ number: Int) { sections.remove(number) }

    /// The message is dropped if there is no connection.
    func publish(_ message: Message, retained: Bool) {
        accepted?.publish(message, retained: retained)
        rewatch()
    }

    /// Sends all that `body` publishes together, so that the broker and its subscribers are not woken for each message.
    func batch(_ body: () -> Void) {
        accepted?.cork(true)
        body()
        accepted?.cork(false)
    }

    /// Tells whether the broker has all that has been published so far.
    func confirm(then finish: @escaping (Bool) -> Void) {
        guard let accepted else { return finish(false) }
        receipts.append(finish)
        accepted.askForReceipt()
        rewatch()
    }

    private var connection: BrokerConnection? {
        if case .greeting(let connection, _) = state { connection } else { accepted }
    }

    private func rewatch() {
        guard let connection else { return }
        guard connection.failure == nil else {
            watch.stop()
            return timer.fireSoon()
        }
        let input: Epoll.Events = isListening ? .readable : []
        watch.aim(at: connection.descriptor, for: connection.hasUnsent ? [input, .writable] : input)
    }

    private func timeOut() {
        switch state {
        case .absent: return open()
        case .opening: return tell(.lost(trouble("it does not answer")))
        case .greeting(let connection, let deadline) where connection.failure == nil && .now < deadline:
            timer.deadline = deadline
            tell(.lost(trouble("it does not answer")))
        case .greeting(let connection, _): connection.fail("it does not answer")
        case .ready(let connection, _):
            timer.deadline = .now + Self.checkInterval
            connection.checkIsAlive()
        }
        if let failure = connection?.failure { lose(failure) } else { rewatch() }
    }

    private func open() {
        do {
            let connection = try BrokerConnection(to: settings, as: identifier)
            (state, timer.deadline) = (.opening, .now + Self.silence)
            loop.offload { [will] in
                connection.open(will: will)
            } then: { [weak self] in
                guard let self else { return }
                state = .greeting(connection, until: .now + Self.patience)
                timer.deadline = .now + Self.silence
                rewatch()
            }
        } catch {
            lose(error.message)
        }
    }

    private func exchange(_ ready: Epoll.Events) {
        guard let connection else { return }
        for _ in 0..<Self.mostPackets where isListening && connection.failure == nil {
            let events: [BrokerConnection.Event] = connection.read()
            if events.isEmpty { break }
            for event in events { hear(event, on: connection) }
        }
        if connection.failure == nil, connection.hasUnsent { connection.flush() }
        // In the middle of a TLS handshake, libmosquitto takes a reset for a reason to try again.
        if !isConnected, !ready.isDisjoint(with: .hungUp) { connection.fail(BrokerFault.hangUp) }
        if let failure = connection.failure { return lose(failure) }
        rewatch()
        if ready.contains(.writable), hasRoom { tell(.hasRoom) }
    }

    private func hear(_ event: BrokerConnection.Event, on connection: BrokerConnection) {
        switch event {
        case .accepted:
            (state, timer.deadline) = (.ready(connection, since: .now), .now + Self.checkInterval)
            for filter in sections.filters { connection.subscribe(to: filter) }
            tell(.connected)
        case .delivery(let delivery):
            for hear in sections.listeners(to: delivery.topic) { hear(.delivery(delivery)) }
        case .subscriptionDenied:
            log(
                .warning, "the broker denies a subscription; allow \(sections.filters.prefix(8).joined(separator: " "))"
            )
        case .receipt:
            receipts.popFirst()?(true)
        }
    }

    private func lose(_ cause: String) {
        let message: String = trouble(cause)
        if case .ready(_, let since) = state, since + Self.steady <= .now { pauses = Self.firstPauses }
        watch.stop()
        (state, timer.deadline) = (.absent(message), .now + pauses.next())
        tell(.lost(message))
        while let finish = receipts.popFirst() { finish(false) }
    }

    private func trouble(_ cause: String) -> String {
        var (lead, advice): (String, String) = ("cannot connect to", "")
        if case .ready(_, let since) = state {
            lead = "lost"
            if .now < since + Self.steady, will != nil, cause == BrokerFault.hangUp {
                advice = " (if that keeps happening, another bridge has the same node)"
            }
        } else if cause == BrokerFault.hangUp {
            advice = " (it may \(settings.usesTLS ? "have no" : "want") TLS on this port)"
        }
        return "\(lead) the broker at \(settings.address): \(cause)\(advice)"
    }

    private func tell(_ news: News) { for hear in sections.everyone { hear(news) } }
}

extension Services {
    /// The connection that the sections share, which is the node's. One that is only for a try has no part in that.
    func broker(_ settings: MQTTSettings, isTrial: Bool = false) -> Broker {
        let topics = NodeTopics(settings)
        let will: Message? = settings.sliders.isEmpty || isTrial ? nil : topics.status(isOnline: false)
        // Some brokers refuse a client with no name, and need take no more than 23 letters and digits.
        let stranger: String = "sliderd" + String(UInt64.random(in: 0 ... .max), radix: 16)
        return shared {
            Broker(settings.broker, as: will?.topic.replacing("/", with: ":") ?? stranger, will: will, self)
        }
    }
}
#endif
