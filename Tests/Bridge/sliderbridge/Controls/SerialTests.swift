import SliderSystem
import TestSupport
import Testing

/// A pseudo-terminal behind a link that comes and goes, as one in `/dev/serial/by-id` does.
final class SerialBox {
    private let wire: OwnedDescriptor
    private let link: String

    init(at link: String) throws {
        let (unlock, getNumber): (UInt, UInt) = (0x4004_5431, 0x8004_5430)
        let wire = try OwnedDescriptor(opening: "/dev/ptmx", flags: O_RDWR | O_NOCTTY | O_NONBLOCK)
        var number: Int32 = 0
        try systemCall { ioctl(wire.raw, unlock, &number) }
        try systemCall { ioctl(wire.raw, getNumber, &number) }
        try Files.makeFolder(Files.folder(of: link))
        try systemCall { symlink("/dev/pts/\(number)", link) }
        self.wire = wire
        self.link = link
    }

    deinit { unlink(link) }

    var speed: speed_t {
        var settings = termios()
        tcgetattr(wire.raw, &settings)
        return cfgetispeed(&settings)
    }

    func send(text: String) throws { try wire.borrowed.write(text) }
    func send(_ lines: String...) throws { try send(text: lines.map { $0 + "\r\n" }.joined()) }

    /// The first line may be cut, and the next two tell how many columns there are.
    func wake(saying line: String) throws { try send(String(line.dropFirst()), line, line) }
}

@Suite struct SerialTests {
    let bridge: TestBridge
    var port: String { bridge.scratch["by-id/box"] }

    init() throws {
        bridge = try TestBridge()
        try bridge.define("volume", "brightness")
    }

    private func start(_ keys: String) throws -> SerialBox {
        let box = try SerialBox(at: port)
        try bridge.start("[serial box]\ndevice = \(port)\n\(keys)")
        try bridge.awaitSliders()
        try bridge.awaitLog("reading ")
        return box
    }

