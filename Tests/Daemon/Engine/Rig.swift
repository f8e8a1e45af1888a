import SliderCore
import SliderEngine
import SliderProtocol
import TestSupport

/// The engine with a clock that is moved by hand, and a dictionary for a disk.
///
/// Transcripts can say `! wait 30s`, `! crash`, `! shutdown`, `! saved NAME VALUE|nothing`, `! commits N`,
/// `! deadline DURATION|never`, and `! slow disk`, after which each commit waits for `! commit`, `! fail` or `! lose`.
/// A client can `close`, `finish` sending, `stall`, `resume`, be `silent`, `finished` or `dropped`. The one called
/// `reader` comes through the read-only socket.
final class Rig: Stage {
    var engine: Engine
    private(set) var now = Instant(nanoseconds: 1)
    private(set) var disk: [String: SavedSlider] = [:]
    private(set) var savedScenes: [String: [String: KeptLevel]] = [:]
    private(set) var savedSettings: [String: SceneSettings] = [:]
    private(set) var savedEntries: [Int: HistoryEntry] = [:]
    private(set) var clients: [String: Client] = [:]
    var isDiskSlow = false
    /// The programs behind the clients that are yet to connect.
    var programs: [String: String] = [:]
    /// What the calendar says at the zero of the clock, in milliseconds.
    var epoch: Int64 = 1_772_400_605_120

    private let durability: Durability
    private var underWay: [Change]?
    private var tokens = 0..<Int.max
    private var isDiskLost = false
    private var stalled: Set<String> = []
    private var received: [String: LineFramer] = [:]

    init(durability: Durability = .full, limits: Limits = Limits()) {
        self.durability = durability
        engine = Engine(durability: durability, limits: limits, now: now)
    }

    func client(_ name: String) throws -> Client {
        let client =
            try clients[name]
            ?? engine.connect(
                token: tokens.removeFirst(), peer: Credentials(user: 1000, program: programs[name]),
                isReadOnly: name == "reader")
        clients[name] = client
        return client
    }

    func send(_ line: String, from name: String) throws {
        try client(name).receive(ArraySlice((line + "\n").utf8))
        settle()
    }

    /// Runs all that can run without the clock moving.
    func settle() {
        var isBusy = true
        while isBusy {
            isBusy = false
            for name in clients.keys.sorted() where serve(name) { isBusy = true }
            while engine.deadline == now, underWay == nil {
                advance(by: .zero)
                startCommit()
            }
            startCommit()
            if !isDiskSlow, finishCommit(.saved) { isBusy = true }
            for name in clients.keys.sorted() where !stalled.contains(name) && deliver(to: name) { isBusy = true }
        }
    }

    @discardableResult
    func serve(_ name: String, sharedBy count: Int = 1) -> Bool {
        guard let client = clients[name], engine.hasWork(for: client) else { return false }
        engine.serve(client, sharedBy: count)
        return true
    }

    @discardableResult
    func deliver(to name: String, atMost limit: Int = .max) -> Bool {
        guard let client = clients[name], client.hasSendableOutput else { return false }
        var bytes: [UInt8] = []
        client.send {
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
        try checkInvariants()
        for name in clients.keys { try act("silent", client: name) }
    }

    func startCommit() { underWay = underWay ?? engine.startCommit() }

    @discardableResult
    func finishCommit(_ outcome: SaveOutcome) -> Bool {
        guard let changes = underWay.take() else { return false }
        if case .lost = outcome { isDiskLost = true }
        if outcome == .saved { store(changes) }
        // As the store does, it says that the database is lost until a commit has replaced it.
        engine.finishCommit(isDiskLost ? .lost(reason: "deleted") : outcome, at: now)
        return true
    }

    func advance(by duration: Duration) {
        now = now + duration
        repeat {
            engine.advance(to: now, calendarTime: epoch + now.nanoseconds / 1_000_000)
        } while engine.isBusy
        engine.endOverdueEdits()
    }

    func close(_ name: String) {
        guard let client = clients.removeValue(forKey: name) else { return }
        engine.disconnect(client)
        received[name] = nil
    }

    /// After `downtime`, the machine has been up for `uptime` if it has started again too.
    func crash(downtime: Duration = .zero, uptime: Duration? = nil) throws {
        now = now + downtime
        if let uptime {
            epoch += (now.nanoseconds - uptime.inNanoseconds) / 1_000_000
            now = Instant(nanoseconds: uptime.inNanoseconds)
        }
        (clients, received, stalled, underWay, isDiskLost) = ([:], [:], [], nil, false)
        engine = Engine(durability: durability, limits: engine.limits, now: now)
        for (_, saved) in disk.sorted(by: { $0.key < $1.key }) {
            engine.restore(saved, track: try Track(saved.definition))
        }
        for (name, levels) in savedScenes.sorted(by: { $0.key < $1.key }) {
            engine.restore(
                SavedScene(
                    name: name, levels: levels.sorted { $0.key < $1.key }.map(SceneLevel.init),
                    settings: savedSettings[name] ?? .init()))
        }
        for (_, entry) in savedEntries.sorted(by: { $0.key < $1.key }) { engine.restore(entry) }
        engine.finishRestoring(calendarTime: epoch + now.nanoseconds / 1_000_000)
    }

    func configure(_ sliders: [String: String], settling: Bool = true) throws {
        let file = try sliders.sorted(by: <).map { try ConfiguredSlider(name: $0, definition: Definition(parsing: $1)) }
        try engine.reconfigure(Reconfiguration(file))
        guard settling else { return }
        advance(by: .zero)
        settle()
    }

    func checkInvariants() throws {
        let broken = engine.brokenInvariants
        guard broken.isEmpty else { throw TestFailure("it no longer holds that \(broken)") }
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
        case "finish": try client(name).receiveEnd()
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
        if isDiskLost { (disk, savedScenes, savedEntries, isDiskLost) = ([:], [:], [:], false) }
        for change in changes {
            switch change {
            case .defined(let slider): disk[slider.name] = slider
            case .moved(let slider):
                disk[slider.name]?.level = slider.level
                disk[slider.name]?.fade = slider.fade
            case .fadeEnded(let name): disk[name]?.fade = nil
            case .removed(let name): disk[name] = nil
            case .sceneReplaced(let scene):
                savedScenes[scene.name] = Dictionary(uniqueKeysWithValues: scene.levels.map { ($0.name, $0.level) })
                savedSettings[scene.name] = scene.settings
            case .sceneAmended(let scene):
                for part in scene.levels { savedScenes[scene.name]?[part.name] = part.level }
                savedSettings[scene.name] = scene.settings
            case .sceneRemoved(let name): savedScenes[name] = nil
            case .entryWritten(let entry): savedEntries[entry.number] = entry
            case .entryDropped(let number): savedEntries[number] = nil
            case .historyCleared: savedEntries = [:]
            }
        }
    }
}

extension Rig {
    /// As `withSlider`, with these keys too and no subscriber.
    static func quiet(_ keys: String = "") throws -> Rig {
        let rig = try withSlider()
        try rig.play("w! close\na> define v \(keys)\na< OK v 20")
        return rig
    }

    /// With `v` from 0 to 100 by 1 at 20, saved in one commit, and the client `w` subscribed to everything.
    static func withSlider(durability: Durability = .full, _ change: (inout Limits) -> Void = { _ in }) throws -> Rig {
        var limits = Limits()
        // Saving the history would be one more deadline, which most tests are not about.
        limits.entries = 0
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
