import SliderCore
import Testing

@testable import SliderMIDI

@Suite struct MackieTests {
    let world = World()
    let midi: SimulatedMIDI

    init() throws {
        for index in 1...10 { world.ask("define ch/\(index) max=100 step=1 default=\(index) unit=dB") }
        for request in ["define ch/10 order=1", "define ch/main", "define other"] { world.ask(request) }
        midi = try SimulatedMIDI(
            "[mackie m]\ndevice = x\nsliders = ch/*\nmain = ch/main\nnote.17 = set other max", in: world)
        try world.run(for: .seconds(2))
    }

    /// The two rows of the display.
    private func display(model: UInt8 = 0x14) -> [String] {
        var cells = [UInt8](repeating: 0x20, count: 112)
        for case (_, .exclusive(let data)) in midi.sent where data.starts(with: [0, 0, 0x66, model, 0x12]) {
            cells.replaceSubrange(Int(data[5])..<Int(data[5]) + data.count - 6, with: data[6...])
        }
        return [cells[..<56], cells[56...]].map { String(decoding: $0, as: UTF8.self) }
    }

    private func titles() throws -> [Substring] {
        try world.rest()
        return display()[0].split(separator: " ")
    }

    private func press(_ note: Int) { midi.say(.note(note, velocity: 127), .note(note, velocity: 0)) }

    @Test func stripsShowSlidersByOrderAndNameAndArePaged() throws {
        #expect(try titles() == ["ch/10", "ch/1", "ch/2", "ch/3", "ch/4", "ch/5", "ch/6", "ch/7"])
        #expect(display()[1].hasPrefix("10 dB  1 dB   2 dB"))
        for note in [47, 47] { press(note) }
        #expect(try titles() == ["ch/8", "ch/9"])
        press(48)
        #expect(try titles() == ["ch/7", "ch/8", "ch/9"])
        for request in ["remove ch/8", "define ch/11"] { world.ask(request) }
        #expect(try titles() == ["ch/7", "ch/9", "ch/11"])
        for note in [46, 49] { press(note) }
        #expect(try titles().first == "ch/1")
    }

    @Test func aKnobStepsAndGoesBackToTheDefaultAndALineTakesAKeyOver() throws {
        midi.say(.control(16, value: 41), .control(16, value: 65))
        try world.rest()
        #expect(world.reading(of: "ch/10") == "50" && midi.takeSent().contains(.control(48, value: 0x26)))
        for note in [32, 16, 17] { press(note) }
        try world.rest()
        #expect(["ch/10", "ch/1", "other"].map(world.reading) == ["10m", "1", "1"])
        #expect(midi.takeSent().contains(.note(16, velocity: 127)))
    }

    @Test func aRestingHandKeepsItsSliderThroughARestartOfTheDaemon() throws {
        midi.say(.note(112, velocity: 127), .bend(8192, channel: 9))
        try world.run(for: .seconds(100))
        #expect(world.reading(of: "ch/main") == "0.5e")
        world.killDaemon()
        world.startDaemon()
        try world.rest()
        midi.say(.bend(9000, channel: 9))
        try world.rest()
        #expect(world.reading(of: "ch/main") == "0e")
        midi.unplug()
        try world.rest()
        #expect(world.reading(of: "ch/main") == "0")
    }

    @Test func pagingUnderAHandMakesNoOtherSliderJump() throws {
        midi.say(.note(104, velocity: 127), .bend(16383))
        press(47)
        midi.say(.bend(16000), .note(104, velocity: 0))
        try world.rest()
        #expect(["ch/10", "ch/8"].map(world.reading) == ["100", "8"])
        #expect(midi.takeSent().contains(.bend(1311)))
    }

    @Test func aFaderOfTenBitsReachesTheTop() throws {
        world.ask("define ch/main step=0")
        midi.say(.note(112, velocity: 127), .bend(1023 << 4, channel: 9), .note(112, velocity: 0))
        try world.rest()
        #expect(world.reading(of: "ch/main") == "1")
    }

    @Test func stripsWithoutMotorsPickTheirSlidersUpAndKeepTheirLamps() throws {
        let plain = try SimulatedMIDI("[mackie plain]\ndevice = y\nsliders = ch/9\nmotors = false", in: world)
        try world.run(for: .seconds(2))
        for (place, reading) in [(16383, "9"), (8192, "9"), (0, "0")] {
            plain.say(.bend(place))
            try world.run(for: .seconds(2))
            #expect(world.reading(of: "ch/9") == reading)
        }
        world.ask("mute ch/9")
        try world.rest()
        #expect(plain.takeSent().contains(.note(16, velocity: 127)))
    }

    @Test func anExtenderGetsItsOwnDisplay() throws {
        #expect(midi.sent.contains { $0.message == .exclusive([0, 0, 0x66, 0x15, 0]) })
        midi.say(.exclusive([0, 0, 0x66, 0x15, 0x01, 1, 2, 3]))
        try world.rest()
        #expect(display(model: 0x15) == display())
    }

    @Test func aSurfaceThatIsSwitchedOnBehindItsCableIsSentEverything() throws {
        let before = display()
        _ = midi.takeSent()
        midi.say(.exclusive([0, 0, 0x66, 0x14, 0x01] + "XYZ0001".utf8 + [0x57, 0x18, 0x61, 0x05]))
        try world.rest()
        #expect(display() == before && midi.takeSent().contains(.bend(1638)))
    }

    @Test(
        arguments: [
            (0x10, [0x57, 0x18, 0x61, 0x05], [0x64, 0x5A, 0x5E, 0x57]),
            (0x11, [0x00, 0x7F, 0x7F, 0x7F], [0x76, 0x78, 0x7C, 0x00]),
        ] as [(UInt8, [UInt8], [UInt8])])
    func aLogicControlIsAnsweredAndThenSentEverything(model: UInt8, challenge: [UInt8], response: [UInt8]) throws {
        let (before, head, serial) = (display(), [0, 0, 0x66, model], Array("LC00042".utf8))
        _ = midi.takeSent()
        midi.listenAfresh()
        try world.rest()
        #expect(midi.takeSent().contains(.exclusive(head + [0])))
        midi.say(.exclusive(head + [1] + serial), .exclusive(head + [1] + serial + challenge))
        let reply: [UInt8] = head + [2] + serial + response
        #expect(midi.takeSent() == [.exclusive(reply)])
        midi.say(.exclusive(head + [3] + serial))
        try world.rest()
        #expect(display(model: model) == before && midi.log.isEmpty)
        midi.say(.exclusive(head + [4] + serial))
        #expect(midi.log == ["the surface refuses our answer; switch it to Mackie Control mode"])
    }

    @Test(arguments: [
        ("app/firefox", "firefo "), ("a/b", "a/b    "), ("Küche", "Kuche  "), ("Łódź", "Lodz   "),
        ("e\u{301}音🎚", "e??    "),
        ("\u{F7}\u{F0}\u{7F}", "???    "), ("", "       "),
    ])
    func aTitleIsSixPlainCharacters(title: String, shown: String) {
        #expect(MackieCell(title: title).bytes == Array(shown.utf8))
    }

    @Test(arguments: [
        ("-6 dB", "-6 dB  "), ("-6.5 dB", "-6.5dB "), ("-12.5 dB", "-12.5  "), ("0.123456", "0.1234 "),
        ("1234567", "###### "), ("21.5 °C", "21.5oC "), ("Very high", "Very h "),
    ])
    func aReadingIsNeverCutToLookLikeAnother(reading: String, shown: String) {
        #expect(MackieCell(reading: reading).bytes == Array(shown.utf8))
    }
}
