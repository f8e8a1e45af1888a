import Foundation
import TestSupport
import Testing

struct WatchTests {
    @Test func printsEachKindOfEvent() throws {
        let daemon = try TestDaemon.withVolume()
        let watch = try daemon.spawn("subscribe", "vol*", "--count", "6")
        try daemon.awaitSubscribers(1)
        try daemon.run("define other", "drag-begin volume", "set volume 60", "drag-end volume", "remove volume")
        try daemon.run("define vol2", "define vol3")
        let lines = """
            value volume 40
            editing-changed volume true
            value volume 60
            editing-changed volume false
            removed volume
            value vol2 0

            """
        #expect(try watch.wait() == Outcome(output: lines))
    }

    @Test func aPipeGetsEachLineAtOnceAndItsClosingEndsAnIdleWatch() throws {
        let (daemon, pipe) = (try TestDaemon.withVolume(), try Pipe())
        let watch = try daemon.spawn("watch", "--format", "{value}", streams: [1: pipe.writeEnd])
        #expect(try pipe.read() == "40\n")
        try daemon.run("set volume 41")
        #expect(try pipe.read() == "41\n")
        pipe.shut(pipe.readEnd)
        #expect(try watch.wait() == Outcome())
    }

    @Test func exitsWithItsReaderWhileThereIsNoDaemon() throws {
        let (daemon, pipe) = (try TestDaemon(started: false), try Pipe())
        let watch = try daemon.spawn("watch", streams: [1: pipe.writeEnd])
        try watch.awaitError("waiting for it")
        pipe.shut(pipe.readEnd)
        #expect(try watch.wait().status == 0)
    }

    @Test(arguments: [SIGTERM, SIGKILL])
    func waybarShowsALateOrRestartingDaemon(signal: Int32) throws {
        let daemon = try TestDaemon(configuration: "[slider a]\ndefault = 0.29\n", started: false)
        let absent =
            #"{"text":"disconnected","tooltip":"sliderd is not running","percentage":0,"#
            + #""class":["disconnected"]}"# + "\n"
        let shown = #"{"text":"0.29","tooltip":"a: 0.29","percentage":29,"class":[]}"# + "\n"
        let watch = try daemon.spawn("watch", "a", "--waybar", "--every", "1h", "--count", "4")
        try watch.awaitOutput(endingWith: absent)
        try daemon.start()
        try watch.awaitOutput(endingWith: shown)
        try daemon.restart(signal)
        let errors = """
            sliderctl: no daemon at \(daemon.socket); waiting for it
            sliderctl: connected to \(daemon.socket)
            sliderctl: the daemon at \(daemon.socket) closed the connection; waiting for it
            sliderctl: connected to \(daemon.socket)

            """
        #expect(try watch.wait() == Outcome(output: absent + shown + absent + shown, errors: errors))
    }

    @Test func waybarFollowsEditsMutingLabelsAndRemoval() throws {
        let daemon = try TestDaemon.withVolume()
        let watch = try daemon.spawn("watch", "volume", "--waybar", "--count", "6")
        try daemon.awaitSubscribers(1)
        try daemon.run("define volume unit=%", "drag-begin volume", "drag-end volume", "mute volume", "remove volume")
        let lines = """
            {"text":"40","tooltip":"volume: 40","percentage":40,"class":[]}
            {"text":"40 %","tooltip":"volume: 40 %","percentage":40,"class":[]}
            {"text":"40 %","tooltip":"volume: 40 %, held","percentage":40,"class":["editing"]}
            {"text":"40 %","tooltip":"volume: 40 %","percentage":40,"class":[]}
            {"text":"0 %","tooltip":"volume: 0 %, muted from 40","percentage":0,"class":["muted"]}
            {"text":"","tooltip":"","percentage":0,"class":[]}

            """
        #expect(try watch.wait() == Outcome(output: lines))
    }

    @Test func noInitialStaysQuietThroughARestart() throws {
        let daemon = try TestDaemon.withVolume()
        let watch = try daemon.spawn("watch", "--no-initial", "--count", "1")
        try daemon.awaitSubscribers(1)
        try daemon.restart()
        try daemon.awaitSubscribers(1)
        try daemon.run("set volume 5")
        #expect(try watch.wait().output == "value volume 5\n")
    }

    @Test func noInitialSkipsDefinitionsToo() throws {
        let daemon = try TestDaemon.withVolume()
        let watch = try daemon.spawn("watch", "volume", "--no-initial", "--definitions", "--count", "1")
        try daemon.awaitSubscribers(1)
        try daemon.run("set volume 5")
        #expect(try watch.wait().output == "value volume 5\n")
    }

    @Test func aDefinitionInJSONIsWhatDescribeGives() throws {
        let daemon = try TestDaemon(configuration: "[slider a]\nmax = 9\nlabel = 12\n")
        let described = try daemon.sliderctl("describe", "a", "--json").output
        #expect(described.contains(#""given":["max","label"],"configured":true"#))
        #expect(
            try daemon.sliderctl("watch", "--json", "--definitions", "--count", "1").output
                == #"{"event":"defined","# + described.dropFirst())
    }

