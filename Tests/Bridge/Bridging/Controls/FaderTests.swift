import SliderControls
import SliderCore
import Testing

@testable import SliderMIDI

@Suite struct FaderTests {
    let world = World()

    init() { world.ask("define s max=100 step=0.1 default=50") }

    private func plug(_ lines: String = "cc.0 = fader s") throws -> SimulatedMIDI {
        let midi = try SimulatedMIDI("[midi m]\ndevice = x\n\(lines)", in: world)
        try world.run(for: .seconds(2))
        return midi
    }

    /// The slider just after each value.
    private func readings(_ midi: SimulatedMIDI, _ values: Int...) throws -> [String] {
        try values.map { value in
            midi.say(cc: 0, value)
            try world.run(for: .milliseconds(20))
            return world.reading()
        }
    }

    @Test func aFaderTakesOverOnceItCrossesItsSliderAndAgainAfterSomeoneElse() throws {
        let midi = try plug()
        #expect(try readings(midi, 0, 32, 70, 64, 127, 0) == ["50", "50", "54.8e", "50e", "100e", "0e"])
        try world.rest()
        world.ask("set s 75")
        try world.rest()
        #expect(try readings(midi, 1, 64, 127) == ["75", "75", "100e"])
    }

    @Test func aMoveIsOneDragOneSaveAndOneUndo() throws {
        let midi = try plug("pickup = false\ncc.0 = fader s invert=true")
        let commits = world.commitCount
        #expect(try readings(midi, 10, 10, 32, 0) == ["50", "50", "75e", "100e"])
        try world.run(for: .milliseconds(270))
        #expect(world.reading() == "100e")
        try world.run(for: .milliseconds(20))
        #expect(world.reading() == "100" && world.commitCount == commits + 1)
        world.ask("undo")
        #expect(world.reading() == "50")
    }

    @Test func whatADeviceSaysAsItIsPluggedInMovesNothing() throws {
        let midi = try plug("pickup = false\ncc14.0 = fader s\ncc.1 = mute s\ncc.2 = knob s")
        midi.plug()
        for (number, value) in [(0, 10), (32, 5), (1, 127), (2, 3), (0, 120), (32, 0)] { midi.say(cc: number, value) }
        try world.rest()
        #expect(world.state()?.sequence == 1)
    }

    @Test func theHalvesOfAPairMoveAsOneAndEitherMayComeAlone() throws {
        world.ask("define s max=16384 step=1")
        let midi = try plug("pickup = false\ncc14.0/1 = fader s")
        var seen: [String] = []
        for (number, value) in [(0, 1), (32, 0), (0, 2), (32, 100), (32, 101), (0, 3)] {
            midi.say(cc: number, value)
            try world.run(for: .milliseconds(1))
            seen.append(world.reading())
        }
        try world.rest()
        #expect(seen + [world.reading()] == ["50", "50", "50", "356e", "357e", "357e", "384"])
        #expect(midi.takeSent().suffix(2) == [.control(0, value: 3), .control(32, value: 0)])
    }

    @Test func aSliderThatIsHeldOrMissingIsPassedOverAndPickedUpLater() throws {
        let midi = try plug("pickup = false\ncc.0 = fader s")
        world.ask("drag-begin s")
        #expect(try readings(midi, 10, 20, 30) == ["50e", "50e", "50e"])
        world.ask("drag-end s")
        #expect(try readings(midi, 40, 127) == ["50e", "100e"])
        try world.rest()
        world.ask("remove s")
        _ = try readings(midi, 120, 110)
        world.ask("define s max=100 step=1 default=10")
        #expect(try readings(midi, 100, 0) == ["10e", "0e"])
    }

    @Test func aFaderPicksUpASliderThatRestsAtItsCeiling() throws {
        world.ask("define s ceiling=50")
        let midi = try plug()
        #expect(try readings(midi, 127, 100, 32) == ["50", "50", "25e"])
    }

