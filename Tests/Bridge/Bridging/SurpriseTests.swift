import SliderCore
import SliderRule
import Testing

/// Nothing gets louder, opens or goes dark unless someone asks for that.
struct SurpriseTests: RuleSuite {
    let world = World()

    @Test(
        arguments: [
            (Role.microphone, true, 60, "20m 20m 0"), (.speaker, false, 100, "20 20 20"),
            (.screen, false, 0, "20 20 20"), (.speaker, false, 10, "10 10 10"),
        ] as [(Role, Bool, Number, String)], [false, true])
    func aValueAfterNoneIsAMeeting(_ given: (role: Role, muted: Bool, level: Number, outcome: String), fails: Bool)
        throws
    {
        define(at: 20)
        _ = join(SimulatedDevice(given.role, at: 20, muted: given.muted))
        let other = join(SimulatedDevice(.plain, at: 20), hasMet: false)
        other.isReadable = fails
        _ = try rest()
        other.change { $0.failureRate = fails ? 1 : 0 }
        try world.run(for: .seconds(1))
        other.change { ($0.isReadable, $0.failureRate, $0.setting.level) = (true, 0, given.level) }
        #expect(try rest() == given.outcome)
    }

    @Test(arguments: [(10, "60 60 60"), (1000, "20 20 20")])
    func aMomentWithoutAValueIsNoAbsence(milliseconds: Int, outcome: String) throws {
        define(at: 20)
        _ = join(SimulatedDevice(.speaker, at: 20))
        let knob = join(SimulatedDevice(.plain, at: 20))
        _ = try rest()
        knob.change { $0.isReadable = false }
        try world.run(for: .milliseconds(milliseconds))
        knob.change { ($0.isReadable, $0.setting.level) = (true, 60) }
        #expect(try rest() == outcome)
    }

    @Test func aSoundThatIsOnlyWrittenRisesAndOpensOnlyWithItsSlider() throws {
        define(at: 90)
        let device = join(SimulatedDevice(.speaker, at: 20), hasMet: false) { $0.direction = .toDevice }
        func ask(_ request: String) throws -> String {
            _ = try rest()
            world.ask(request)
            return try rest()
        }
        #expect(try ask("step s down") == "85 20")
        device.change { ($0.origin, $0.setting.level) = ("headphones", 15) }
        #expect(try ask("step s down") == "80 15")
        device.change { $0.setting.isMuted = true }
        #expect(try ask("set s 10") == "10 10m")
        #expect(try ask("set s 40") == "40 40m")
        device.change { $0.setting.level = 25 }
        #expect(try ask("mute s") == "40m 25m")
        #expect(try ask("mute s off") == "40 25")
    }

    @Test(arguments: [Nature.light(.plain), .light(.screen), Nature()])
    func aDarkDeviceThatAppearsDimsNoScreen(nature: Nature) throws {
        define(at: 80, "floor=1")
        let dark = join(SimulatedDevice(nature, at: 0), hasMet: false)
        dark.isPresent = false
        let screen = join(SimulatedDevice(.screen, at: 80))
        _ = try rest()
        dark.change { $0.isPresent = true }
        #expect(try rest() == "80 80 80")
        #expect(screen.writes.isEmpty)
    }

    @Test(arguments: ["floor=0", "floor=1"])
    func aDarkDeviceThatDecidesAStartBlacksOutNoScreen(keys: String) throws {
        define(at: 80, keys)
        _ = join(SimulatedDevice(.light(.plain), at: 0), hasMet: false)
        let screen = join(SimulatedDevice(.screen, at: 80))
        #expect(try rest() == "80 80 80")
        #expect(screen.writes.isEmpty)
    }

    @Test(
        arguments: [Role.speaker, .microphone],
        [
            ("mute s on", 70, "80m 80m"), ("mute s on", 10, "80m 80m"), ("set s 20", 100, "20 20"),
            ("set s 20", 40, "20 20"), ("set s 20", 10, "10 10"),
        ] as [(String, Number, String)])
    func aFadeDownOutlastsANewDevice(role: Role, _ given: (request: String, level: Number, outcome: String)) throws {
        let device = try startFade(given.request, of: role)
        device.change { ($0.origin, $0.setting.level) = ("headset", given.level) }
        #expect(try rest() == given.outcome)
        #expect(device.writes.allSatisfy { $0.new.isMuted || $0.new.level <= $0.old.level })
    }

