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

    @Test func aReloadGoesOnInPiecesWithRequestsBetween() throws {
        let rig = try Rig.withSlider { $0.workInTurn = 1 }
        try rig.configure(["x": "", "y": ""], settling: false)
        while rig.engine.status.sliders < 2 { rig.engine.advance(to: rig.now) }
        #expect(rig.engine.status.sliders == 2 && rig.engine.isReconfiguring)
        try rig.play("! wait 1ms\nw< EVENT value x 0\nw< EVENT value y 0")
    }
}
