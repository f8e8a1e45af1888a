import SliderControls
import SliderCore
import Testing

@testable import SliderMIDI

@Suite struct ButtonTests {
    let world = World()

    init() { world.ask("define s max=100 step=1 default=50 marks=25:low") }

    private func plug(_ lines: String) throws -> SimulatedMIDI {
        let midi = try SimulatedMIDI("[midi m]\ndevice = x\n\(lines)", in: world)
        try world.run(for: .seconds(1))
        return midi
    }

    @Test(arguments: [
        ("", [1, 1, 5, 127, 126], "54"), ("encoding=sign", [1, 1, 5, 65, 66], "54"),
        ("encoding=offset", [65, 65, 69, 63, 62, 64], "54"), ("invert=true", [3], "47"),
    ])
    func aKnobStepsOnceForEachDetent(options: String, bytes: [Int], level: String) throws {
        let midi = try plug("cc.0 = knob s \(options)")
        for byte in bytes { midi.say(cc: 0, byte) }
        try world.rest()
        #expect(world.reading() == level)
    }

    @Test func noDetentIsLostBehindASlowDaemon() throws {
        world.ask("define s max=10000")
        let midi = try plug("cc.0 = knob s")
        world.lineDelay = .milliseconds(300)
        for _ in 1...2000 {
            midi.say(cc: 0, 1)
            try world.run(for: .microseconds(300))
        }
        try world.rest()
        #expect(world.reading() == "2050")
    }

    @Test func aHeldButtonRepeatsAndTheLaterOfTwoWins() throws {
        let midi = try plug("note.1 = up s\nnote.2 = down s")
        midi.say(.note(1, velocity: 100))
        try world.run(for: .milliseconds(500))
        #expect(world.reading() == "53e")
        midi.say(.note(2, velocity: 100), .note(1, velocity: 0))
        try world.run(for: .milliseconds(100))
        midi.say(.note(2, velocity: 0))
        try world.rest()
        #expect(world.reading() == "52")
    }

    @Test func aHeldButtonWhoseReleaseIsLostOnTheNetworkLetsGoAfterThirtySeconds() throws {
        let osc = try SimulatedOSC("/down = down s", in: world)
        try world.run(for: .seconds(1))
        osc.say("/down", 1)
        try world.run(for: .seconds(29))
        #expect(world.reading() == "0e")
        try world.run(for: .seconds(2))
        #expect(world.ask("set s 50")?.refusal == nil)
        for number in [1, 0] as [Number] { osc.say("/down", number) }
        try world.rest()
        #expect(world.reading() == "49")
    }

    @Test func aLampIsLitWhileItsSliderIsSo() throws {
        let midi = try plug("cc.1 = mute s\ncc.2 = set s low over=1s\ncc.3 = set s 5+")
        #expect(midi.takeSent() == [1, 2, 3].map { .control($0, value: 0) })
        midi.say(cc: 2, 127, 0)
        try world.rest()
        #expect(midi.takeSent().last == .control(2, value: 127) && world.reading() == "25")
        world.ask("mute s")
        try world.rest()
        #expect(midi.takeSent() == [.control(1, value: 127), .control(2, value: 0)])
    }

    @Test func aSceneLeavesOutWhatSomeoneHolds() throws {
        for request in ["define t max=9", "scene-put low s 5", "scene-put low t 5", "drag-begin t"] {
            world.ask(request)
        }
        let midi = try plug("cc.1 = scene low")
        midi.say(cc: 1, 127, 0)
        try world.rest()
        #expect([world.reading(), world.reading(of: "t")] == ["5", "0e"])
    }

    @Test func talkMutesASliderThatComesLateOrIsHeldOrWhoseDaemonWasAway() throws {
        let midi = try plug("cc.1 = talk mic")
        world.ask("define mic default=1")
        try world.rest()
        #expect(world.reading(of: "mic") == "1m")
        for interruption in [{ _ = world.ask("drag-begin mic") }, { world.killDaemon() }] {
            midi.say(cc: 1, 127)
            try world.run(for: .seconds(1))
            #expect(world.reading(of: "mic") == "1" && midi.takeSent().last == .control(1, value: 127))
            interruption()
            midi.say(cc: 1, 0)
            try world.run(for: .seconds(1))
            world.startDaemon()
            try world.rest()
            #expect(world.reading(of: "mic") == "1m")
        }
    }

    @Test(arguments: [true, false])
    func noLampPressesItsOwnButtonAndNoPressIsLost(deviceEchoes: Bool) throws {
        let midi = try SimulatedMIDI("[midi m]\ndevice = x\ncc.1 = mute s\ncc.2 = knob s", in: world)
        midi.onSent = { [unowned midi, unowned world] message in
            if deviceEchoes { world.after(.milliseconds(30)) { midi.say(message) } }
        }
        try world.run(for: .seconds(1))
        world.ask("mute s")
        try world.run(for: .milliseconds(100))
        for level in ["50", "50m", "50", "50m"] {
            midi.say(cc: 1, 127)
            try world.run(for: .milliseconds(10))
            midi.say(cc: 1, 0)
            try world.run(for: .milliseconds(80))
            #expect(world.reading() == level)
        }
        try world.rest()
        #expect(world.reading() == "50m")
    }
}
