import Foundation
import TestSupport
import Testing

struct BindPatternTests {
    private static func lights(_ names: String...) throws -> TestDaemon {
        try TestDaemon(
            configuration: names.map { "[slider lights/\($0)]\nmax = 99\nstep = 1\n" }.joined() + "[slider fan]")
    }

    @Test func theManualsCommandServesEveryLightAndLaterOnesToo() throws {
        let daemon = try Self.lights("desk", "hall")
        try daemon.scratch.write("set-light", "#!/bin/sh\necho \"$@\"\n")
        chmod(daemon.scratch["set-light"], 0o755)
        let environment = ["SLIDERD_SOCKET": daemon.socket, "PATH": "\(daemon.scratch.path):\(Child.product(""))"]
        let bind = try Child(
            ["/bin/sh", "-c", "exec " + ManualPage("scripting").block(under: "bind")], environment: environment)
        try eventually("both have run") { bind.lines.sorted() == ["lights/desk 0", "lights/hall 0"] }
        try daemon.run("set fan 1", "set lights/desk 7", "define lights/porch default=1")
        try eventually("both have run") { bind.lines.dropFirst(2).sorted() == ["lights/desk 7", "lights/porch 1"] }
    }

    @Test func onlySoManyRunAtOnceAndEachEndsOnItsLastValue() throws {
        let daemon = try Self.lights("a", "b", "c", "d")
        let slow = #"echo "start $0"; until [ -e "$1/go" ] || [ ! -d "$1" ]; do sleep 0.01; done; echo "end $0""#
        let bind = try daemon.spawn(
            "bind", "lights/*", "--jobs", "2", "--no-reconnect", "--", "sh", "-c", slow, "{name}={value}",
            daemon.scratch.path)
        try eventually("two have started") { bind.lines.count == 2 }
        try daemon.run("set lights/a 1", "set lights/a 2", "set lights/d 3")
        try daemon.stop()
        try daemon.scratch.write("go", "")
        #expect(try bind.wait().status == 3)

        var (now, most) = (0, 0)
        for line in bind.lines {
            now += line.hasPrefix("start") ? 1 : -1
            most = max(most, now)
        }
        #expect(most == 2)
        let ended = bind.lines.filter { $0.hasPrefix("end") }.map { $0.dropFirst("end lights/".count) }
        #expect(
            Dictionary(ended.map { ($0.prefix(1), $0.suffix(1)) }) { $1 } == ["a": "2", "b": "0", "c": "0", "d": "3"])
    }

    @Test func aFailingLightIsNamedAndHoldsUpNoOther() throws {
        let daemon = try Self.lights("dead", "good")
        try daemon.scratch.write("lights/good", "")
        let bind = try daemon.spawn(
            "bind", "lights/d*", "lights/good", "--jobs", "1", "--", "sh", "-c", #"[ -e "$0/$1" ] && echo $1 $2"#,
            daemon.scratch.path, "{name}", "{value}")
        try bind.awaitError("sliderctl: lights/dead: sh failed with status 1; trying again in 0.5s\n")
        try daemon.run("set lights/good 5")
        try bind.awaitOutput(endingWith: "lights/good 5\n")
        try daemon.scratch.write("lights/dead", "")
        try bind.awaitError("sliderctl: lights/dead: sh works now\n")
        #expect(bind.lines == ["lights/good 0", "lights/good 5", "lights/dead 0"])
    }

    @Test func aCommandThatIsGivenTheFaultRunsWhenThatChanges() throws {
        let daemon = try Self.lights("a", "b")
        let bind = try daemon.spawn("bind", "lights/*", "--", "echo", "{name}:{fault}")
        try eventually("both have run") { bind.lines.count == 2 }
        let reporter = try daemon.connect()
        try reporter.send("report lights/b fault text=unplugged")
        try bind.awaitOutput(endingWith: "lights/b:unplugged\n")
        withExtendedLifetime(reporter) {}
    }

    @Test func aPathWithAFieldIsRefusedRatherThanTakenAsItStands() throws {
        let daemon = try Self.lights("a")
        let outcome = try daemon.sliderctl("bind", "lights/*", "--file", daemon.scratch["{name}"])
        #expect(outcome.status == 2 && outcome.errors.contains("no template"))
    }
}
