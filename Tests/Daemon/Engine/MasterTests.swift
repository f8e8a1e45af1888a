import SliderEngine
import TestSupport
import Testing

struct MasterTests {
    /// `top` is over `sub` and `z`, and `sub` is over `a`. All go from 0 to 100, and `w` hears of them.
    private func desk(_ change: (inout Limits) -> Void = { _ in }) throws -> Rig {
        var limits = Limits()
        change(&limits)
        let rig = Rig(limits: limits)
        for keys in [
            "top default=100", "sub default=100 master=top", "z default=50 master=top", "a default=80 master=sub",
        ] {
            try rig.send("define \(keys) max=100 step=1", from: "w")
        }
        try rig.send("subscribe", from: "w")
        _ = rig.takeLines(for: "w")
        return rig
    }

    @Test func aMoveReachesEachSliderBelowAndOnlyTheMasterIsRecorded() throws {
        try desk().play(
            """
            ! commits 4
            c> hello client=desk
            c< OK sliderd
            c> set top 50
            c< OK top 50
            w< EVENT value top 50 cause=set by=desk
            w< EVENT value sub 100 output=50 cause=master by=desk
            w< EVENT value a 80 output=40 cause=master by=desk
            w< EVENT value z 50 output=25 cause=master by=desk
            ! commits 5
            c> history
            c< ENTRY top from=100 to=50
            c< OK count=1
            # The output of z stays, since a half rounds up.
            c> set top 49
            c< OK top 49
            w< EVENT value top 49
            w< EVENT value sub 100 output=49
            w< EVENT value a 80 output=39
            """)
    }

    @Test func aCommitGivesEachOneEventWithItsFinalOutput() throws {
        let rig = try desk()
        for line in ["begin", "set a 40", "set top 50", "set z 50", "commit"] { try rig.send(line, from: "c") }
        #expect(rig.takeLines(for: "c").last == "OK changed=2 skipped=0")
        try rig.play(
            """
            w< EVENT value top 50 cause=set
            w< EVENT value sub 100 output=50 cause=master
            w< EVENT value a 40 output=20 cause=set
            w< EVENT value z 50 output=25 cause=master
            w> set z 50 since=3
            w< OK z 50
            w> set a 40 since=4
            w< ERR stale
            """)
    }

    @Test func membersAreCarriedUntilTheDragEndsOrTheyMoveThemselves() throws {
        try desk().play(
            """
            c> hello client=desk
            c< OK sliderd
            c> drag-begin top
            c< OK top 100
            w< EVENT editing-changed top true
            c> set top 50
            c< OK top 50
            w< EVENT value top 50 carried=
            w< EVENT value sub 100 output=50 carried=true
            w< EVENT value a 80 output=40 carried=true
            w< EVENT value z 50 output=25 carried=true
            c> set z 60
            c< OK z 60 output=30 carried=
            w< EVENT value z 60 output=30 carried=
            c> drag-end top
            c< OK top 50
            w< EVENT editing-changed top false
            w< EVENT value sub 100 output=50 carried= cause=master by=desk
            w< EVENT value a 80 output=40 carried= cause=master by=desk
            """)
    }

    @Test func aMastersFadeCarriesAMemberThatFadesItself() throws {
        let rig = try desk()
        rig.close("w")
        try rig.play(
            """
            c> set z 100 over=10s
            c< OK z 50 target=100
            c> set top 0 over=10s
            c< OK top 100 target=0
            ! wait 4s
            c> get z
            c< OK z 70 target=100 output=42
            ! wait 6s
            c> get z
            c< OK z 100 target= output=0
            """)
    }

    @Test func anOutputIsWantedUnderTheTransactionsMasterAndKeepsAMuting() throws {
        let rig = try desk()
        rig.close("w")
        for line in ["begin", "set top 50", "set a 20 output=true", "commit"] { try rig.send(line, from: "c") }
        #expect(rig.takeLines(for: "c").contains { $0.hasPrefix("CHANGED a 40 ") })
        try rig.play(
            """
            c> set a 5+ output=true
            c< ERR invalid
            c> set top 5+ output=true
            c< OK top 55
            c> mute a
            c< OK a 0 restore=40
            c> set a 0 output=true
            c< OK a 0 restore=40 clamped=
            c> set top 0
            c< OK top 0
            c> set a 9 output=true
            c< OK a 0 restore=40 clamped=true
            """)
    }

    @Test func chainsCrowdsAndThumbsAreRefused() throws {
        let rig = Rig()
        try rig.send("define m0", from: "c")
        for level in 1...8 { try rig.send("define m\(level) master=m\(level - 1)", from: "c") }
        for number in 9...1024 { try rig.send("define n\(number) master=m0", from: "c") }
        #expect(rig.takeLines(for: "c").allSatisfy { $0.hasPrefix("OK") })
        try rig.play(
            """
            c> define x master=m1
            c< ERR invalid 1024
            c> define n9 master=m8
            c< ERR invalid chain
            c> define m1 master=n9
            c< ERR invalid chain
            c> define n9 master=m7
            c< OK n9 0
            c> define m2 master=m2
            c< ERR invalid itself
            c> define high
            c< OK high 0
            c> define n10 below=high
            c< ERR invalid thumb
            c> define low below=m0
            c< ERR invalid thumb
            c> define low below=high
            c< OK low 0
            c> define high master=n10
            c< ERR invalid thumb
            c> define x master=low
            c< ERR invalid thumb
            """)
    }

    @Test func aRestrictedClientSeesTheOutputAndNotTheMaster() throws {
        let rig = try desk()
        rig.close("w")
        try rig.play(
            """
            r> restrict z
            r< OK
            r> subscribe definitions=true
            r< EVENT defined z 50 output=50 master= given=max,step,default
            r< EVENT value z 50
            r< OK count=1
            c> define z label=Z
            c< OK z 50
            r< EVENT defined z 50 master= label=Z
            r> define z master=
            r< ERR denied
            r> define z master=sub
            r< ERR denied
            """)
    }

    @Test func aReloadMayTurnAChainAroundAndFreesWhatNoLongerFits() throws {
        let rig = Rig()
        try rig.configure(["a": "", "b": "master=a"])
        try rig.play("c> define mine master=b\nc< OK mine 0 output=0")
        try rig.configure(["a": "master=b", "b": ""])
        try rig.play("c> describe a\nc< OK a 0 master=b\nc> describe mine\nc< OK mine 0 master=b")
        try rig.configure(["a": "below=b", "b": ""])
        try rig.play("c> describe mine\nc< OK mine 0 master= output=")
    }

    @Test func aFullMastersMoveReachesAHundredSubscribersLiveAndWaitsForAWholeTurn() throws {
        let rig = Rig(durability: .relaxed)
        let members = (1...1024).map { "define s\($0) default=1 master=main" }
        try rig.send((["define main"] + members).joined(separator: "\n"), from: "c")
        _ = rig.takeLines(for: "c")
        for number in 1...100 { try rig.send("subscribe", from: "w\(number)") }
        _ = rig.takeLines(for: "w100")
        try rig.client("c").receive(ArraySlice("set main 1\n".utf8))
        rig.serve("c", sharedBy: 2)
        #expect(!rig.deliver(to: "w100"))
        rig.settle()
        #expect(rig.takeLines(for: "w100").count { $0.hasSuffix("output=1 cause=master") } == 1024)
    }
}
