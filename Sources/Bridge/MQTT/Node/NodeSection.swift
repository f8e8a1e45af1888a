#if Bridge
import SliderCore
import SliderLink
import SliderProtocol
import SliderSections
import SliderSystem

/// `[mqtt]` at work: this machine's sliders on the broker, and the broker's commands to them.
final class NodeSection: RunningSection {
    /// With this many commands before the daemon, the rest wait with the broker.
    private static let mostUnanswered: Int = 256
    /// How many sliders are published before the other sections have their turn.
    private static let mostInOneTurn: Int = 256
    /// A stop gives up once nothing has gone out for this long.
    private static let longestStall: Duration = .seconds(2)

    let patience: Duration = .seconds(30)

    private let settings: MQTTSettings
    private let topics: NodeTopics
    /// Where Home Assistant says that it has started.
    private let birthTopics: [String]
    private let log: SectionLog
    private let broker: Broker
    /// Nil if no sliders are shared.
    private let daemon: DaemonLink?
    private let health: Health
    private let timer, stall: Timer
    private let absence, complaints: Outage
    private let made: MadeTopics
    private var publisher: NodePublisher
    private var membership: Int = 0
    private var unanswered: Int = 0 {
        didSet { broker.isListening = unanswered < Self.mostUnanswered }
    }
    /// Set once the last values are on their way.
    private var onFinish: (() -> Void)?
    private var isFinishing: Bool = false

    init(_ settings: MQTTSettings, _ services: Services) throws {
        (self.settings, topics, log) = (settings, NodeTopics(settings), services.log)
        birthTopics = Discovery(settings)?.statusTopics ?? []
        (timer, stall) = (Timer(on: services.agenda), Timer(on: services.agenda))
        publisher = NodePublisher(settings)
        made = MadeTopics(on: settings.broker, daemon: services.socket, record: services.record)
        let greeting: [Request] = [
            .restrict(settings.sliders, settings.access),
            .subscribe(settings.sliders, definitions: true, scenes: true, reports: true),
        ]
        daemon = settings.sliders.isEmpty ? nil : try services.link(greeting: greeting)
        health = Health(of: [], on: try daemon ?? services.link(greeting: []), log: log)
        (absence, complaints) = (health.outage(), Outage(log: log))
        broker = services.broker(settings)
        timer.onFire = { [weak self] in self?.publish() }
        daemon?.onNews = { [weak self] in self?.hear($0) }
        membership = broker.join(to: daemon == nil ? [] : topics.commandFilters + birthTopics) { [weak self] in
            self?.hear($0)
        }
    }

    deinit {
        // A clean goodbye keeps the broker from publishing the will.
        if daemon != nil, onFinish != nil { broker.publish(topics.status(isOnline: false), retained: true) }
        broker.isListening = true
        broker.leave(membership)
    }

    /// The last values go, and then `offline`, and the broker confirms that it has them.
    func finish(then done: @escaping () -> Void) {
        guard let daemon, broker.isConnected else { return done() }
        (onFinish, stall.onFire, stall.deadline) = (done, done, .now + Self.longestStall)
        daemon.catchUp { [weak self] in
            guard let self else { return }
            isFinishing = true
            publisher.disconnect(at: .now)
            timer.fireSoon()
        }
    }

    private func hear(_ news: DaemonNews) {
        guard let mirror = daemon?.mirror, !isFinishing else { return }
        noteProgress()
        switch news {
        case .ready:
            publisher.connect(
                sliders: mirror.sliders, failing: mirror.sliders.keys.filter(mirror.isFailing), scenes: mirror.scenes,
                made: made.all)
        case .lost:
            publisher.disconnect(at: .now)
        case .update(let update):
            publisher.apply(update, at: .now)
        case .event(let line):
            if case .sceneEvent(let event) = line.response { publisher.apply(event) }
            if case .reportEvent(let event) = line.response, let slider = mirror[event.report.name] {
                publisher.note(slider, isFailing: mirror.isFailing(slider.name))
            }
        }
        timer.fireSoon()
    }

    private func hear(_ news: Broker.News) {
        switch news {
        case .connected:
            absence.end()
            log(.info, "connected to the broker at \(settings.broker.address)")
            publisher.startAfresh(made: made.all)
        case .lost(let trouble):
            absence.renew("\(trouble); trying again")
            onFinish?()
        case .delivery(let delivery) where birthTopics.contains(delivery.topic):
            if !delivery.isRetained, (try? delivery.text) == "online" { publisher.startAfresh(made: made.all) }
        case .delivery(let delivery):
            if !isFinishing { RemoteCommand(delivery, among: topics).map(pass) }
        case .hasRoom:
            break
        }
        timer.fireSoon()
    }

    private func pass(_ command: RemoteCommand) {
        if let slider = command.slider { publisher.expectAnswer(about: slider) }
        do throws(Refusal) {
            guard let daemon, daemon.isReady else { throw Refusal(.invalid, "the daemon is away") }
            let request: Request = try command.request(on: command.slider.flatMap { daemon.mirror[$0]?.track })
            unanswered += 1
            daemon.ask(request) { [weak self] answer in
                self?.unanswered -= 1
                self?.finish(command, refusal: answer.refusal)
            }
        } catch {
            finish(command, refusal: error)
        }
    }

    private func finish(_ command: RemoteCommand, refusal: Refusal?) {
        if let refusal { complaints.note("refused a command on \(command.topic.cited): \(refusal)") }
        guard let slider = command.slider else { return }
        publisher.answer(about: slider)
        // Before the next command's effect, so that each of two followers hears its own value and then the other's.
        if broker.hasRoom { publishNext() }
        timer.fireSoon()
    }

    private func publish() {
        var isDone: Bool = false
        broker.batch {
            for _ in 0..<Self.mostInOneTurn where !isDone && broker.hasRoom { isDone = !publishNext() }
        }
        timer.deadline = broker.hasRoom ? publisher.deadline(at: .now) : nil
        if isDone, isFinishing, let done = onFinish.take() { broker.confirm { _ in done() } }
    }

    /// Returns false if there was nothing left to look at.
    @discardableResult
    private func publishNext() -> Bool {
        guard let messages = publisher.next(at: .now) else { return false }
        noteProgress()
        for message in messages { broker.publish(message, retained: true) }
        guard let forget = made.note(messages) else { return true }
        broker.confirm { if $0 { forget() } }
        return true
    }

    private func noteProgress() { if stall.deadline != nil { stall.deadline = .now + Self.longestStall } }
}
#endif
