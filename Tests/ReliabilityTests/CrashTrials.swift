import SliderSystem
import TestSupport
import Testing

/// A client that counts one slider upwards, with some writes always in flight.
private final class Counter {
    let name: String
    private let peer: Peer
    private(set) var acknowledged: Int
    private(set) var sent: Int

    init(name: String, from value: Int, inFlight: Int, on daemon: TestDaemon) throws {
        self.name = name
        peer = try daemon.connect()
        (acknowledged, sent) = (value, value)
        for _ in 0..<inFlight { try send() }
    }

    func send() throws {
        sent += 1
        try peer.send("set \(name) \(sent)")
    }

    /// False once the daemon has gone.
    func receive() throws -> Bool {
        guard let reply = try peer.lineOrEnd() else { return false }
        acknowledged += 1
        try check(reply.hasPrefix("OK \(name) \(acknowledged) "), "write \(acknowledged) got `\(reply)`")
        return true
    }
}

extension Trials {
    @Suite struct Crashes {
        @Test func killingLosesNothingAcknowledged() throws {
            var random = SeededGenerator(seed: seed)
            let daemon = try TestDaemon()
            // The long labels put each writer's slider on a page of its own, so that commits and checkpoints are large.
            let names = (0..<8).map { "writer\($0)" }
            let padding = String(repeating: "x", count: 200)
            try daemon.connect().pipeline(names.map { "define \($0) max=1e9 step=1 label=\(padding) unit=\(padding)" })

            let kills = size(quick: 20, soak: 1000)
            var values = try daemon.connect().values()
            var writes = 0
            for _ in 0..<kills {
                let counters = try names.map { name in
                    let value = try #require(values[name].flatMap { Int($0) })
                    return try Counter(
                        name: name, from: value, inFlight: .random(in: 1...4, using: &random), on: daemon)
                }
                for _ in 0..<Int.random(in: 0...400, using: &random) {
                    let counter = counters[.random(in: counters.indices, using: &random)]
                    try check(counter.receive(), "the daemon died by itself")
                    try counter.send()
                    writes += 1
                }
                usleep(.random(in: 0...500, using: &random))
                try daemon.stop(SIGKILL)
                for counter in counters { while try counter.receive() { writes += 1 } }

                try daemon.start()
                values = try daemon.connect().values()
                for counter in counters {
                    let found = values[counter.name].flatMap { Int($0) } ?? -1
                    let possible = counter.acknowledged...counter.sent
                    try check(possible.contains(found), "\(counter.name) is \(found), not in \(possible)")
                }
                try daemon.checkIntegrity()
            }
            report("\(kills) kills, \(writes) acknowledged writes, none lost")
        }

        @Test func aCrashUndoesADragAndFinishesAFade() throws {
            let daemon = try TestDaemon()
            let peer = try daemon.connect()
            try peer.pipeline([
                "define dragged default=0.25", "drag-begin dragged", "set dragged 1",
                "define fading", "set fading 1 over=1h",
                "define stopped", "set stopped 1 over=1h", "set stopped 0.5", "sync",
            ])
            try daemon.restart(SIGKILL)
            withExtendedLifetime(peer) {}
            #expect(try daemon.connect().values() == ["dragged": "0.25", "fading": "1", "stopped": "0.5"])
            #expect(try daemon.connect().ask("get dragged").contains("editing=false"))
        }

        @Test func relaxedWritesReachTheDiskUnasked() throws {
            let daemon = try TestDaemon.relaxed()
            try daemon.run("define a", "set a 0.5")
            try eventually("the write is saved") {
                try SQLiteShell.run(daemon.database, "SELECT value FROM sliders") == ["0.5"]
            }
            try daemon.run("set a 1", "sync")
            try daemon.restart(SIGKILL)
            #expect(try daemon.connect().values() == ["a": "1"])
        }
    }
}
