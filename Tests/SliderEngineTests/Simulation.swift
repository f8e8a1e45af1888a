import SliderCore
import SliderEngine
import SliderProtocol
import TestSupport

/// Random clients, stalls, disconnects, failed saves and crashes against one engine, all from one seed.
struct Simulation {
    private struct Actor {
        var mirror = Mirror()
        var pattern: NamePattern?
        var unanswered: [String] = []
    }

    private static let sliders = ["a.1", "a.2", "b.1", "b.2"]
    private static let actors = ["p", "q", "r", "s", "t"]
    /// Subscribed to everything and never slow, so that it knows the truth.
    private static let witness = "witness"
    private static let fader = "fader"

    private(set) var acknowledgements = 0
    private(set) var catchUps = 0

    private var random: SeededGenerator
    private let rig: Rig
    private var actors: [String: Actor] = [:]
    /// For each slider, every level that a crash could rightly have left, and from which change on; nil is no slider.
    private var lasting: [String: [(sequence: Int, level: Level?)]] = [:]

    init(seed: UInt64) {
        random = SeededGenerator(seed: seed)
        var limits = Limits()
        (limits.waitingBytes, limits.scarceWaitingBytes, limits.sharedWaitingBytes) = (2000, 1500, 6000)
        (limits.catchUpBytes, limits.motions) = (100, 3)
        limits.workInTurn = seed.isMultiple(of: 2) ? 3 * limits.workOfRequest : 1
        rig = Rig(limits: limits)
        rig.isDiskSlow = true
    }

    mutating func run(steps: Int) throws {
        try startWitness()
        for count in 1...steps {
            try step()
            try read(Self.witness)
            if count.isMultiple(of: 400) { try checkMirrorsConverge() }
        }
        try finish()
    }

    private mutating func step() throws {
        let name = pick(Self.actors)
        switch Int.random(in: 0..<1000, using: &random) {
        case ..<280: try send(request(), from: name)
        case ..<300: try sendBurst()
        case ..<640: rig.serve(name)
        // The first actors read far less than they are sent.
        case ..<800: try read(name, atMost: Int.random(in: 1...(name < "r" ? 150 : 5000), using: &random))
        case ..<860: rig.advance(by: .milliseconds(pick([1, 20, 100, 500, 31_000])))
        case ..<920: rig.startCommit()
        case ..<985: rig.finishCommit(.saved)
        case ..<993: rig.finishCommit(pick([.failed(reason: "full"), .lost(reason: "deleted")]))
        case ..<999:
            rig.close(name)
            actors[name] = nil
        default:
            guard Int.random(in: 0..<3, using: &random) == 0 else { return }
            try rig.crash()
            try startWitness()
        }
    }

    private mutating func request() -> String {
        let (slider, number) = (pick(Self.sliders), Int.random(in: -20...120, using: &random))
        let force = pick(["", "", " force=true"])
        return pick([
            "set \(slider) \(number).5\(force)", "set \(slider) \(number)%\(force)", "set \(slider) 7-",
            "set \(slider) \(number) over=300ms\(force)", "step \(slider) \(number / 9)",
            "mute \(slider) toggle\(force)",
            "drag-begin \(slider) track=90 thumb=7 detach=\(pick([true, false]))\(force)",
            "drag-move \(slider) \(number)",
            "hold-begin \(slider) \(pick(["up", "down"])) timeout=2s", "drag-end \(slider)\(force)",
            "drag-cancel \(slider)\(force)", "hello client=\(pick(["x", "y"]))",
            "define \(slider) min=\(pick([-7, 0, 3])) max=\(pick([50, 101])) step=\(pick(["0", "0.3", "4"]))",
            "define \(slider) scale=\(pick(["linear", "log", "power:2"]))",
            pick(["remove \(slider)", "list", "sync", "get \(slider)", "nonsense"]),
        ])
    }

    private mutating func send(_ request: String, from name: String) throws {
        var lines = [request]
        if actors[name] == nil {
            let pattern = name == Self.witness ? "*" : pick(["*", "*", "a.*", "*.1", "b.2"])
            actors[name] = Actor(pattern: try NamePattern(parsing: pattern))
            lines.insert("subscribe \(pattern) \(pattern)* definitions=true", at: 0)
        }
        actors[name]?.unanswered += lines
        rig.engine.receive(ArraySlice(lines.map { $0 + "\n" }.joined().utf8), from: try rig.client(name))
    }

    /// From a client that has not subscribed, since only those gather their events.
    private mutating func sendBurst() throws {
        let requests = Array(repeating: "step \(pick(Self.sliders)) \(pick([-1, 1]))", count: 3) + [request()]
        actors[Self.fader] = actors[Self.fader] ?? Actor()
        for request in requests { try send(request, from: Self.fader) }
        while rig.serve(Self.fader) { try read(Self.witness) }
        try read(Self.fader)
    }

