import SliderCore
import SliderSystem

/// A section of the configuration at work. It stops when it is let go of.
protocol RunningSection: Waiter {
    var pairings: [Pairing] { get }
}

/// A section with one slider and one device.
final class SingleSection: RunningSection {
    private let session: Session
    /// What the device depends on, and does not serve itself.
    private let support: (any Waiter)?

    init(_ section: DeviceSection, device: any Device, support: (any Waiter)? = nil, in surroundings: Surroundings)
        throws(Refusal)
    {
        session = try Session(section, following: section.slider, in: surroundings)
        session.pair(device, with: section.slider)
        self.support = support
    }

    var pairings: [Pairing] { Array(session.pairings.values) }

    func prepare(_ wait: inout Wait) {
        support?.prepare(&wait)
        session.prepare(&wait)
    }

    func serve(_ ready: Wait.Ready) {
        support?.serve(ready)
        session.serve(ready)
    }
}

extension DeviceSection {
    func start(in surroundings: Surroundings) throws -> any RunningSection {
        switch device {
        case .backlight(let backlight):
            return try SingleSection(self, device: WatchedDevice(backlight), in: surroundings)
        case .file(let file):
            return try SingleSection(self, device: WatchedDevice(file), in: surroundings)
        case .command(let commands):
            let log = SectionLog(log: surroundings.log, heading: heading)
            return try SingleSection(self, device: CommandDevice(commands, log: log), in: surroundings)
        #if Bridge
        case .pulse(let choice):
            let server = try PulseServer(watching: [.sink, .source])
            let device = PulseDevice(choice, on: server)
            server.onEvent = { [weak device] in device?.onEvent() }
            return try SingleSection(self, device: device, support: server, in: surroundings)
        case .applications:
            return try ApplicationsSection(self, in: surroundings)
        case .topic(let topic):
            let log = SectionLog(log: surroundings.log, heading: heading)
            return try SingleSection(self, device: TopicDevice(topic, log: log), in: surroundings)
        #else
        case .topic:
            throw Refusal(.invalid, withoutLibrary("libmosquitto"))
        case .pulse, .applications:
            throw Refusal(.invalid, withoutLibrary("libpulse"))
        #endif
        }
    }
}

extension MQTTSettings {
    func start(in surroundings: Surroundings) throws -> any Waiter {
        #if Bridge
        try NodeSection(self, in: surroundings)
        #else
        throw Refusal(.invalid, withoutLibrary("libmosquitto"))
        #endif
    }
}