    @Test func feedbackGoesToEveryControlButTheOneThatIsHeldOnTheChannelThatItUsed() throws {
        let midi = try plug("cc.0 = fader s\ncc.1/5 = fader s")
        #expect(midi.takeSent() == [.control(0, value: 64), .control(1, value: 64, channel: 5)])
        for value in [64, 90] { midi.say(.control(0, value: value, channel: 3)) }
        try world.run(for: .milliseconds(100))
        #expect(midi.takeSent() == [.control(1, value: 90, channel: 5)])
        try world.rest()
        #expect(midi.takeSent() == [.control(0, value: 90, channel: 3)])
        world.ask("set s 0.1+")
        try world.rest()
        #expect(midi.takeSent().isEmpty)
    }

    @Test func withoutFeedbackNothingIsSentAndAMotorFaderNeedsPickup() throws {
        let midi = try plug("feedback = false\nmotors = true\ncc.0 = fader s\ncc.1 = mute s")
        #expect(try readings(midi, 0, 10, 127) == ["50", "50", "100e"])
        try world.rest()
        #expect(midi.sent.isEmpty)
    }

    @Test func aFloodBuildsNoBacklogBehindASlowDaemon() throws {
        let midi = try plug("pickup = false\ncc.0 = fader s")
        world.lineDelay = .milliseconds(500)
        for index in 0...3000 {
            midi.say(cc: 0, index % 100)
            try world.run(for: .microseconds(250))
        }
        try world.rest()
        #expect(try world.reading() == "0" && #require(world.state()).sequence < 1000)
    }

    @Test func aNoisyFaderRestsInItsDeadBandYetReachesEveryPlace() throws {
        let surface: Surface<Int> = world.surface()
        var traits = Traits(travel: DeviceRange(first: 0, last: 1023), manner: .states)
        traits.deadband = 1
        surface.bind(0, to: .fader("s"), traits: traits)
        surface.deviceAppeared()
        func stay(around centre: Int, noise: Int = 0, for count: Int = 1) throws -> String {
            for _ in 1...count {
                surface.take(.number(Number(min(centre + world.number(in: -noise...noise), 1023))), from: 0)
                try world.run(for: .milliseconds(10))
            }
            return world.reading()
        }
        #expect(try stay(around: 300, noise: 4, for: 500) == "50" && world.state()?.sequence == 1)
        #expect(try [stay(around: 511), stay(around: 512), stay(around: 513)] == ["49.9e", "50e", "50.1e"])
        _ = try stay(around: 1010, noise: 2, for: 40)
        let sequence = world.state()?.sequence
        #expect(try !stay(around: 1010, noise: 2, for: 500).hasSuffix("e") && world.state()?.sequence == sequence)
        #expect(try stay(around: 1021, noise: 2, for: 100) == "100")
        _ = try [stay(around: 900), stay(around: 1016, for: 40)]
        #expect(try stay(around: 1023, for: 40) == "100")
    }

    @Test(arguments: [([0, 300, 600, 900, 901, 900], "50"), ([0, 300, 301, 1023], "100e"), ([0, -1, 1023], "100e")])
    func aSketchThatClimbsToItsFirstReadingMovesNothing(numbers: [Int], reading: String) throws {
        let surface: Surface<Int> = world.surface()
        var traits = Traits(travel: DeviceRange(first: 0, last: 1023), manner: .states)
        (traits.deadband, traits.settlingTime) = (1, .seconds(1))
        surface.bind(0, to: .fader("s"), traits: traits)
        surface.deviceAppeared()
        try world.rest()
        // -1 stands for a second of silence.
        for number in numbers {
            if number >= 0 { surface.take(.number(Number(number)), from: 0) }
            try world.run(for: number < 0 ? .seconds(1) : .milliseconds(30))
        }
        #expect(world.reading() == reading)
    }

    @Test func aTouchThatIsNeverReleasedEndsAfterThirtySecondsOfSilence() throws {
        let osc = try SimulatedOSC("sliders = s", in: world)
        try world.run(for: .seconds(1))
        osc.say("/touch/s", 1)
        try world.run(for: .seconds(20))
        osc.say("/value/s", 7)
        try world.run(for: .seconds(29))
        #expect(world.reading() == "7e")
        try world.run(for: .seconds(2))
        #expect(world.reading() == "7")
    }
}