    @Test(arguments: [("mute s on", "80m 80m"), ("set s 20", "20 20")])
    func aFadeDownOutlastsARestart(request: String, outcome: String) throws {
        define(at: 80)
        world.ask("\(request) over=4s")
        try world.run(for: .seconds(1))
        _ = join(SimulatedDevice(.speaker, at: 75), hasMet: false)
        #expect(try rest() == outcome)
    }

    @Test func aMutingThatASoundMissedLandsWhenItIsBack() throws {
        let device = try startFade("mute s on", of: .speaker)
        device.change { $0.isPresent = false }
        try world.run(for: .seconds(5))
        device.change { ($0.isPresent, $0.setting.level) = (true, 100) }
        #expect(try rest() == "100m 100m")
    }

    @Test(arguments: [(45, false, "50 50"), (20, true, "20 20")])
    func theDefaultAfterADaemonsRestartLandsOnlyAsAPress(level: Int, isLost: Bool, outcome: String) throws {
        define(at: level, "default=50")
        _ = join(SimulatedDevice(.speaker, at: Number(level)))
        _ = try rest()
        world.killDaemon(losingDatabase: isLost)
        world.startDaemon()
        world.ask(isLost ? "define s max=100 step=1 increment=5 unit=% default=50" : "step s up")
        #expect(try rest() == outcome)
    }

    @Test(arguments: [("drag-begin s", "60m 60m"), ("step s down", "55m 55m")])
    func aSpeakerThatIsMutedDuringAMoveStaysMuted(request: String, outcome: String) throws {
        define(at: 60)
        let device = join(SimulatedDevice(.speaker, at: 60)) { $0.pacing.debounce = .milliseconds(500) }
        _ = try rest()
        world.ask(request)
        try world.run(for: .milliseconds(100))
        device.change { $0.setting.isMuted = true }
        #expect(try rest() == outcome)
    }

    @Test(arguments: [Role.speaker, .microphone, .application])
    func mutingASoundEndsADragSoThatItsNextMoveOpensNothing(role: Role) throws {
        define(at: 60)
        let device = join(SimulatedDevice(role, at: 60))
        _ = try rest()
        world.ask("drag-begin s track=100 at=60")
        world.ask("drag-move s 70")
        try world.run(for: .seconds(1))
        #expect(world.state()?.isEditing == true && device.setting == Setting(level: 70))
        device.change { $0.setting.isMuted = true }
        try world.run(for: .seconds(1))
        #expect(world.state()?.isEditing == false)
        #expect(world.ask("drag-move s 90")?.refusal != nil)
        #expect(try rest() == "70m 70m")
        #expect(device.writes.allSatisfy { $0.new.isMuted || !$0.old.isMuted })
    }

    @Test func switchingALampOffEndsNoDrag() throws {
        define(at: 60)
        let device = join(SimulatedDevice(Nature(muting: .power), at: 60))
        _ = try rest()
        world.ask("drag-begin s")
        device.change { $0.setting.isMuted = true }
        try world.run(for: .seconds(1))
        #expect(world.state()?.isEditing == true && device.setting == Setting(level: 60))
    }

    @Test func aNewMicrophoneIsMutedThoughTheDaemonIsAway() throws {
        define(at: 60)
        let device = join(SimulatedDevice(.microphone, at: 60, muted: true))
        _ = try rest()
        world.killDaemon()
        device.change { ($0.origin, $0.setting) = ("headset", Setting(level: 40)) }
        try world.run(for: .seconds(2))
        #expect(device.setting == Setting(level: 40, isMuted: true))
        world.startDaemon()
        #expect(try rest() == "40m 40m")
    }

    /// A quarter of the way into a fade from 80.
    private func startFade(_ request: String, of role: Role) throws -> SimulatedDevice {
        define(at: 80)
        let device = join(SimulatedDevice(role, at: 80))
        _ = try rest()
        world.ask("\(request) over=4s")
        try world.run(for: .seconds(1))
        return device
    }
}
