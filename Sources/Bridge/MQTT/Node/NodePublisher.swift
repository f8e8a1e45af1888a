import SliderCore
import SliderLink
import SliderProtocol

/// Decides what a node publishes, and when. It is handed the time, and does no I/O.
///
/// It notes only what is out of date, and words that when it is asked. So a slow broker costs no memory.
struct NodePublisher {
    private enum Subject: Hashable {
        /// A slider's state and value.
        case slider(String)
        /// What Home Assistant makes of a slider. It is refreshed as part of that.
        case entities(String)
        case scene(String)
        /// What an earlier connection made, and nothing stands for any more.
        case leftovers
        case status
    }

    private let settings: MQTTSettings
    private let topics: NodeTopics
    private let discovery: Discovery?
    private var pacer: Pacer
    private var sliders: [String: SliderDescription] = [:]
    /// Those that have a fault, and nothing that works.
    private var failing: Set<String> = []
    private var scenes: [String: SceneOutline] = [:]
    /// Whether the daemon is there, and has told of all that it has.
    private var isOnline: Bool
    /// What the broker has been given since the last fresh start.
    private var shown: [Subject: [Message]] = [:]
    /// The definition that each slider's entities in `shown` were worded for, since a move leaves those as they are.
    private var announced: [String: Definition] = [:]
    private var madeEarlier: [String] = []
    private var due = UniqueQueue<Subject>()
    /// How many of each slider's commands the daemon has yet to answer.
    private var unanswered: [String: Int] = [:]
    private var answers = UniqueQueue<String>()

    init(_ settings: MQTTSettings) {
        (self.settings, topics, discovery) = (settings, NodeTopics(settings), Discovery(settings))
        var pacing = Pacing(every: settings.every)
        pacing.pacesEverything = true
        pacer = Pacer(pacing)
        isOnline = settings.sliders.isEmpty
    }

    /// When `next` may have something to give.
    func deadline(at now: Instant) -> Instant? { due.isEmpty && answers.isEmpty ? pacer.deadline : now }

    /// Everything is to be published again. `made` are the topics that may be on the broker by our doing.
    mutating func startAfresh(made: [String]) {
        (shown, announced, due, madeEarlier) = ([:], [:], UniqueQueue(), made)
        if isOnline {
            for name in sliders.keys.sorted() { due.append(.slider(name)) }
            for name in scenes.keys.sorted() { due.append(.scene(name)) }
            due.append(.leftovers)
        }
        due.append(.status)
    }

    // MARK: The daemon's side

    /// The snapshot is whole.
    mutating func connect(
        sliders: [String: SliderDescription], failing: [String] = [], scenes: [String: SceneOutline], made: [String]
    ) {
        (self.sliders, self.failing, self.scenes, isOnline) = (sliders, Set(failing), scenes, true)
        startAfresh(made: made)
    }

    mutating func disconnect(at now: Instant) {
        note(pacer.flush(at: now))
        for name in unanswered.keys { answers.append(name) }
        (isOnline, unanswered) = (false, [:])
        due.append(.status)
    }

    mutating func apply(_ update: Update, at now: Instant) {
        guard isOnline else { return }
        let name: String = update.slider.name
        sliders[name] = if case .removed = update.event { nil } else { update.slider }
        if sliders[name] == nil { failing.remove(name) }
        // The answer will tell of it. A follower takes each message after its command for one.
        guard unanswered[name] == nil else { return }
        if case .value(_, .scene, _) = update.event { return due.append(.slider(name)) }
        note(pacer.accept(update, at: now))
    }

    mutating func apply(_ event: SceneEvent) {
        guard isOnline else { return }
        scenes[event.name] = event.outline
        due.append(.scene(event.name))
    }