    @Test func warnsWhenNothingMatchesYet() throws {
        let daemon = try TestDaemon()
        let watch = try daemon.spawn("watch", "late", "--definitions", "--count", "2")
        try watch.awaitError(#"no slider matches "late" yet"#)
        try daemon.run("define late max=9")
        #expect(try watch.wait().output == "defined late max=9\nvalue late 0\n")
    }

    @Test func settledGivesTheEndOfAFade() throws {
        let daemon = try TestDaemon.withVolume()
        let watch = try daemon.spawn("watch", "--settled", "--count", "2")
        try daemon.awaitSubscribers(1)
        try daemon.run("set volume 90 over=100ms")
        #expect(try watch.wait().output == "value volume 40\nvalue volume 90\n")
    }

    @Test func settledWaitsForAMasterThatItDoesNotWatch() throws {
        let daemon = try TestDaemon.withVolume()
        try daemon.run("define main max=100 step=1 default=100", "define volume master=main")
        let watch = try daemon.spawn("watch", "volume", "--settled", "--format", "{output}", "--count", "4")
        try daemon.awaitSubscribers(1)
        try daemon.run("drag-begin main", "set main 90", "set main 50", "drag-end main", "set main 25 over=200ms")
        try watch.awaitOutput(endingWith: "10\n")
        try daemon.run("set main 0")
        #expect(try watch.wait().output == "40\n20\n10\n0\n")
    }

    @Test(arguments: ["--every", "--debounce"])
    func pacingDeliversTheLastValueEvenIfTheDaemonGoes(flag: String) throws {
        let daemon = try TestDaemon.withVolume()
        let watch = try daemon.spawn("watch", flag, "1h", "--no-reconnect")
        try daemon.awaitSubscribers(1)
        try daemon.run("set volume 1", "set volume 2", "set volume 3")
        try daemon.stop()
        #expect(try watch.wait().status == 3 && watch.lines == ["value volume 40", "value volume 3"])
    }

    @Test(arguments: ["--every", "--debounce"])
    func pacingWakesForTheLastValue(flag: String) throws {
        let daemon = try TestDaemon.withVolume()
        let watch = try daemon.spawn("watch", flag, "200ms")
        try daemon.awaitSubscribers(1)
        try daemon.run("set volume 1", "set volume 2")
        try watch.awaitOutput(endingWith: "value volume 2\n")
        #expect(watch.lines.first == "value volume 40")
    }

    @Test(arguments: [
        ("$(reboot)", "$(reboot)"), (#""<b>\"#, #"&quot;&lt;b&gt;\"#), ("{value}", "{value}"),
    ])
    func aLabelIsPlainTextEverywhere(label: String, markup: String) throws {
        func member(_ key: String, of outcome: Outcome) throws -> String? {
            (try JSONSerialization.jsonObject(with: Data(outcome.output.utf8)) as? [String: Any])?[key] as? String
        }
        let daemon = try TestDaemon.withVolume()
        try daemon.sliderctl("define", "volume", "--label", label)
        #expect(try member("label", of: daemon.sliderctl("list", "--json")) == label)
        let waybar = try daemon.sliderctl("watch", "--waybar", "--format", "{label}", "--count", "1")
        #expect(try member("text", of: waybar) == markup && member("tooltip", of: waybar) == "\(markup): 40")
        try daemon.spawn("bind", "volume", "--", "printf", "[%s]", "{label}").awaitOutput(endingWith: "[\(label)]")
    }
}

struct HoldTests {
    @Test func repeatsUntilInterrupted() throws {
        let daemon = try TestDaemon.withVolume()
        let hold = try daemon.spawn("hold", "volume", "up", "--delay", "0", "every=10ms")
        try hold.awaitOutput(endingWith: "100\n")
        hold.signal(SIGINT)
        #expect(try hold.wait() == Outcome(output: stride(from: 45, through: 100, by: 5).map { "\($0)\n" }.joined()))
        #expect(try daemon.connect().ask("get volume").contains("editing=false"))
    }

    @Test func letsGoWhenTheTimeIsUp() throws {
        let daemon = try TestDaemon.withVolume()
        #expect(try daemon.sliderctl("hold", "volume", "down", "--for", "20ms", "delay=1h") == Outcome(output: "35\n"))
        try daemon.restart(SIGKILL)
        #expect(try daemon.value() == "35")
    }

    @Test(arguments: [
        ("hold-end volume force=true", Outcome(output: "45\n")),
        (
            "set volume 1 force=true",
            Outcome(status: 1, output: "45\n", errors: "sliderctl: the hold ended, since volume was taken\n")
        ),
    ])
    func exitsWhenSomeoneElseEndsIt(request: String, outcome: Outcome) throws {
        let daemon = try TestDaemon.withVolume()
        let hold = try daemon.spawn("hold", "volume", "up", "delay=1h")
        try daemon.awaitSubscribers(1)
        try daemon.run(request)
        #expect(try hold.wait() == outcome)
    }
}
