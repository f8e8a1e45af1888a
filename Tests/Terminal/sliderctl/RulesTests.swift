import Foundation
import TestSupport
import Testing

/// Marks, floors, fader laws and safe muting, as people meet them.
struct RulesTests {
    private static let fader =
        "define gain min=-90 max=10 step=0.1 unit=dB default=0 scale=points:-60@6.25%,-30@25%,-10@50%,0@75% marks=-90:-inf"

    @Test func aFanHasNamedStopsAndAKeyThatCycles() throws {
        let daemon = try TestDaemon()
        try daemon.play([
            "define fan max=3 step=1 marks=off,low,medium,high": Outcome(), "set fan HIGH": .printing("3"),
            "step fan --wrap --format {mark}": .printing("off"), "step fan --wrap --format {text}": .printing("low"),
            "mute fan": .printing("0"),
            "list": .printing(
                """
                NAME  VALUE  POSITION              RANGE
                fan   off    ░░░░░░░░░░░░░░░░░░░░  off to high  muted from low
                """),
            "watch --waybar --count 1": .printing(
                #"{"text":"off","tooltip":"fan: off, muted from low","percentage":0,"class":["muted"]}"#),
        ])
        let refused = try daemon.sliderctl("set", "fan", "turbo")
        #expect(refused.status == 1 && refused.errors.contains("medium"))
    }

    @Test func aNightFadeOnlyDims() throws {
        try TestDaemon().play([
            "define screen max=255 step=1 default=3": Outcome(),
            "set screen 41 --only down --over 1h --format {value},{target}": .printing("3,3"),
            "set screen 200": .printing("200"),
            "set screen 41 --only down --over 1h --format {value},{target}": .printing("200,41"),
            "fade-end screen --format {editing}": .printing("false"), "set screen 41 --only up": .printing("200"),
        ])
    }

    @Test func aFloorShiftsNoPercentage() throws {
        try TestDaemon().play([
            "define screen max=200 step=1 floor=5% ceiling=90%": Outcome(), "set screen 50%": .printing("100"),
            "set screen min --format {percent}": .printing("5"), "step screen 1000": .printing("180"),
            "set screen 0": .printing("10", noting: "0 is beyond what its floor allows, so screen goes to 10"),
        ])
    }

    @Test func aWriteThatStopsShortNamesWhatIsInTheWay() throws {
        let daemon = try TestDaemon()
        try daemon.run(
            "define cool max=30 default=24", "define heat max=30 below=cool gap=2", "define main default=0.5",
            "define lamp max=100 ceiling=80 master=main")
        let pair = "is beyond what the other thumb of its pair allows"
        try daemon.play([
            "set heat 28": .printing("22", noting: "28 \(pair), so heat goes to 22"),
            "set cool 50%": .printing("24", noting: "50% \(pair), so cool goes to 24"),
            "set lamp 90": .printing("80", noting: "90 is beyond what its ceiling allows, so lamp goes to 80"),
            "set lamp 60 --output": .printing("80", noting: "60 is beyond what its master allows, so lamp goes to 80"),
            "set cool 31 --over 1h": .printing("24", noting: "31 is out of range, so cool goes to 30"),
        ])
        let note = "line 1: 90 is out of range or past a floor, ceiling, pair or master, so lamp goes to 80"
        #expect(try daemon.sliderctl("feed", "lamp", input: "90").errors == "sliderctl: \(note)\n")
    }

    @Test func aWordOfAnotherCommandPointsToThatUnlessItIsAMark() throws {
        let values = "is not a value; use one like 40, 40%, 5+, 5%-, min, max or default; did you mean: sliderctl"
        let counts = "is not a count; use up, down or a whole number up to 1e12"
        try TestDaemon.withVolume().play([
            "set volume up": .failing(1, "\"up\" \(values) step NAME up"),
            "set vol* mute": .failing(1, "request 1: \"mute\" \(values) mute NAME on"),
            "step volume 5%": .failing(1, "\"5%\" \(counts); to move by a distance: sliderctl set NAME 5%+"),
            "unmute volume": .failing(2, #"no command "unmute"; did you mean: sliderctl mute NAME off"#),
            "define blind marks=0:down,1:up": Outcome(), "set blind up": .printing("1"),
        ])
    }

    @Test func aFaderTakesDecibelsAndSilence() throws {
        try TestDaemon().play([
            Self.fader: Outcome(), "set gain -6dB --format {text}": .printing("-6 dB"),
            "set gain 3dB+": .printing("-3"),
            "set gain -6,5dB": .printing("-6.5"), "set gain 50%": .printing("-10"),
            "set gain -inf --format {text},{value},{bar:4}": .printing("-inf,-90,░░░░"),
        ])
    }

    @Test func aMutedSliderStaysSilent() throws {
        try TestDaemon().play([
            "define volume max=100 step=1 increment=5 default=90 unmute=up": Outcome(), "mute volume": .printing("0"),
            "step volume down --format {value}/{level}": .printing("0/85"), "step volume up": .printing("90"),
            "set volume 30 --muted --format {value}/{level}": .printing("0/30"),
        ])
    }

    @Test func quickPressesOfAFadingKeyAddUp() throws {
        let daemon = try TestDaemon()
        try daemon.run("define volume max=100 step=1 default=20")
        for _ in 1...10 { try daemon.sliderctl("set", "volume", "5+", "--over", "250ms") }
        try eventually("the fade is over") { try !daemon.connect().ask("get volume").contains("target=") }
        #expect(try daemon.value() == "70")
    }

    @Test func aPresetFadesIntoAndOutOfMuting() throws {
        let daemon = try TestDaemon()
        try daemon.run("define a max=100 step=1 default=85", "mute a", "define b max=100 step=1 default=10")
        let preset = try daemon.sliderctl("export", "--values").output
        try daemon.run("set a 30", "set b 90", "mute b")
        let watch = try daemon.spawn("watch", "b", "--format", "{value}")
        try daemon.awaitSubscribers(1)
        #expect(try daemon.sliderctl("batch", "--quiet", "--atomic", "--over", "200ms", input: preset) == Outcome())
        try eventually("the fades are over") {
            try daemon.sliderctl("list", "--format", "{value} {level} {muted}").output == "0 85 true\n10 10 false\n"
        }
        try watch.awaitOutput(endingWith: "\n10\n")
        #expect(watch.lines.compactMap { Int($0) }.max() == 10)
    }

    @Test func aWriteThatIsLateForItsDragDoesNotLand() throws {
        let daemon = try TestDaemon.withVolume()
        try daemon.play(["drag-begin volume --timeout 1h": .printing("40"), "set volume 50 --held": .printing("50")])
        try daemon.sliderctl("drag-begin", "volume", "--timeout", "1ms")
        try eventually("the drag times out") { try daemon.connect().ask("get volume").contains("editing=false") }
        #expect(try daemon.sliderctl("set", "volume", "90", "--held").status == 1 && daemon.value() == "50")
    }

    @Test func aMIDIFaderPicksItsSliderUp() throws {
        let (daemon, pipe) = (try TestDaemon.withVolume(), try Pipe())
        let watch = try daemon.spawn("watch", "--format", "{value} {by}")
        try daemon.awaitSubscribers(1)
        let feed = try daemon.spawn(
            "--as", "midi", "feed", "volume", "--pickup", "--range", "0:200", streams: [0: pipe.readEnd])
        // A refused line is reported after the replies before it have been read.
        try pipe.write("200\n120\n90\n70\n20\n20 if=99\n")
        try feed.awaitError("line 6")
        try daemon.run("hello client=keys", "set volume 80", "ping")
        try watch.awaitOutput(endingWith: "80 keys\n")
        try pipe.write("22\n158\n160\n100\n")
        pipe.shut(pipe.writeEnd)
        try watch.awaitOutput(endingWith: "50 midi\n")
        #expect(watch.lines == ["40 ", "35 midi", "10 midi", "80 keys", "50 midi"])
    }

    @Test func aNoBreakSpaceIsNamed() throws {
        let outcome = try TestDaemon.withVolume().sliderctl("batch", "--quiet", input: "step\u{A0}volume\u{A0}up\n")
        #expect(outcome.status == 1 && outcome.errors.contains("U+00A0"))
    }
}