    private mutating func startWitness() throws {
        actors = [:]
        lasting = Dictionary(uniqueKeysWithValues: Self.sliders.map { ($0, [(0, rig.disk[$0]?.level)]) })
        try send("ping", from: Self.witness)
        while rig.serve(Self.witness) { try read(Self.witness) }
        try checkDiskIsCurrent()
    }

    private mutating func read(_ name: String, atMost limit: Int = .max) throws {
        rig.deliver(to: name, atMost: limit)
        while let line = rig.takeLine(for: name) {
            switch Response(line: ArraySlice(line.utf8)) {
            case .event(let event):
                try actors[name]?.mirror.apply(event)
                if case .value(_, .catchUp, _) = event { catchUps += 1 }
                if name == Self.witness { witness(event) }
            case .ok(let fields): try acknowledge(answered(name), fields)
            case .refused: _ = try answered(name)
            case .row: break
            case .unknown: throw TestFailure("a broken line: \(line)")
            }
        }
    }

    private mutating func answered(_ name: String) throws -> String {
        guard let request = actors[name]?.unanswered.first else { throw TestFailure("a reply too many") }
        actors[name]?.unanswered.removeFirst()
        return request
    }

    private mutating func witness(_ event: Event) {
        let state = actors[Self.witness]?.mirror.states[event.name]
        switch event {
        case .defined: break
        case .removed(let name, let sequence, _): lasting[name]?.append((sequence, nil))
        case .value(let state, _, _):
            if !state.isEditing { lasting[state.name]?.append((state.sequence, state.lasting)) }
        case .editingChanged(let name, let isEditing, _, let sequence, _, _):
            if !isEditing { lasting[name]?.append((sequence, state?.lasting)) }
        }
    }

    /// The disk must hold what was acknowledged or something later, so that a crash at this moment would lose nothing.
    private mutating func acknowledge(_ request: String, _ fields: Fields) throws {
        guard ["set", "step", "mute", "define", "drag-end", "drag-cancel"].contains(where: request.hasPrefix),
            let state = SliderState(fields), !state.isEditing, let history = lasting[state.name]
        else { return }
        let since = history[(history.lastIndex { $0.sequence <= state.sequence } ?? 0)...]
        guard since.contains(where: { $0.level == rig.disk[state.name]?.level }) else {
            throw TestFailure("`\(request)` was acknowledged as \(state), but is not on disk")
        }
        acknowledgements += 1
    }

    /// Lets everyone be served and read, with the clock barely moving, until nothing more happens.
    private mutating func checkMirrorsConverge() throws {
        var isBusy = true
        while isBusy {
            rig.advance(by: .milliseconds(1))
            try read(Self.witness)
            rig.startCommit()
            isBusy = rig.finishCommit(.saved)
            for name in actors.keys.sorted() {
                if try rig.serve(name) || rig.client(name).hasSendableOutput { isBusy = true }
                try read(Self.witness)
                try read(name)
            }
        }
        let truth = actors[Self.witness]?.mirror ?? Mirror()
        for (name, actor) in actors {
            guard actor.unanswered.isEmpty else { throw TestFailure("\(name) lacks a reply") }
            guard let pattern = actor.pattern else { continue }
            let patterns = try [pattern, NamePattern(parsing: pattern.text + "*")]
            for slider in Self.sliders where patterns.contains(where: { $0.matches(slider) }) {
                var (seen, wanted) = (actor.mirror.states[slider], truth.states[slider])
                // A catch-up or a snapshot shows a later number than the last value event did.
                seen?.sequence = 0
                wanted?.sequence = 0
                guard seen == wanted, actor.mirror.definitions[slider] == truth.definitions[slider] else {
                    throw TestFailure("\(name) sees \(seen as Any), not \(wanted as Any)")
                }
            }
        }
    }

    private mutating func finish() throws {
        try checkMirrorsConverge()
        for slider in Self.sliders { try send("drag-end \(slider) force=true", from: Self.witness) }
        try checkMirrorsConverge()
        rig.advance(by: .seconds(60))
        try checkMirrorsConverge()
        try checkDiskIsCurrent()
        // Abandoned patterns are tidied away one a turn, and each actor has two.
        for _ in 0..<2 * Self.actors.count { rig.advance(by: .zero) }
        guard rig.engine.deadline == nil else { throw TestFailure("an idle engine has a deadline") }
    }

    private func checkDiskIsCurrent() throws {
        let truth = actors[Self.witness]?.mirror ?? Mirror()
        guard rig.disk.mapValues(\.level) == truth.states.mapValues(\.lasting),
            rig.disk.mapValues(\.definition) == truth.definitions
        else { throw TestFailure("the disk has \(rig.disk), and the engine \(truth.states)") }
    }

    private mutating func pick<Choice>(_ choices: [Choice]) -> Choice {
        choices[Int.random(in: choices.indices, using: &random)]
    }
}

extension SliderState {
    fileprivate var lasting: Level { Level(value: target ?? value, restore: restore) }
}
