import Foundation
import TestSupport
import Testing

/// The same lines as different editors and programs leave them.
private let savings: [(start: String, separator: String, end: String)] = [
    ("", "\n", "\n"), ("", "\r\n", "\r\n"), ("", "\r", "\r"), ("\u{FEFF}", "\n", "\n"), ("\n \n", "\n\n", "\n\n"),
    ("", "\n", ""), ("\u{FEFF}# saved\r\n", " \r\n\t", ""),
]

struct FeedTests {
    @Test(arguments: savings)
    func readsLinesHoweverTheyAreSaved(start: String, separator: String, end: String) throws {
        let daemon = try TestDaemon.withVolume()
        let input = start + ["10,0", "5+", "-2%", "1+ if=13"].joined(separator: separator) + end
        #expect(try daemon.sliderctl("feed", "volume", input: input) == Outcome())
        #expect(try daemon.value() == "14")
    }

    @Test func reportsAndSkipsBadLines() throws {
        let daemon = try TestDaemon.withVolume()
        let errors = """
            sliderctl: line 3: "4 0" is not one value, such as 40, 40% or 5+
            sliderctl: line 4: 101 is out of range, so volume goes to 100

            """
        #expect(
            try daemon.sliderctl("feed", "volume", input: "1\n\n4 0\n101\n1-\n") == Outcome(status: 1, errors: errors))
        #expect(try daemon.value() == "99")
    }

    @Test func keepsLinesForALateOrRestartingDaemon() throws {
        let daemon = try TestDaemon(configuration: "[slider volume]\nmax = 100\n", started: false)
        let pipe = try Pipe()
        let feed = try daemon.spawn("feed", "volume", streams: [0: pipe.readEnd])
        try pipe.write("5+\n")
        try feed.awaitError("waiting for it")
        try daemon.start()
        try daemon.awaitValue("5")
        try daemon.stop()
        try feed.awaitError("closed the connection")
        try pipe.write("2+\n")
        pipe.shut(pipe.writeEnd)
        try daemon.start()
        #expect(try feed.wait().status == 0 && daemon.value() == "7")
    }

    @Test(arguments: [("5-\n", "100", true), ("10\n5+\n", "15", false)])
    func resendsUnansweredLinesOnlyWhereThatIsHarmless(input: String, value: String, isReported: Bool) throws {
        let (daemon, pipe) = (try TestDaemon.withVolume(), try Pipe())
        let feed = try daemon.spawn("feed", "volume", streams: [0: pipe.readEnd])
        // Its reports are how a test can tell how far it has got.
        try pipe.write("400\n")
        try feed.awaitError("out of range")
        try daemon.process.signal(SIGSTOP)
        try pipe.write(input + "\"\n")
        try feed.awaitError("a quote is not closed")
        try daemon.restart(SIGKILL)
        pipe.shut(pipe.writeEnd)
        try feed.wait()
        #expect(try daemon.value() == value && feed.errors.contains("may not have been made") == isReported)
    }
}

struct BatchTests {
    @Test(arguments: savings)
    func readsLinesHoweverTheyAreSaved(start: String, separator: String, end: String) throws {
        let daemon = try TestDaemon()
        let input = start + ["define a", "set a 0,5", "ping"].joined(separator: separator) + end
        let replies = "OK a 0 position=0 editing=false seq=1\nOK a 0.5 position=0.5 editing=false seq=2\nOK\n"
        #expect(try daemon.sliderctl("batch", daemon.scratch.write("requests", input)) == Outcome(output: replies))
    }

    @Test func reportsByLineAndCarriesOn() throws {
        let daemon = try TestDaemon.withVolume()
        let long = String(repeating: "x", count: 50_000)
        let input = "# preset\nlist\nset volum 1\n\nset volume 101\n\(long)\nset volume 9\nquit\nset volume 1\n"
        let errors = """
            sliderctl: line 3: no slider "volum"; did you mean "volume"?
            sliderctl: line 5: out of range, so volume goes to 100
            sliderctl: line 6: the line is over 4096 bytes long, and was skipped

            """
        #expect(try daemon.sliderctl("batch", "--quiet", "-", input: input) == Outcome(status: 1, errors: errors))
        #expect(try daemon.value() == "9")
    }

