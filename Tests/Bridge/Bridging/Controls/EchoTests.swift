import SliderCore
import Testing

/// Telling feedback that comes back from what someone means.
@Suite struct EchoTests {
    let world = World()

    init() { world.ask("define s max=100 step=0.1 default=50") }

    private func start(_ keys: String) throws -> SimulatedOSC {
        let osc = try SimulatedOSC(keys, in: world)
        try world.run(for: .seconds(2))
        return osc
    }

    @Test(
        arguments: [("/f = fader s", 0.01), ("motors = true\n/f = fader s", -0.015), ("sliders = s", 0)]
            as [(String, Number)])
    func anOSCPeerThatEchoesLateAndOffMovesNothing(keys: String, error: Number) throws {
        let osc = try SimulatedOSC(keys, in: world)
        osc.onSent = { [unowned osc, unowned world] address, number in
            world.after(.milliseconds(200)) { osc.say(address, number + error) }
        }
        for request in ["set s 20", "set s 80 over=1s", "drag-begin s", "set s 30", "drag-end s", "mute s", "set s 60"]
        {
            try world.run(for: .milliseconds(150))
            #expect(world.ask(request)?.refusal == nil)
        }
        try world.rest()
        #expect(world.reading() == "60")
    }

    @Test(
        arguments: [("/f", [0.51, 0.52, 0.51, 0.5, 0.49], 100), ("/value/s", [20, 80, 20, 80, 20, 80], 1)]
            as [(String, [Number], Double)])
    func movesThatStayNearTheirOwnFeedbackAllLand(address: String, numbers: [Number], factor: Double) throws {
        let osc = try start("sliders = s\n/f = fader s")
        for number in numbers {
            osc.say(address, number)
            try world.run(for: .milliseconds(350))
            #expect(Double(world.reading()) == (Double(number) * factor).rounded())
        }
    }

    @Test func aProgramCanPutBackWhatSomeoneHasJustChanged() throws {
        let osc = try start("sliders = s")
        for _ in 1...20 {
            osc.say("/value/s", 20)
            try world.run(for: .milliseconds(350))
            #expect(world.reading() == "20")
            world.ask("set s 70")
            try world.run(for: .milliseconds(50))
        }
    }

    @Test(arguments: [50, 400]) func aPeerThatStartsLateAndEchoesItsOwnMoveComesToRest(milliseconds: Int) throws {
        let osc = try start("/f = fader s")
        osc.onSent = { [unowned osc, unowned world] address, number in
            world.after(.milliseconds(milliseconds)) { osc.say(address, number + 0.002) }
        }
        osc.say("/f", 0.2)
        try world.run(for: .seconds(60))
        #expect(try (20...22).contains(#require(world.state()).value) && !world.reading().hasSuffix("e"))
    }
}