    @Test func theReadyFileForDeejPicksUpAndOutlastsUnplugging() throws {
        try bridge.start(TestBridge.readyFile("deej").replacing(/\/dev\/serial\S+/, with: port))
        try bridge.awaitSliders()
        try bridge.awaitLog("is not there; waiting for it")
        try bridge.awaitLog(#"do not exist yet: "app/firefox", "app/spotify", "microphone""#)
        var box: SerialBox? = try SerialBox(at: port)
        try bridge.awaitLog("reading ")
        #expect(box?.speed == speed_t(B9600))
        try box?.send("4558|0|0|0|0", "100|0|0|0|1023", "100|0|0|0|1023", "300|0|0|0|900", "1023|0|0|0|700")
        try bridge.awaitRest(of: "volume", at: "100")
        #expect(try bridge.moves(of: "brightness").isEmpty && !bridge.state(of: "volume").contains("fault"))

        box = nil
        try bridge.awaitLog("has gone")
        box = try SerialBox(at: port)
        try bridge.awaitLog("reading ", count: 2)
        try box?.wake(saying: "10|0|0|0|700")
        try box?.send("10|0|0|0|0")
        try bridge.awaitRest(of: "brightness", at: "0")
        #expect(try bridge.moves(of: "volume") == ["50>100"])
    }

    @Test func aReloadMovesNothingAndHandsThePortOver() throws {
        let box = try start("pickup = false\ncolumn.1 = fader volume")
        try box.wake(saying: "100")
        try bridge.configure("[serial box]\ndevice = \(port)\npickup = false\ncolumn.1 = fader brightness")
        try bridge.process.signal(SIGHUP)
        try bridge.awaitSliders(count: 2)
        try bridge.awaitLog("reading /", count: 2)
        try box.wake(saying: "900")
        try box.send("0")
        try bridge.awaitRest(of: "brightness", at: "0")
        #expect(try bridge.moves(of: "volume") + bridge.moves(of: "brightness") == ["50>0"])
        #expect(!bridge.log.contains("in use"))
    }

    @Test func aNoisyFaderAtRestMovesNothing() throws {
        let box = try start("pickup = false\ncolumn.1 = fader volume\ncolumn.2 = fader brightness")
        let before = try bridge.state(of: "volume")
        for index in 0..<500 { try box.send("\(700 + index * 7 % 5), 0") }
        try box.send("700, 1023")
        try bridge.awaitRest(of: "brightness", at: "100")
        #expect(try bridge.state(of: "volume") == before)
    }

    @Test func badLinesMoveNothingAndAreLoggedAtABoundedRate() throws {
        let box = try start("pickup = false\nbaud = 115200\ncolumn.1 = fader volume\ncolumn.2 = fader brightness")
        #expect(box.speed == speed_t(B115200))
        try box.wake(saying: "512|512")
        for _ in 1...100 { try box.send("0", "0|0|0", "9999|0", "nan|0", "|0", "\u{1B}ÿ\u{0}0|0", "0,5|0", "512|512") }
        try box.send(String(repeating: "0|", count: 100_000), "512|1023")
        try bridge.awaitRest(of: "brightness", at: "100")
        #expect(try bridge.moves(of: "volume").isEmpty)
        #expect((1...40).contains(bridge.warnings(about: "[serial box]").count))
        #expect(!bridge.log.contains("\u{1B}"))
    }

    @Test func talkMutesAtTheStartOnReleaseWhenUnpluggedAndAtTheEnd() throws {
        var box: SerialBox? = try start("range = 0:1\ncolumn.1 = talk volume")
        try bridge.awaitLevel(of: "volume", "50m")
        try box?.wake(saying: "0")
        for (line, level) in [("1", "50"), ("0", "50m"), ("1", "50")] {
            try box?.send(line)
            try bridge.awaitLevel(of: "volume", level)
        }
        box = nil
        try bridge.awaitLevel(of: "volume", "50m")
        box = try SerialBox(at: port)
        try bridge.awaitLog("reading ", count: 2)
        try box?.send("", "0", "0", "1")
        try bridge.awaitLevel(of: "volume", "50")
        try bridge.stop()
        #expect(try bridge.level(of: "volume") == "50m")
    }

    @Test func aPortThatIsNoneOrLacksAColumnIsAFault() throws {
        let box = try start("column.3 = fader volume\n[serial null]\ndevice = /dev/null\ncolumn.1 = fader brightness")
        try box.wake(saying: "10 2")
        try bridge.awaitFault(of: "volume", "so no column.3")
        try bridge.awaitFault(of: "brightness", "/dev/null cannot be set up as a serial port")
    }

    @Test func aBoxThatIsAwayIsNoFaultOfItsSliders() throws {
        var box: SerialBox? = try start("column.3 = fader volume")
        try box?.wake(saying: "10 2")
        try bridge.awaitFault(of: "volume", "so no column.3")
        box = nil
        try bridge.awaitLog("is not there")
        try bridge.awaitEqual(["OK count=0"]) { try bridge.daemon.connect().exchange("reports") }
        let check = try bridge.run("--check-config")
        #expect(check.status == 0 && check.errors.contains("[serial box] \(port) is not there"))
    }

    @Test func learningFindsThePortsSpeed() throws {
        let box = try SerialBox(at: port)
        let lesson = try bridge.learn(port)
        try eventually("it has tried 57600 baud: \(lesson.errors)") {
            // At another speed, a port gets noise with hardly an end of line.
            let noise = String(repeating: "\u{0}þ", count: 20)
            try box.send(text: box.speed == speed_t(B57600) ? "500|0\r\n500|0\r\n500|900\r\n" : noise)
            return lesson.output.contains("column.2")
        }
        try bridge.finish(
            lesson, with: ["[serial box]", "device = \(port)", "baud = 57600", "column.2 = fader SLIDER"])
    }

    @Test func learningPrintsTheColumnsThatMove() throws {
        let box = try SerialBox(at: port)
        let lesson = try bridge.learn(port)
        try box.wake(saying: "500|500|500")
        try box.send("502|498|900", "100|501|900")
        try bridge.finish(
            lesson, with: ["[serial box]", "device = \(port)", "column.3 = fader SLIDER", "column.1 = fader SLIDER"])
    }
}
