import SliderCore
import SliderEngine
import SliderProtocol

/// Each line is a request, except that `!` and a byte switch clients, move the clock, end a commit or hang up.
func fuzz(_ input: Bytes) {
    var session = Session()
    let lines = input.split(separator: .newline)
    for (linesLeft, line) in zip(lines.indices.reversed(), lines) {
        if line.count == 2, line.first == UInt8(ascii: "!"), let action = line.last {
            session.act(action)
        } else {
            session.send(line)
        }
        // They cost more than a request does. Counting from the end, each line added or dropped checks other steps.
        guard linesLeft.isMultiple(of: 8) else { continue }
        precondition(session.engine.brokenInvariants.isEmpty, "\(session.engine.brokenInvariants)")
    }
    session.engine.shutDown()
    for index in session.clients.indices { session.hangUp(index) }
    precondition(session.engine.status.connections == 0 && session.engine.status.subscribers == 0)
}

private struct Session: ~Copyable {
    var engine: Engine
    var clients: [Client?] = [nil, nil, nil]
    private var current = 0
    private var now = Instant(nanoseconds: 1)
    private var isCommitting = false

    init() {
        var limits = Limits()
        (limits.sliders, limits.motions, limits.patterns, limits.missedRemovals) = (6, 2, 4, 2)
        (limits.waitingBytes, limits.catchUpBytes) = (300, 100)
        (limits.scenes, limits.levelsInAllScenes, limits.queuedWrites) = (2, 5, 4)
        (limits.entries, limits.entriesOfSlider) = (6, 3)
        engine = Engine(durability: .full, limits: limits, now: now)
    }

    mutating func act(_ action: UInt8) {
        switch Unicode.Scalar(action) {
        case "0"..."9":
            now = now + .milliseconds(1 << (3 * Int(action - UInt8(ascii: "0"))))
            engine.advance(to: now)
            engine.endOverdueEdits()
        case "+": endCommit(.saved)
        case "-": endCommit(.failed(reason: "full"))
        case "*": endCommit(.lost(reason: "deleted"))
        case ".": hangUp(current)
        default: current = Int(action) % clients.count
        }
    }

    /// Only the sender reads, so the others fall behind.
    mutating func send(_ line: Bytes) {
        guard let client = clients[current] ?? (try? engine.connect(token: current)) else { return }
        clients[current] = client
        if client.isInputOpen { client.receive(line + [.newline]) }
        // A few turns at most: ten thousand ticks at 300 bytes a turn would only slow the search.
        for _ in 0..<4 where engine.hasWork(for: client) || client.hasSendableOutput {
            engine.serve(client)
            client.send { bytes in
                for line in Array(bytes).split(separator: .newline) { Self.check(line) }
                return bytes.count
            }
        }
        if client.isFinished { hangUp(current) }
        if !isCommitting, let changes = engine.startCommit() {
            isCommitting = true
            changes.forEach(Self.check)
        }
    }

    mutating func hangUp(_ index: Int) {
        if let client = clients[index].take() { engine.disconnect(client) }
    }

    private mutating func endCommit(_ outcome: SaveOutcome) {
        if isCommitting { engine.finishCommit(outcome, at: now) }
        isCommitting = false
    }

    private static func check(_ line: Bytes) {
        let text = String(validating: line, as: UTF8.self)
        precondition(text?.unicodeScalars.contains(where: \.isControl) == false, "a line is not clean text")
        precondition(Response(line: line) != .unknown, "a client cannot read a line")
    }

    private static func check(_ change: Change) {
        guard case .defined(let slider) = change else { return }
        precondition((try? Definition(parsing: slider.definition.text)) == slider.definition, "it would not load")
    }
}
