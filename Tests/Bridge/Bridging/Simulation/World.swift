import SliderCore
import SliderDevices
import SliderEngine
import SliderLink
import SliderProtocol
import SliderRule
import SliderSections
import TestSupport

/// The real engine and the real wiring of the rule, with made-up devices and a clock that jumps from one event to the next.
final class World {
    private final class Clock { var now = Instant(nanoseconds: 1) }

    var random: SeededGenerator
    var complaints: [String] = []
    /// When a section last did anything but read.
    var latestActivity = Instant(nanoseconds: 0)
    let owners: SliderOwners
    let timers: Agenda
    /// The connections of what is no `SimulatedSection`.
    var otherTransports: [SimulatedTransport] = []
    /// The commits that have saved a move.
    private(set) var commitCount = 0
    private(set) var sections: [SimulatedSection] = []
    private(set) var engine: Engine?
    /// The longest that a line takes between the daemon and a section.
    var lineDelay: Duration = .zero

    /// What has happened, to explain a failure with.
    private(set) var story: [(time: Instant, what: () -> String)] = []
    private let clock = Clock()
    private var agenda: [(time: Instant, work: () -> Void)] = []
    private var disk: [String: SavedSlider] = [:]
    private var tokens = 0..<Int.max
    private var user: Client?

    init(seed: UInt64 = 0) {
        random = SeededGenerator(seed: seed)
        timers = Agenda { [clock] in clock.now }
        owners = SliderOwners(on: timers)
        startDaemon()
    }

    deinit { for transport in transports { transport.hangUp(at: now) } }

    var now: Instant { clock.now }
    private var transports: [SimulatedTransport] { sections.compactMap(\.transport) + otherTransports }

    @discardableResult
    func add(_ device: SimulatedDevice, _ policy: Policy, hasMet: Bool = true) -> SimulatedSection {
        sections.append(SimulatedSection(device, policy: policy, hasMet: hasMet, in: self))
        return sections[sections.count - 1]
    }

    func note(_ what: @autoclosure @escaping () -> String) { story.append((now, what)) }

    func after(_ delay: Duration, _ work: @escaping () -> Void) {
        agenda.insert((now + delay, work), at: agenda.firstIndex { $0.time > now + delay } ?? agenda.count)
    }

    func upTo(_ longest: Duration) -> Duration {
        .nanoseconds(Int64.random(in: 0...longest.inNanoseconds, using: &random))
    }
    func chance(_ likelihood: Double) -> Bool { Double.random(in: 0..<1, using: &random) < likelihood }
    func pick<Choice>(_ choices: Choice...) -> Choice { choices[Int.random(in: choices.indices, using: &random)] }
    func number(in range: ClosedRange<Int>) -> Int { Int.random(in: range, using: &random) }

    // MARK: The daemon

    func startDaemon() {
        guard engine == nil else { return }
        let engine = Engine(durability: .full, now: now)
        for saved in disk.values { (try? Track(saved.definition)).map { engine.restore(saved, track: $0) } }
        self.engine = engine
        user = connect()
    }

    func killDaemon(losingDatabase: Bool = false) {
        note("the daemon is killed")
        (engine, user) = (nil, nil)
        if losingDatabase { disk = [:] }
        for transport in transports { transport.hangUp(at: now) }
    }

    func connect() -> Client? { try? engine?.connect(token: tokens.removeFirst()) }

    /// Runs a request of the user's at once, and returns the reply.
    @discardableResult
    func ask(_ request: String) -> DaemonLine? {
        note(request)
        return user.flatMap { exchange(request + "\n", on: $0).last }
    }

    /// Gives the engine what a client has sent, and returns all that it has for that client.
    func exchange(_ text: String, on client: Client) -> [DaemonLine] {
        guard let engine else { return [] }
        if !text.isEmpty { client.receive(ArraySlice(text.utf8)) }
        while engine.hasWork(for: client) { engine.serve(client) }
        save()
        var bytes: [UInt8] = []
        while client.hasSendableOutput {
            client.send {
                bytes += $0
                return $0.count
            }
        }
        return bytes.split(separator: UInt8(ascii: "\n")).map(DaemonLine.init)
    }

    func state(of name: String = "s") -> SliderState? {
        (try? ask("get \(name)")?.result.get()).flatMap(SliderState.init)
    }
    func level(of name: String = "s") -> Level? { state(of: name)?.level }

    private func save() {
        engine?.hurryCommit()
        guard let changes = engine?.startCommit() else { return }
        for change in changes {
            switch change {
            case .defined(let saved), .moved(let saved): disk[saved.name] = saved
            case .removed(let name): disk[name] = nil
            default: break
            }
        }
        if changes.contains(where: { if case .moved = $0 { true } else { false } }) { commitCount += 1 }
        engine?.finishCommit(.saved, at: now)
    }

    // MARK: Time

    func run(for duration: Duration) throws {
        after(duration) {}
        let end = now + duration
        try run { $0 <= end }
    }

    /// Runs until nothing is due but a poll, which a rule that oscillates or wakes for nothing never reaches.
    func rest() throws {
        let limit = now + .seconds(600)
        let polls = sections.contains { $0.policy.poll != nil }
        latestActivity = now
        try run { next in
            guard next < limit else { throw TestFailure("there is no rest") }
            return !polls || !agenda.isEmpty || engine?.deadline != nil || next < latestActivity + .seconds(20)
        }
    }

    private func run(while goesOn: (Instant) throws -> Bool) throws {
        var turnsAtThisTime = 0
        while true {
            for transport in transports { transport.serve() }
            timers.fireDue()
            let deadlines =
                [agenda.first?.time, engine?.deadline, timers.deadline] + transports.map(\.deadline)
            guard let next = deadlines.compactMap(\.self).min(), try goesOn(next) else { return }
            turnsAtThisTime = next > now ? 0 : turnsAtThisTime + 1
            guard turnsAtThisTime < 1000 else { throw TestFailure("the loop spins") }
            clock.now = max(now, next)
            engine?.advance(to: now)
            save()
            if let first = agenda.first, first.time <= now { agenda.removeFirst().work() }
        }
    }
}