    @Test func answersEachLineAsItComes() throws {
        let (daemon, pipe) = (try TestDaemon.withVolume(), try Pipe())
        let batch = try daemon.spawn("batch", "--json", streams: [0: pipe.readEnd])
        try pipe.write("ping\n")
        try batch.awaitOutput(endingWith: "{}\n")
        try pipe.write("get nothing\n")
        pipe.shut(pipe.writeEnd)
        #expect(
            try batch.wait().output == "{}\n" + #"{"error":"unknown-slider","message":"no slider \"nothing\""}"# + "\n")
    }

    @Test func namesAFileThatItCannotUse() throws {
        let daemon = try TestDaemon()
        let path = daemon.scratch["preset"]
        #expect(
            try daemon.sliderctl("batch", path)
                == Outcome(status: 2, errors: "sliderctl: cannot read \(path): No such file or directory\n"))
        #expect(
            try daemon.sliderctl("batch", daemon.scratch.write("preset", ""))
                == Outcome(errors: "sliderctl: \(path) is empty\n"))
        try "ping\n".write(toFile: path, atomically: false, encoding: .utf16)
        #expect(try daemon.sliderctl("batch", path).errors.contains("is in UTF-16; save it as UTF-8"))
    }
}

struct ExportTests {
    /// Everything that `list` tells of the sliders, but for the numbers of their changes.
    private func sliders(of daemon: TestDaemon) throws -> [String] {
        try daemon.connect().exchange("list").map { $0.replacing(/\ seq=\d+/, with: "") }
    }

    @Test func batchTurnsItBackIntoTheSameSliders() throws {
        let configuration = "[slider fixed]\nmax = 9\n"
        let (old, new) = (try TestDaemon(configuration: configuration), try TestDaemon(configuration: configuration))
        try old.run(
            "define plain", #"define odd min=-6 max=6 step=0 label="a \"b\" \\ 1,5 # é" color=#ff8800"#,
            "set odd -1.000000001", "define pitch min=20 max=20000 scale=log increment=5%", "set pitch 33%",
            "mute pitch", "define silent default=1", "set silent 0", "mute silent", "set fixed 3",
            "define fading step=1 max=2", "set fading 2 over=24h")
        let exported = try old.sliderctl("export")
        #expect(try new.sliderctl("batch", "--quiet", input: exported.output) == Outcome())
        try old.run("set fading 2")
        #expect(try sliders(of: new) == sliders(of: old))
    }

    @Test func aPresetAppliesOverAnyMuting() throws {
        let daemon = try TestDaemon.withVolume()
        try daemon.run("define low", "define quiet default=0.5", "mute quiet")
        let (before, preset) = (try sliders(of: daemon), try daemon.sliderctl("export", "--values").output)
        #expect(preset == "mute low off\nset low 0\nset quiet 0.5\nmute quiet on\nset volume 40\n")
        try daemon.run("set low 1", "mute low", "set quiet 1", "mute quiet", "mute volume")
        try daemon.sliderctl("batch", input: preset)
        #expect(try sliders(of: daemon) == before)
    }
}

struct BatchReliabilityTests {
    private func peakKibibytes(of child: Child) throws -> Int {
        let status = try String(contentsOfFile: "/proc/\(child.pid)/status", encoding: .utf8)
        return try #require(status.firstMatch(of: /VmHWM:\s*(\d+)/).flatMap { Int($0.1) })
    }

    /// Even the short run is several times what the sockets and the daemon buffer between them.
    @Test func manyLinesNeitherDeadlockNorGrowMemory() throws {
        let total = ProcessInfo.processInfo.environment["SLIDERD_SOAK"] == "1" ? 1_000_000 : 80_000
        let (daemon, pipe) = (try TestDaemon(), try Pipe())
        try daemon.run("define n max=1000000 step=1")
        let batch = try daemon.spawn("batch", streams: [0: pipe.readEnd])
        let line = "step n" + String(repeating: " ", count: 200) + "\n"
        var peaks: [Int] = []
        for quarter in 1...4 {
            for _ in 0..<total / 4000 { try pipe.write(String(repeating: line, count: 1000)) }
            try eventually("a quarter has run") { try daemon.value(of: "n") == String(total / 4 * quarter) }
            peaks.append(try peakKibibytes(of: batch))
        }
        pipe.shut(pipe.writeEnd)
        #expect(try batch.wait().status == 0 && batch.output.utf8.count { $0 == UInt8(ascii: "\n") } == total)
        #expect(peaks[3] - peaks[0] < 8 << 10, "\(peaks)")
    }
}
