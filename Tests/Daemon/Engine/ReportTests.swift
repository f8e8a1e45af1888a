import SliderEngine
import TestSupport
import Testing

struct ReportTests {
    @Test func theOldestFaultShowsAndEachEventHasTheSum() throws {
        try Rig.quiet().play(
            """
            b> report v fault text=first
            b< OK
            w> subscribe reports=true
            w< EVENT value v 20 fault=first
            w< EVENT report v fault text=first working=0
            w< OK count=1
            c> report v fault text=second
            c< OK
            w< EVENT report v fault text=second fault=first
            b> report v fault text=again
            b< OK
            w< EVENT report v fault text=again fault=again
            b> report v fault text=again
            b< OK
            b> report v ok
            b< OK
            w< EVENT report v ok fault=second working=1
            c! finish
            w< EVENT report v none fault= working=1
            c! finished true
            b> hello client=hall
            b< OK sliderd
            b> report v ok
            b< OK
            w< EVENT report v none by=
            w< EVENT report v ok by=hall
            a> remove v
            a< OK
            w< EVENT removed v
            a> reports
            a< OK count=0
            """)
    }

    @Test func reportsAreLimitedAndCharged() throws {
        let rig = try Rig.quiet()
        for number in 1...16 { try rig.play("c\(number)> report v ok\nc\(number)< OK") }
        try rig.play("a> report v ok\na< ERR limit 16\nc1> report v none\nc1< OK")
        let before = rig.engine.clientMemory
        try rig.play("a> report v fault text=\(String(repeating: "x", count: 256))\na< OK")
        #expect(rig.engine.clientMemory > before + 256)
        for name in rig.clients.keys { rig.close(name) }
        #expect(rig.engine.clientMemory == 0)
    }

    @Test func aSlowSubscriberHearsOfEachReportThatItKnewAndNotOfAllThatPassed() throws {
        let rig = try Rig.withSlider { $0.waitingBytes = 1 }
        try rig.play(
            """
            w> subscribe reports=true
            w< EVENT value v 20
            w< OK count=1
            w! stall
            old> hello client=old
            old< OK sliderd
            old> report v fault text=gone
            old< OK
            old! close
            """)
        for _ in 1...500 { try rig.play("c> report v fault text=brief\nc< OK\nc! close") }
        try rig.play("new> hello client=new\nnew< OK sliderd\nnew> report v ok\nnew< OK")
        try rig.act("resume", client: "w")
        let lines = rig.takeLines(for: "w")
        #expect(lines[1] == "EVENT report v none by=old working=1" && lines.count < 100)
        #expect(lines.last == "EVENT report v ok by=new working=1")
    }

    @Test func aConnectionsOwnFaultIsBoundedAndChargedAndGoesWithIt() throws {
        let rig = Rig()
        let longest = String(repeating: "x", count: 256)
        try rig.play("reader> hello fault=\(longest)x\nreader< ERR invalid 256")
        let before = rig.engine.clientMemory
        try rig.play("reader> hello fault=\(longest)\nreader< OK sliderd")
        #expect(rig.engine.clientMemory > before + 256)
        try rig.play(
            """
            a> hello fault=away
            a< OK sliderd
            a> hello client=hall
            a< OK sliderd
            a> clients
            a< CLIENT 1 access=read fault=\(longest)
            a< CLIENT 2 name=hall fault=away
            a< OK count=2
            reader! close
            a> hello fault=
            a< OK sliderd
            a> clients
            a< CLIENT 2 name=hall fault=
            a< OK count=1
            """)
    }

    @Test func clientsAndTheHistoryNameEachProgram() throws {
        let rig = Rig()
        rig.programs = ["a": "up.sh", "b": "down.sh"]
        try rig.play(
            """
            a> define v
            a< OK v 0
            a> set v 1
            a< OK v 1
            b> set v 0
            b< OK v 0
            b> history
            b< ENTRY v to=1 program=up.sh
            b< ENTRY v to=0 program=down.sh
            b< OK count=2
            b> drag-begin v
            b< OK v 0
            reader> clients
            reader< ERR denied
            a> clients
            a< CLIENT 1 uid=1000 access=all subscribed=false editing=0 program=up.sh
            a< CLIENT 2 editing=1 program=down.sh
            a< CLIENT 3 access=read program=
            a< OK count=3
            c> restrict v
            c< OK
            c> clients
            c< ERR denied
            """)
    }
}
