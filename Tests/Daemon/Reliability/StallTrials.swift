import SliderCore
import SliderSystem
import Synchronization
import TestSupport
import Testing

extension Trials {
    /// Heavy loads within the limits, beside a client that pings every 5 ms. Only the soak judges its waits.
    @Suite struct Stalls {
        private static let longestWait = Duration.milliseconds(50)

        private let daemon: TestDaemon
        private let peer: Peer

        init() throws {
            daemon = try TestDaemon.relaxed()
            peer = try daemon.connect()
        }

        @Test func manySubscribersLeaveAtOnce() throws {
            let names = (0..<256).map { "s\($0)" }
            try peer.pipeline(names.map { "define \($0)" })
            var crowd = try daemon.crowd(of: size(quick: 10, soak: 2000)) { client, _ in
                try client.demand("subscribe " + names.joined(separator: " "), "OK count=256")
            }
            try beside("\(crowd.count) subscribers to 256 names leave") {
                crowd = []
                try eventually("they are gone") { try peer.status("subscribers") == 0 }
            }
        }

        @Test func manyPatternsMeetManySliders() throws {
            let side = size(quick: 12, soak: 316)
            try peer.pipeline((0..<side * side).map { "define room\($0 / side)/lamp\($0 % side)" })
            let crowd = try daemon.crowd(of: side)
            try beside("\(side) clients subscribe to one */lampN each, of \(side * side) sliders") {
                for (number, client) in crowd.enumerated() { try client.send("subscribe */lamp\(number)") }
                for client in crowd { try check(client.skipReplies(1) == side, "a snapshot is wrong") }
            }
            for count in [32, 256] {
                // Each has other letters of every name, so all match everything.
                let patterns = (0..<count).map { number in
                    "*" + "rom/lamp".enumerated().filter { number >> $0.0 & 1 == 1 }.map { "\($0.1)*" }.joined()
                }
                try beside("one more with \(count) broad patterns comes and goes") {
                    do {
                        let greedy = try daemon.connect()
                        try greedy.send("subscribe " + patterns.joined(separator: " "))
                        try check(greedy.skipReplies(1) == side * side, "the snapshot is wrong")
                    }
                    try eventually("it is gone") { try peer.status("subscribers") == side }
                }
            }
            try peer.demand("set room0/lamp1 1")
            #expect(try crowd[1].line().hasPrefix("EVENT value room0/lamp1 1 "))
        }

        @Test(arguments: ["disconnect", "timeout"]) func manyDragsEndAtOnce(reason: String) throws {
            let count = size(quick: 50, soak: 100_000)
            try peer.pipeline((0..<count).map { "define s\($0)" })
            var holders = try daemon.crowd(of: 1)
            try holders[0].pipeline((0..<count).map { "drag-begin s\($0)" })
            let crowd = try daemon.crowd(of: size(quick: 2, soak: 100)) { client, _ in try client.demand("subscribe") }
            if reason == "timeout" {
                // They all run out while the daemon is stopped.
                try holders[0].pipeline((0..<count).map { "drag-begin s\($0) timeout=\(size(quick: 1, soak: 5))s" })
                try daemon.process.signal(SIGSTOP)
                sleep(UInt32(size(quick: 1, soak: 5)))
                try daemon.process.signal(SIGCONT)
            }
            try beside("\(count) drags end by \(reason), with \(crowd.count) subscribers") {
                if reason == "disconnect" { holders = [] }
                try eventually("the last ends") { try peer.ask("get s\(count - 1)").contains("editing=false") }
            }
            #expect(try !peer.exchange("list").contains { $0.contains("editing=true") })
            extendLifetime(holders)
        }

        @Test(arguments: [false, true]) func slidersComeAndGoBesideStalledSubscribers(thatFollowThem: Bool) throws {
            let busy = String(repeating: "b", count: 128)
            try peer.demand("define \(busy) max=1e6")
            let crowd = try daemon.crowd(of: size(quick: 3, soak: 1000)) { client, _ in
                try client.demand("subscribe \(busy)" + (thatFollowThem ? " s*" : ""))
            }
            // The removals have to be kept for this one.
            let concerned = try daemon.crowd(of: 1) { client, _ in try client.demand("subscribe") }
            defer { extendLifetime(concerned) }
            try peer.pipeline((1...8000).map { "set \(busy) \($0)" })
            let count = size(quick: 500, soak: 90_000)
            let subject = thatFollowThem ? "them" : "something else"
            try beside("\(count) defines and removes, with \(crowd.count) stalled subscribers to \(subject)") {
                try peer.pipeline((0..<count).flatMap { ["define s\($0)", "remove s\($0)"] })
            }
            var last = ""
            while !last.hasPrefix("EVENT value \(busy) 8000 ") { last = try crowd[0].line() }
            #expect(last.contains("cause=catch-up"))
        }

