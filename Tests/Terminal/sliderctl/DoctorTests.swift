import Foundation
import TestSupport
import Testing

struct DoctorTests {
    private let daemon: TestDaemon

    init() throws { daemon = try .withVolume() }

    /// The exit status, and each finding that is not `ok`.
    private func trouble(environment: [String: String] = [:]) throws -> (status: Int32, findings: [String]) {
        let outcome = try Child.run(
            [Child.sliderctl, "--socket", daemon.socket, "doctor", "--json"], environment: environment)
        let all = try outcome.output.split(separator: "\n").map {
            try #require(JSONSerialization.jsonObject(with: Data($0.utf8)) as? [String: Any])
        }.filter { $0["status"] as? String != "ok" }
        #expect(all.allSatisfy { $0["advice"] != nil })
        return (outcome.status, all.map { "\($0["check"] ?? "") \($0["text"] ?? "")" })
    }

    @Test func aFaultShowsOnEachWriteAndInTheDoctorUntilItClears() throws {
        let bridge = try daemon.connect()
        let watch = try daemon.spawn("watch", "--format", "{value}:{fault}")
        try watch.awaitOutput(endingWith: "40:\n")
        try bridge.ask("report volume fault text=unplugged")
        try watch.awaitOutput(endingWith: "40:unplugged\n")
        #expect(try daemon.sliderctl("watch", "--waybar", "--count", "1").output.hasSuffix("\"class\":[\"fault\"]}\n"))
        let note = "volume has a fault: unplugged"
        try daemon.play([
            "set volume 80": .printing("80", noting: note), "get volume": .printing("80"),
            "step vol*": .printing("volume 85", noting: note), "undo": .printing("volume 80", noting: note),
        ])
        #expect(try daemon.sliderctl("feed", "volume", input: "1\n2\n") == Outcome(errors: "sliderctl: \(note)\n"))
        #expect(try daemon.sliderctl("batch", "--quiet", input: "get volume") == Outcome())
        #expect(
            try daemon.sliderctl("batch", "--quiet", input: "step volume\nstep volume").errors == "sliderctl: \(note)\n"
        )
        #expect(try daemon.sliderctl("list").output.hasSuffix("  fault: unplugged\n"))
        #expect(try daemon.sliderctl("reports", "--json").output.hasPrefix(#"{"name":"volume","status":"fault","at":"#))
        #expect(try trouble() == (1, ["fault volume: unplugged"]))

        try bridge.ask("report volume ok")
        try watch.awaitOutput(endingWith: "12:\n")
        try daemon.play(["set volume 80": .printing("80")])
        #expect(try trouble() == (0, []))
    }

    @Test func aConnectionsOwnFaultShowsUnlessItsReportSaysTheSame() throws {
        let sections = try ["command/light/desk", "mqtt"].map {
            let section = try daemon.connect()
            try section.ask("hello client=bridge/\($0) fault=away")
            return section
        }
        #expect(try trouble() == (1, ["fault [command light/desk], [mqtt]: away"]))
        #expect(try daemon.sliderctl("doctor").output.contains("clients  sliderbridge x2\n"))
        #expect(try daemon.sliderctl("clients").output.contains("  away\n"))
        #expect(try daemon.sliderctl("clients", "--json").output.contains(#","fault":"away"}"#))
        try sections[0].ask("report volume fault text=away")
        #expect(try trouble() == (1, ["fault [mqtt]: away", "fault volume: away"]))

        for section in sections { try section.ask("hello fault=") }
        try sections[0].ask("report volume ok text=quiet")
        #expect(try trouble() == (0, ["devices volume: quiet"]))
        #expect(try daemon.sliderctl("hello", "--fault", "away").status == 2)
    }

    @Test func aBridgeIsMissedOnlyByThoseWhoHaveSetOneUp() throws {
        let scratch = try Scratch()
        let home = ["XDG_CONFIG_HOME": scratch.path]
        let absence = "bridge no sliderbridge is connected, so no device follows"
        for folder in ["sliderd", "systemd/user/default.target.wants"] {
            try FileManager.default.createDirectory(atPath: scratch[folder], withIntermediateDirectories: true)
        }
        #expect(try trouble(environment: home) == (0, []))
        try scratch.write("systemd/user/default.target.wants/sliderbridge.service", "")
        #expect(try trouble(environment: home) == (0, [absence]))
        try scratch.write("sliderd/bridges.conf", "# [mqtt]\n")
        #expect(try trouble(environment: home) == (0, []))
        let file = try scratch.write("sliderd/bridges.conf", "[MQTT]\n[midi desk]\n")
        #expect(try trouble(environment: home) == (0, [absence]))

        let section = try daemon.connect()
        try section.ask("hello client=bridge/mqtt")
        #expect(try trouble(environment: home) == (0, ["bridge the bridge does not run [midi desk] of \(file)"]))
        try section.ask("ping")
    }

    @Test func twoScriptsThatFightAreNamed() throws {
        let scratch = try Scratch()
        let set = "\(Child.sliderctl) --socket \(daemon.socket) set volume"
        let up = try scratch.writeScript("a-script-with-a-long-name.sh", "\(set) 80; true")
        let down = try scratch.write("down.sh", "timeout 60 \(set) 20; true")
        for _ in 1...3 { for command in [[up], ["bash", "-e", down]] { _ = try Child.run(command) } }
        let fight = "a-script-with-a-long-name.sh and down.sh reversed each other 5 times in the last minute"
        #expect(try trouble() == (1, ["fight volume: \(fight)"]))
    }

    @Test func writersThatGoTheSameWayAreNoFight() throws {
        for number in 1...8 { try daemon.run("hello client=c\(number % 2)", "step volume") }
        #expect(try trouble() == (0, []))
    }

    @Test func aHoldAndAMasterAtItsMinimumAreNoted() throws {
        try daemon.run("define main", "define volume master=main", "hello client=knob", "drag-begin main detach=true")
        let notes = [
            "held main is held by knob, so others' writes are refused",
            "master main keeps the output of volume at the minimum",
        ]
        #expect(try trouble() == (0, notes))
    }

    @Test func manyFaultsFitOneScreen() throws {
        let bridge = try daemon.connect()
        for number in 10...59 {
            for line in ["define s\(number)", "report s\(number) fault text=\(number / 5)"] { try bridge.ask(line) }
        }
        let output = try daemon.sliderctl("doctor").output
        #expect(output.count(where: \.isNewline) == 15 && output.contains("s10, s11, s12, s13 and 1 more: 2\n"))
        #expect(output.hasSuffix("and 5 more, which --json shows\n"))
    }

    @Test func itHelpsWithoutADaemon() throws {
        try daemon.stop(SIGKILL)
        let (status, findings) = try trouble()
        #expect(status == 1 && findings[0].contains("no daemon at \(daemon.socket); start one with: sliderd --socket"))
    }
}
