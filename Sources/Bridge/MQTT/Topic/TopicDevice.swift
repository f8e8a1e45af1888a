#if Bridge
import SliderCore
import SliderDevices
import SliderJSON
import SliderRule
import SliderSections
import SliderSystem

/// A number on the broker, which is read from one topic and written to another.
final class TopicDevice: Device {
    private enum Knowledge {
        case connecting
        case absent(String)
        /// The next message is the read, or else a second's silence.
        case awaited
        case known(Reading?)
    }

    private static let silence: Duration = .seconds(1)

    var onEvent: () -> Void = {}

    private let settings: TopicSettings
    private let context: DeviceContext
    private let broker: Broker
    private let interpreter: Interpreter
    private let timer: Timer
    /// A state that has never had a number is a fault. After that, one without is only worth a line.
    private let misreadings, oddities: Outage
    private var memberships: [Int] = []
    private var isOffline: Bool = false
    /// Whether `online` has said anything on this connection, and on any.
    private var hasStatus: (now: Bool, ever: Bool) = (false, false)
    /// Where another machine describes its slider, until that is subscribed to.
    private var descriptionTopic: String?
    private var description: Delivery?
    /// The last that `state` has had on this connection.
    private var latest: Reading?
    private var reader: ((ReadResult) -> Void)?
    private var knowledge: Knowledge = .connecting {
        didSet { timer.deadline = if case .awaited = knowledge { .now + Self.silence } else { nil } }
    }

    init(_ settings: TopicSettings, in context: DeviceContext) {
        (self.settings, self.context, timer) = (settings, context, Timer(on: context.services.agenda))
        broker = context.services.broker(settings.mqtt, isTrial: context.isTrial)
        interpreter = Interpreter(settings.reader, context.services)
        misreadings = context.outage(ending: "the state has a number now")
        oddities = Outage(log: context.services.log, ending: "the state has a number now")
        timer.onFire = { [unowned self] in learn(meaningOfSilence) }
        descriptionTopic = settings.description
        // A mistyped topic cannot be told from a device that retains nothing, and has not spoken since the start.
        context.remark(settings.state.map { "nothing has come on \($0) yet; move the device by hand, or check state" })
        let topics: [String] = [settings.online, settings.state].compactMap(\.self)
        memberships = [broker.join(to: topics) { [weak self] in self?.hear($0) }]
    }

    deinit { for membership in memberships { broker.leave(membership) } }

    var latestText: String? { interpreter.latestText }

    func read(then finish: @escaping (ReadResult) -> Void) {
        switch knowledge {
        case .connecting, .awaited: reader = finish
        case .absent(let trouble): finish(.failure(Self.absence(trouble)))
        case .known(let reading): finish(.success(reading))
        }
    }

    /// It is done only once the broker has confirmed it.
    func write(_ instruction: Instruction, then finish: @escaping (Trouble?) -> Void) {
        guard let topic = settings.command else { preconditionFailure("a section without `command` only reads") }
        if case .absent(let trouble) = knowledge { return finish(Self.absence(trouble)) }
        followDescription()
        broker.publish(Message(topic: topic, payload: settings.format.text(for: instruction)), retained: false)
        if broker.isConnected { knowledge = awaitedState }
        broker.confirm { finish($0 ? nil : Self.absence("the broker did not confirm a write")) }
    }

    /// Another machine's step matters only once we write, since it may round that. A broker works in order, so the
    /// description comes before the write's answer.
    private func followDescription() {
        guard let topic = descriptionTopic.take() else { return }
        memberships.append(
            broker.join(to: [topic]) { [weak self] in
                if case .delivery(let delivery) = $0 { self?.description = delivery }
            })
    }

    /// The value from before is no answer. If a command was lost, that value must count as a change when it comes.
    private var meaningOfSilence: Knowledge {
        guard latest == nil else { return .known(nil) }
        if settings.isNode { return .absent("no machine has published this slider") }
        // A broker that has restarted knows nothing of a device until that connects again.
        return hasStatus.ever && !hasStatus.now ? .absent("the device is not back on the broker") : .known(nil)
    }

    private var awaitedState: Knowledge { settings.state == nil ? .known(nil) : .awaited }

    private func hear(_ news: Broker.News) {
        switch news {
        case .connected:
            (isOffline, hasStatus.now, latest) = (false, false, nil)
            askForState()
        case .lost(let trouble): learn(.absent(trouble))
        case .delivery(let delivery):
            if delivery.topic == settings.online { takeStatus(delivery) }
            if delivery.topic == settings.state { takeState(delivery) }
        case .hasRoom: break
        }
    }

    private func askForState() {
        if let question = settings.ask { broker.publish(question, retained: false) }
        learn(awaitedState)
    }

    private func takeStatus(_ delivery: Delivery) {
        var word: String = (try? delivery.text) ?? ""
        if case .string(let state) = delivery.json?["state"] { word = state }
        let wasOffline: Bool = isOffline || !settings.isNode && hasStatus.ever && !hasStatus.now && !delivery.isRetained
        hasStatus = (true, true)
        isOffline = word.lowercased() == "offline"
        if isOffline {
            // What a lamp said before it went is no guide to how it comes back.
            if !settings.isNode { latest = nil }
            learn(.absent(settings.isNode ? "the slider's owner is offline" : "the device is offline; check its power"))
        } else if wasOffline, settings.ask == nil, latest != nil || settings.isNode {
            learn(.known(latest))
        } else if wasOffline || settings.ask != nil && !delivery.isRetained && word.lowercased() == "online" {
            askForState()
        }
    }

    private func takeState(_ delivery: Delivery) {
        context.remark(nil)
        guard !delivery.payload.isEmpty else { return take(nil) }
        interpreter.interpret(delivery.payload) { [unowned self] outcome in
            if var reading = outcome.reading {
                if case .number(let step) = description?.json?["step"] {
                    reading.likelyStep = Number(rounding: step / 2) ?? 0
                }
                for outage in [misreadings, oddities] { outage.end() }
                return take(reading)
            }
            guard outcome != .otherSubject || !interpreter.hasSucceeded else { return }
            let isFault: Bool = !interpreter.hasSucceeded || delivery.payload.count > TextReader.sizeLimit
            (isFault ? misreadings : oddities).begin(
                "passing over a message on \(delivery.topic): \(interpreter.sample) \(outcome.reason)")
        }
    }

    private func take(_ reading: Reading?) {
        latest = reading
        if !isOffline, broker.isConnected { learn(.known(reading)) }
    }

    private func learn(_ news: Knowledge) {
        knowledge = news
        if let finish = reader.take() { read(then: finish) } else { onEvent() }
    }

    private static func absence(_ message: String) -> Trouble { Trouble(message, isAbsence: true, endsWithEvent: true) }
}

extension Delivery {
    fileprivate var json: JSONValue? { try? JSONValue(parsing: payload) }
}
#endif
