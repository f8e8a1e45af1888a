import SliderEngine
import TestSupport
import Testing

struct FairnessTests {
    @Test func onceMemoryIsSpentOnlyLargeRequestsAreRefused() throws {
        let rig = try Rig.withSlider { ($0.sharedWaitingBytes, $0.clientBytes, $0.allowance) = (1, 1, 200) }
        try rig.play(
            """
            a> subscribe a b c d e
            a< ERR limit memory
            a> list v
            a< SLIDER v 20
            a< OK count=1
            a> begin
            a< OK
            a> step v
            a< OK queued=1
            a> step v
            a< ERR limit memory
            a> commit
            a< ERR aborted
            """)
        for name in ["a", "w"] { rig.close(name) }
        #expect(rig.engine.clientMemory == 0)
    }

    @Test func aSharedTurnLeavesListingsAndCommitsForAWholeOne() throws {
        let rig = try Rig.quiet()
        try rig.client("b").receive(ArraySlice("begin\nstep v\ncommit\n".utf8))
        rig.serve("b", sharedBy: 2)
        rig.deliver(to: "b")
        #expect(rig.takeLines(for: "b") == ["OK", "OK queued=1"])
        try rig.play("! wait 1ms\nb< CHANGED v 21\nb< OK changed=1")
    }

    @Test func aCommitWithTooManyEventsEndsInACatchUp() throws {
        try Rig.withSlider { ($0.deliveriesInTurn, $0.burstBytes) = (1, 1) }.play(
            """
            a> define x
            a< OK x 0
            w< EVENT value x 0
            a> begin
            a< OK
            a> set x 1
            a< OK queued=1
            a> set v 1
            a< OK queued=2
            a> commit
            a< CHANGED v 1
            a< CHANGED x 1
            a< OK changed=2
            w< EVENT value v 1 cause=set
            w< EVENT value x 1 cause=catch-up
            """)
    }

    @Test(arguments: ["disconnect", "timeout"]) func manyDragsEndInPieces(reason: String) throws {
        let rig = try Rig.withSlider { $0.workInTurn = 1 }
        for request in ["define x", "drag-begin x timeout=2s", "drag-begin v timeout=1s"] {
            try rig.send(request, from: "a")
        }
        _ = ["a", "w"].map(rig.takeLines)
        func news() -> [String] {
            rig.deliver(to: "w")
            return rig.takeLines(for: "w").map {
                $0.split(separator: " ").filter { !$0.hasPrefix("seq=") }.joined(separator: " ")
            }
        }
        if reason == "timeout" { rig.advance(by: .seconds(3)) } else { try rig.client("a").receiveEnd() }
        rig.serve("a")
        #expect(news() == ["EVENT editing-changed v false value=20 reason=\(reason)"])
        #expect(try !rig.client("a").isFinished)
        rig.settle()
        #expect(news() == ["EVENT editing-changed x false value=0 reason=\(reason)"])
    }

    @Test func quitIsAnsweredAfterTheLastOfManyDragsHasEnded() throws {
        let rig = try Rig.withSlider { $0.workInTurn = 1 }
        for request in ["define x", "define y", "drag-begin y", "drag-begin v", "drag-begin x"] {
            try rig.send(request, from: "w")
        }
        _ = rig.takeLines(for: "w")
        try rig.play(
            """
            w> quit
            w< EVENT editing-changed v false reason=disconnect
            w< EVENT editing-changed x false reason=disconnect
            w< EVENT editing-changed y false reason=disconnect
            w< OK
            w! finished true
            """)
    }

    @Test func whenRemovalsTakeTooMuchOnlyThoseWithTheMostAreDropped() throws {
        let rig = try Rig.withSlider { ($0.waitingBytes, $0.missedRemovalBytes) = (1, 4000) }
        try rig.play("s> subscribe x1 x2\ns< OK count=0\ns! stall\nw! stall")
        for number in 1...20 { for verb in ["define", "remove"] { try rig.send("\(verb) x\(number)", from: "a") } }
        _ = rig.takeLines(for: "a")
        try rig.play(
            """
            w! dropped true
            w! close
            s! dropped false
            s! resume
            s< EVENT value x1 0
            s< EVENT removed x1
            s< EVENT removed x2
            """)
    }

    @Test(arguments: [false, true]) func aNewSlidersAudienceIsFoundInPieces(byReload: Bool) throws {
        let rig = try Rig.withSlider { $0.workInTurn = 1 }
        for (name, pattern) in [("late", "y"), ("gone", "x"), ("stays", "x*"), ("other", "z")] {
            try rig.send("subscribe \(pattern)", from: name)
        }
        if byReload {
            try rig.configure(["x": ""], settling: false)
        } else {
            try rig.client("a").receive(ArraySlice("define x\n".utf8))
        }
        // Two passes find that the file has let go of nothing. Then each turn looks at one subscriber of the five.
        for _ in 0..<(byReload ? 6 : 4) {
            if byReload { rig.engine.advance(to: rig.now) } else { rig.serve("a") }
        }
        #expect(rig.engine.status.sliders == 1)
        for (name, request) in [("late", "subscribe x"), ("gone", "unsubscribe x")] {
            try rig.client(name).receive(ArraySlice("\(request)\n".utf8))
            while rig.serve(name) {}
        }
        rig.settle()
        let hearers = rig.clients.keys.filter { rig.takeLines(for: $0).contains { $0.hasPrefix("EVENT value x 0 ") } }
        #expect(hearers.sorted() == ["late", "stays", "w"])
        try rig.checkInvariants()
    }

    @Test func aReloadGoesOnInPiecesWithRequestsBetween() throws {
        let rig = try Rig.withSlider { $0.workInTurn = 1 }
        try rig.configure(["x": "", "y": ""], settling: false)
        while rig.engine.status.sliders < 2 { rig.engine.advance(to: rig.now) }
        #expect(rig.engine.status.sliders == 2 && rig.engine.isReconfiguring)
        try rig.play("! wait 1ms\nw< EVENT value x 0\nw< EVENT value y 0")
    }
}
