import SliderCore
import SliderSystem
import TestSupport
import Testing

extension Trials {
    @Suite struct QuickDisk {
        /// Its commit is over before another thread takes the loop, and comes between the reload's pieces.
        @Test(arguments: [800, 900, 1000]) func aReloadEndsWithNoRequestToWakeTheLoop(sliders: Int) throws {
            let disk = try FaultyDisk(pragmas: "PRAGMA synchronous = OFF")
            let daemon = try TestDaemon(on: disk)
            let rest = (1..<sliders).map { "[slider s\($0)]\n" }.joined()
            for reloads in 1...4 {
                try daemon.scratch.write("sliderd.conf", "[slider a]\nmax = \(reloads)\n" + rest)
                try daemon.process.signal(SIGHUP)
                try eventually("it is read") {
                    try daemon.logLines.count { $0.contains("read the configuration again") } == reloads
                }
            }
            #expect(try daemon.connect().ask("describe a").contains(" max=4 "))
        }
    }

    @Suite struct SlowDisk {
        private let disk: FaultyDisk
        private let daemon: TestDaemon
        private let writer: Peer
        private let other: Peer

        init() throws {
            disk = try FaultyDisk()
            daemon = try TestDaemon(on: disk)
            (writer, other) = (try daemon.connect(), try daemon.connect())
            try other.pipeline(["define saved max=1e6", "define dragged max=1e9"])
        }

        /// The sync does not end until the others have been served, so this needs no stopwatch.
        @Test func onlyTheWriterWaits() throws {
            try other.demand("subscribe")
            disk.begin(.stuckSync)
            try writer.send("set saved 1\nset saved 2")
            try eventually("the sync begins") { disk.wasHit }

            #expect(try other.line().hasPrefix("EVENT value saved 1 "))
            #expect(try other.line().hasPrefix("EVENT value saved 2 "))
            for request in ["get saved", "list", "status", "drag-begin dragged track=100", "drag-move dragged 50"] {
                try other.demand(request)
            }
            try daemon.run("ping")
            #expect(try !writer.descriptor.wait(for: POLLIN, until: .now))

            disk.mend()
            #expect(try writer.line().hasPrefix("OK saved 1 "))
            #expect(try writer.line().hasPrefix("OK saved 2 "))
        }

        @Test func aStopWaitsForTheDiskButEndsEditsAtOnce() throws {
            try other.demand("drag-begin dragged")
            try other.demand("subscribe dragged")
            disk.begin(.stuckSync)
            try writer.send("set saved 1")
            try eventually("the sync begins") { disk.wasHit }
            try other.demand("set dragged 5")

            try daemon.process.signal(SIGTERM)
            #expect(try other.line().contains(" reason=shutdown"))
            disk.mend()
            #expect(try writer.line().hasPrefix("OK saved 1 "))
            #expect(try daemon.process.wait().status == 0)
            try daemon.start()
            #expect(try daemon.connect().values() == ["saved": "1", "dragged": "5"])
        }

        @Test func repliesThatWaitForTheDiskTakeBoundedMemory() throws {
            disk.begin(.stuckSync)
            let sent = try Flood("step saved\nstep saved down\n").send(to: writer, until: daemon.waitUntilIdle)
            try other.demand("ping")
            #expect(try daemon.peakMemory < 64, "after \(sent) bytes")
        }

        @Test(.enabled(if: isSoak)) func othersAreServedAtFullSpeed() throws {
            try other.pipeline(["drag-begin dragged"])
            try other.demand("subscribe dragged")
            disk.begin(.slowSync)
            var waits: [Duration] = []
            for value in 1...15 {
                try writer.send("set saved \(value)")
                while try !writer.descriptor.wait(for: POLLIN, until: .now) {
                    let start = Instant.now
                    try other.demand(waits.count.isMultiple(of: 2) ? "step dragged" : "get saved")
                    waits.append(.now - start)
                    try other.demand("set dragged 0")
                }
                try check(writer.line().hasPrefix("OK"), "write \(value) failed")
            }
            waits.sort()
            let percentile = waits[waits.count * 99 / 100]
            #expect(percentile < .milliseconds(20))
            report(
                "200 ms syncs: \(waits.count) reads and drags, 99% within \(percentile.inMilliseconds), all \(waits[waits.count - 1].inMilliseconds)"
            )
        }
    }
}
