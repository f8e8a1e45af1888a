import SliderCore
import SliderEngine
import SliderProtocol
import TestSupport

/// The engine with a clock that is moved by hand, and a dictionary for a disk.
///
/// Transcripts can say `! wait 30s`, `! crash`, `! shutdown`, `! saved NAME VALUE|nothing`, `! commits N`,
/// `! deadline DURATION|never`, and `! slow disk`, after which each commit waits for `! commit`, `! fail` or `! lose`.
/// A client can `close`, `finish` sending, `stall`, `resume`, be `silent`, `finished` or `dropped`.
final class Rig: Stage {
    var engine: Engine
    private(set) var now = Instant(nanoseconds: 1)
    private(set) var disk: [String: SavedSlider] = [:]
    private(set) var clients: [String: Client] = [:]
    var isDiskSlow = false

    private let durability: Durability
    private var underWay: [Change]?
    private var isDiskLost = false
    private var stalled: Set<String> = []
    private var received: [String: LineFramer] = [:]

    init(durability: Durability = .full, limits: Limits = Limits()) {
        self.durability = durability
        engine = Engine(durability: durability, limits: limits, now: now)
    }

    func client(_ name: String) throws -> Client {
        let client = try clients[name] ?? engine.connect(token: clients.count)
        clients[name] = client
        return client
    }

    func send(_ line: String, from name: String) throws {
        engine.receive(ArraySlice((line + "\n").utf8), from: try client(name))
        settle()
    }

    /// Runs all that can run without the clock moving.
    func settle() {
        var isBusy = true
        while isBusy {
            isBusy = false
            for name in clients.keys.sorted() where serve(name) { isBusy = true }
            while engine.deadline == now, underWay == nil {
                engine.advance(to: now)
                startCommit()
            }
            startCommit()
            if !isDiskSlow, finishCommit(.saved) { isBusy = true }
            for name in clients.keys.sorted() where !stalled.contains(name) && deliver(to: name) { isBusy = true }
        }
    }

    @discardableResult
    func serve(_ name: String) -> Bool {
        guard let client = clients[name], engine.hasWork(for: client) else { return false }
        engine.serve(client)
        return true
    }

    @discardableResult
    func deliver(to name: String, atMost limit: Int = .max) -> Bool {
        guard let client = clients[name], client.hasSendableOutput else { return false }
        var bytes: [UInt8] = []
        engine.send(to: client) {
            bytes = Array($0.prefix(limit))
            return bytes.count
        }
        received[name, default: LineFramer()].append(bytes)
        return true
    }

    func takeLine(for name: String) -> String? { received[name]?.next().map { String(decoding: $0, as: UTF8.self) } }

    func takeLines(for name: String) -> [String] { Array(AnyIterator { self.takeLine(for: name) }) }

    func nextLine(for name: String) throws -> String {
        guard let line = takeLine(for: name) else { throw TestFailure("nothing came") }
        return line
    }

    func checkAllIsRead() throws {
        for name in clients.keys { try act("silent", client: name) }
    }

    func startCommit() { underWay = underWay ?? engine.startCommit() }

    @discardableResult
    func finishCommit(_ outcome: SaveOutcome) -> Bool {
        guard let changes = underWay.take() else { return false }
        if case .lost = outcome { isDiskLost = true }
        if outcome == .saved { store(changes) }
        // As the store does, it says that the database is lost until a commit has replaced it.
        engine.finishCommit(isDiskLost ? .lost(reason: "deleted") : outcome)
        return true
    }

    func advance(by duration: Duration) {
        now = now + duration
        engine.advance(to: now)
    }

    func close(_ name: String) {
        guard let client = clients.removeValue(forKey: name) else { return }
        engine.disconnect(client)
        received[name] = nil
    }

    func crash() throws {
        (clients, received, stalled, underWay, isDiskLost) = ([:], [:], [], nil, false)
        engine = Engine(durability: durability, limits: engine.limits, now: now)
        for saved in disk.values { engine.restore(saved, track: try Track(saved.definition)) }
    }

    func configure(_ sliders: KeyValuePairs<String, String>) throws {
        let definitions = try sliders.map { (name: $0.key, definition: try Definition(parsing: $0.value)) }
        try engine.configure(definitions.map { ($0.name, $0.definition, try Track($0.definition)) })
        settle()
    }

    func act(_ action: String, client name: String) throws {
        func check(_ found: String?, is wanted: String) throws {
            guard found == wanted else { throw TestFailure("found \(found ?? "nil")") }
        }
        let words = action.split(separator: " ").map(String.init)
        switch words[0] {
        case "wait": advance(by: try Duration(parsing: words[1]))
        case "crash": try crash()
        case "shutdown": engine.shutDown()
        case "slow": isDiskSlow = true
        case "commit": try check("\(finishCommit(.saved))", is: "true")
        case "fail": try check("\(finishCommit(.failed(reason: "disk full")))", is: "true")
        case "lose": try check("\(finishCommit(.lost(reason: "deleted")))", is: "true")
        case "saved": try check(disk[words[1]]?.level.value.description ?? "nothing", is: words[2])
        case "commits": try check("\(engine.status.commits)", is: words[1])
        case "deadline": try check(engine.deadline.map { ($0 - now).spelling } ?? "never", is: words[1])
        case "close": close(name)
        case "finish": engine.receiveEnd(from: try client(name))
        case "stall": stalled.insert(name)
        case "resume": stalled.remove(name)
        case "silent": try check(takeLine(for: name) ?? "", is: "")
        case "finished": try check("\(client(name).isFinished)", is: words[1])
        case "dropped": try check("\(client(name).isDropped)", is: words[1])
        default: throw TestFailure("no such action")
        }
        settle()
    }

    private func store(_ changes: [Change]) {
        if isDiskLost { (disk, isDiskLost) = ([:], false) }
        for change in changes {
            switch change {
            case .defined(let slider): disk[slider.name] = slider
            case .moved(let slider): disk[slider.name]?.level = slider.level
            case .removed(let name): disk[name] = nil
            }
        }
    }
}

extension Rig {
    /// With `v` from 0 to 100 by 1 at 20, saved in one commit, and the client `w` subscribed to everything.
    static func withSlider(durability: Durability = .full, _ change: (inout Limits) -> Void = { _ in }) throws -> Rig {
        var limits = Limits()
        change(&limits)
        let rig = Rig(durability: durability, limits: limits)
        try rig.play(
            """
            w> define v max=100 step=1 default=20
            w< OK v 20
            w> sync
            w< OK
            w> subscribe
            w< EVENT value v 20 cause=snapshot
            w< OK count=1
            """)
        return rig
    }
}