    /// The reports on a slider have changed.
    mutating func note(_ slider: SliderDescription, isFailing: Bool) {
        guard isOnline,
            sliders[slider.name]?.state.fault != slider.state.fault || failing.contains(slider.name) != isFailing
        else { return }
        sliders[slider.name] = slider
        if isFailing { failing.insert(slider.name) } else { failing.remove(slider.name) }
        if unanswered[slider.name] == nil { due.append(.slider(slider.name)) }
    }

    /// A command has come. `answer` must follow, unless the daemon goes.
    mutating func expectAnswer(about name: String) { unanswered[name, default: 0] += 1 }

    /// The slider's value is to go at once, whether it has changed or not.
    mutating func answer(about name: String) {
        unanswered[name] = unanswered[name].flatMap { $0 > 1 ? $0 - 1 : nil }
        if isOnline, sliders[name] != nil || shown[.slider(name)] != nil { answers.append(name) }
    }

    // MARK: The broker's side

    /// The next few messages, all to be retained, which may be none; nil once nothing is out of date.
    mutating func next(at now: Instant) -> [Message]? {
        note(pacer.release(at: now))
        if let name = answers.popFirst() { return announce(name) + refresh(.slider(name), repeating: true) }
        switch due.popFirst() {
        case nil: return nil
        case .leftovers: return clearLeftovers()
        case .slider(let name): return announce(name) + refresh(.slider(name))
        case let subject?: return refresh(subject)
        }
    }

    private mutating func note(_ verdicts: [Pacer.Verdict]) {
        for case .deliver(let update) in verdicts { due.append(.slider(update.slider.name)) }
    }

    /// Home Assistant rejects a state outside the range that it knows, so this goes before the slider's own messages.
    private mutating func announce(_ name: String) -> [Message] {
        let definition: Definition? = sliders[name]?.definition
        return exchange(&announced[name], with: definition) == definition ? [] : refresh(.entities(name))
    }

    /// Clears what has gone, and gives what is new or, `repeating`, all that there is.
    private mutating func refresh(_ subject: Subject, repeating: Bool = false) -> [Message] {
        let present: [Message] = messages(about: subject)
        let former: [Message] = exchange(&shown[subject], with: present.isEmpty ? nil : present) ?? []
        let gone: [Message] = former.filter { old in !present.contains { $0.topic == old.topic } }
        return gone.map { Message(topic: $0.topic) } + present.filter { repeating || !former.contains($0) }
    }

    private mutating func clearLeftovers() -> [Message] {
        defer { madeEarlier = [] }
        guard isOnline else { return [] }
        let kept: [Message] = shown.values.joined() + messages(about: .status)
        return Set(madeEarlier).subtracting(kept.map(\.topic)).sorted().map { Message(topic: $0) }
    }

    private func state(of slider: SliderDescription) -> JSON {
        guard failing.contains(slider.name), case .object(let members) = JSON(slider) else { return JSON(slider) }
        return .object(members + [("failing", .flag(true))])
    }

    private func messages(about subject: Subject) -> [Message] {
        switch subject {
        case .slider(let name):
            guard let slider = sliders[name] else { return [] }
            return [
                Message(topic: topics[.state, name], payload: state(of: slider).text),
                Message(topic: topics[.value, name], payload: slider.state.value.description),
            ]
        case .entities(let name):
            return sliders[name].flatMap { discovery?.entities(for: $0) } ?? []
        case .scene(let name):
            guard let discovery, let scene = scenes[name], settings.access == .move else { return [] }
            return [discovery.entity(for: scene)]
        case .status: return settings.sliders.isEmpty ? [] : [topics.status(isOnline: isOnline)]
        case .leftovers: return []
        }
    }
}

/// A queue in which each element keeps its first place, however often it is added.
private struct UniqueQueue<Element: Hashable> {
    private var order: ArraySlice<Element> = []
    private var members: Set<Element> = []

    var isEmpty: Bool { order.isEmpty }

    mutating func append(_ element: Element) {
        if members.insert(element).inserted { order.append(element) }
    }

    mutating func popFirst() -> Element? { order.popFirst().flatMap { members.remove($0) } }
}