        @Test func aLargeConfigurationIsReadAgain() throws {
            let count = size(quick: 200, soak: 100_000)
            try daemon.scratch.write("sliderd.conf", (0..<count).map { "[slider s\($0)]\nmax = \($0 + 1)\n" }.joined())
            for (reloads, kind) in [(1, "new"), (2, "unchanged")] {
                try beside("SIGHUP with \(count) configured sliders, \(kind)") {
                    try daemon.process.signal(SIGHUP)
                    try eventually("it is read") {
                        try daemon.logLines.count { $0.contains("read the configuration again") } == reloads
                    }
                }
                #expect(try peer.status("sliders") == count)
            }
        }

        @Test func aWriteIsAnsweredBeforeTheLongJobsOfOthers() throws {
            try peer.pipeline((0..<size(quick: 500, soak: 20_000)).map { "define room/lamp\($0)" } + ["define v"])
            let crowd = try daemon.crowd(of: size(quick: 400, soak: 2000)) { client, _ in
                try client.demand("subscribe v")
            }
            let listers = try daemon.crowd(of: size(quick: 3, soak: 300))
            for lister in listers { try lister.send("list *q* *w* *z*\nlist *q* *w* *z*") }
            let start = Instant.now
            try peer.demand("set v 1")
            let wait = Instant.now - start
            report("a write to \(crowd.count) subscribers beside \(listers.count) listings took \(wait.inMilliseconds)")
            if isSoak { #expect(wait <= Self.longestWait * 2) }
            for client in crowd { try check(client.line().hasPrefix("EVENT value v 1 "), "one did not hear") }
        }

        @Test func aNewSliderMeetsManyPatterns() throws {
            let patterns = (1...256).map { "*l*x\($0)" }.joined(separator: " ")
            let crowd = try daemon.crowd(of: size(quick: 5, soak: 2000)) { client, _ in
                try client.demand("subscribe \(patterns)")
            }
            try beside("a define, with \(crowd.count) subscribers to 256 patterns") {
                try peer.demand("define living-room/lamp/x256")
            }
            for client in crowd { try check(client.line().hasPrefix("EVENT value living-room/"), "one did not hear") }
        }

        @Test func aLargeBackupIsMadeAndRestored() throws {
            let count = size(quick: 200, soak: 100_000)
            try peer.pipeline((0..<count).flatMap { ["define room/lamp\($0) max=100", "set room/lamp\($0) 40"] })
            var backup = ""
            try beside("an export of \(count) sliders") { backup = try daemon.sliderctl("export").output }
            let fresh = try TestDaemon()
            let file = try fresh.scratch.write("backup.txt", backup)
            try beside("their restore", on: fresh) {
                try check(fresh.sliderctl("batch", file).status == 0, "the restore failed")
            }
            #expect(try fresh.connect().ask("get room/lamp\(count - 1)").contains(" 40 "))
        }

        @Test func manyFadesRunBeforeManySubscribers() throws {
            let fades = size(quick: 20, soak: 1024)
            try peer.pipeline((0..<fades).map { "define s\($0) step=0" })
            let crowd = try daemon.crowd(of: size(quick: 5, soak: 1000)) { client, _ in try client.demand("subscribe") }
            try beside("\(fades) fades and \(crowd.count) subscribers") {
                try peer.pipeline((0..<fades).map { "set s\($0) 1 over=\(size(quick: 200, soak: 3000))ms" })
                try eventually("the last ends") { try peer.ask("get s\(fades - 1)").hasPrefix("OK s\(fades - 1) 1 ") }
            }
            #expect(try peer.values().values.allSatisfy { $0 == "1" })
        }

        @Test(arguments: [1, 8]) func theLargestTransactionSceneAndHistory(clients: Int) throws {
            let count = size(quick: 50, soak: 10_000)
            let writers = try daemon.crowd(of: clients) { client, number in
                try client.pipeline(
                    (0..<count).map { "define c\(number)/s\($0)" } + ["scene-save dark\(number) c\(number)/*"])
            }
            let crowd = try daemon.crowd(of: size(quick: 2, soak: 100)) { client, _ in
                try client.demand("subscribe c0/*")
            }
            for (number, client) in writers.enumerated() {
                try client.pipeline(["begin"] + (0..<count).map { "set c\(number)/s\($0) 1" })
            }
            // Each client puts its number in the place of #. One's entries can crowd another's out of the history.
            let loads = [
                ("commit", "OK changed=\(count) "), ("scene-save bright# c#/*", "OK count=\(count)"),
                ("scene-show bright#", "OK count=\(count)"), ("scene-recall dark#", "OK changed=\(count) "),
                ("history limit=10000", "OK count="), ("undo", clients == 1 ? "OK changed=\(count) " : "OK"),
                ("sync", "OK"),
            ]
            for (request, reply) in loads {
                try beside("\(clients) x `\(request)`, with \(count) sliders each and \(crowd.count) subscribers") {
                    for (number, client) in writers.enumerated() {
                        try client.send(request.replacing("#", with: "\(number)"))
                    }
                    for client in writers {
                        try check(client.closingLine().hasPrefix(reply), "`\(request)` did not get `\(reply)`")
                    }
                }
            }
        }

        @Test(arguments: [1, 8]) func aFullMasterMoves(clients: Int) throws {
            let count = size(quick: 50, soak: 1024)
            try peer.pipeline(["define main"] + (0..<count).map { "define s\($0) default=1 master=main" })
            let crowd = try daemon.crowd(of: size(quick: 2, soak: 100)) { client, _ in try client.demand("subscribe") }
            let movers = try daemon.crowd(of: clients)
            try beside("\(clients) x a master's move, with \(count) members and \(crowd.count) subscribers") {
                for mover in movers { try mover.send("step main") }
                for mover in movers { try check(mover.line().hasPrefix("OK main"), "the master did not move") }
            }
            #expect(try peer.ask("get s0").contains(" output=0.0\(clients)"))
        }

        @Test func manyPatternsMeetALongHistoryAndALargeScene() throws {
            let daemon = try TestDaemon(configuration: "[daemon]\nhistory = 100000\ndurability = relaxed")
            let names = (0..<size(quick: 50, soak: 9999)).map { "room/lamp\($0)" }
            let peer = try daemon.connect()
            try peer.pipeline((names + ["mine"]).map { "define \($0)" } + ["scene-save all", "set mine 1"])
            for _ in 1...10 { try peer.pipeline(names.map { "mute \($0) toggle" }) }
            let client = try daemon.connect()
            try client.demand("restrict mine " + (1...255).map { "*l*x\($0)" }.joined(separator: " "))
            for (request, changed) in [("undo", 1), ("scene-recall all", 0)] {
                try beside("`\(request)` with 256 patterns and \(names.count) sliders", on: daemon) {
                    try client.demand(request, "OK changed=\(changed) ")
                }
            }
        }

        /// Runs `load`, and whatever it leaves the daemon to do, beside the client that pings.
        private func beside(_ what: String, on other: TestDaemon? = nil, _ load: () throws -> Void) throws {
            let daemon = other ?? daemon
            let bystander = try daemon.connect()
            try daemon.waitUntilIdle()
            let isOver = Atomic(false)
            let longest = Mutex(Duration.zero)
            let pinging = Background {
                repeat {
                    let start = Instant.now
                    try bystander.demand("ping")
                    longest.withLock { $0 = max($0, .now - start) }
                    usleep(5000)
                } while !isOver.load(ordering: .relaxed)
            }
            do {
                defer { isOver.store(true, ordering: .relaxed) }
                try load()
                try daemon.waitUntilIdle()
            }
            try pinging.wait()
            let wait = longest.withLock { $0 }
            report("\(what): a ping waited \(wait.inMilliseconds) at most")
            if isSoak { #expect(wait <= Self.longestWait, "\(what)") }
        }
    }
}
