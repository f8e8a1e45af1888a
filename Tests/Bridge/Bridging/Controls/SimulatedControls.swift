import SliderControls
import SliderCore
import SliderProtocol
import SliderSections
import Testing

@testable import SliderMIDI
@testable import SliderOSC

extension World {
    /// A surface with the bridge's own wiring, on a connection to the engine.
    func surface<Address>(complaining: @escaping (String) -> Void = { Issue.record("\($0)") }) -> Surface<Address> {
        let transport = SimulatedTransport(as: "controls", to: "*", in: self)
        otherTransports.append(transport)
        let log = SectionLog { severity, message in if severity < .debug { complaining(message()) } }
        return Surface(of: [], on: DaemonLink(over: transport), agenda: timers, log: log)
    }

    /// A slider's level, with an `m` after it if it is muted and an `e` if it is being edited.
    func reading(of name: String = "s") -> String {
        guard let state = state(of: name) else { return "" }
        return "\(state.restore ?? state.value)\(state.isMuted ? "m" : "")\(state.isEditing ? "e" : "")"
    }
}

/// A `[midi]` or `[mackie]` section, with the test at the other end of the cable.
final class SimulatedMIDI {
    private(set) var sent: [(time: Instant, message: MIDIMessage)] = []
    var onSent: (MIDIMessage) -> Void = { _ in }
    private(set) var log: [String] = []
    let surface: Surface<MIDISurface.Address>

    private var joint: MIDISurface?

    /// It is plugged in at once.
    init(_ section: String, in world: World) throws {
        let plan = try #require(BridgeConfiguration(section).sections[0].plan as? MIDIPlan)
        surface = world.surface()
        joint = MIDISurface(
            plan, on: surface, agenda: world.timers, log: SectionLog { [unowned self] in log.append($1()) })
        joint?.send = { [unowned self, unowned world] message in
            sent.append((world.now, message))
            onSent(message)
        }
        plug()
    }

    func plug() { joint?.hear(.appeared) }
    func unplug() { joint?.hear(.left) }
    func listenAfresh() { joint?.hear(.needsEverything) }

    func say(_ messages: MIDIMessage...) { for message in messages { joint?.hear(.message(message)) } }
    func say(cc number: Int, _ values: Int...) { for value in values { say(.control(number, value: value)) } }

    func takeSent() -> [MIDIMessage] {
        defer { sent = [] }
        return sent.map(\.message)
    }
}

/// An `[osc]` section, without its sockets.
final class SimulatedOSC {
    var onSent: (String, Number) -> Void = { _, _ in }

    private let joint: OSCSurface

    init(_ keys: String, in world: World) throws {
        let plan = try #require(BridgeConfiguration("[osc o]\nsend = [::1]:1\n\(keys)").sections[0].plan as? OSCPlan)
        let surface: Surface<String> = world.surface()
        joint = OSCSurface(plan.settings, on: surface, log: SectionLog { _, _ in })
        joint.send = { [unowned self] in onSent($0, $1) }
        surface.deviceAppeared()
    }

    func say(_ address: String, _ number: Number) {
        joint.take(OSCMessage(address: address, argument: .number(number)))
    }
}

/// The first fader of a Mackie surface. It glides to where it is sent, and says so late and slightly off.
final class MotorFader {
    private static let tick: Duration = .milliseconds(20)

    private(set) var place: Int
    private(set) var isInHand = false
    /// The last place that it was sent.
    private(set) var goal: Int?
    /// Whether it tells of its own travel, and whether it senses a finger.
    let reports: Bool
    let sensesTouch: Bool

    private unowned let world: World
    private unowned let midi: SimulatedMIDI
    private let lateness: Duration
    private let error: Int
    private let stride: Int
    private var isGliding = false

    init(on midi: SimulatedMIDI, in world: World) {
        (self.midi, self.world, place) = (midi, world, world.number(in: 0...16383))
        (reports, sensesTouch) = (world.chance(0.7), world.chance(0.6))
        (lateness, error, stride) = (
            world.upTo(.milliseconds(400)), world.number(in: -250...250), world.pick(800, 16383)
        )
        midi.onSent = { [unowned self] message in
            guard case .bend(let wanted, channel: 1) = message else { return }
            goal = wanted
            glide()
        }
    }

    func grab() {
        isInHand = true
        if sensesTouch { midi.say(.note(104, velocity: 127)) }
    }

    func push(to new: Int) {
        place = new
        midi.say(.bend(new))
    }

    /// The motor then makes for the last place that it was sent, however old that is.
    func letGo() {
        isInHand = false
        if sensesTouch { midi.say(.note(104, velocity: 0)) }
        world.after(sensesTouch ? Self.tick : .milliseconds(400)) { [self] in glide() }
    }

    private func glide() {
        guard !isGliding else { return }
        isGliding = true
        world.after(Self.tick) { [self] in
            isGliding = false
            guard !isInHand, let goal, goal != place else { return }
            place += (goal - place).clamped(to: -stride...stride)
            let said = (place + error).clamped(to: 0...16383)
            if reports { world.after(lateness) { [self] in midi.say(.bend(said)) } }
            glide()
        }
    }
}
