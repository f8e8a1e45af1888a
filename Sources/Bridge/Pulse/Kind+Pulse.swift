import SliderCore
import SliderDevices
import SliderRule
import SliderSections

extension Kind {
    package static let pulse: Kind = .device(
        "pulse", exampleName: "volume", summary: "An output or an input of PulseAudio or PipeWire",
        keys: [Key("device", "@DEFAULT_SINK@, @DEFAULT_SOURCE@ or a device's name")], identity: ["device"],
        policy: Policy(.sound(.speaker), usualStart: .device)
    ) { form, _ in
        let choice: PulseChoice = form.text("device").map(PulseChoice.init(parsing:)) ?? .defaultSink
        form["device"] = choice.description
        return choice
    } list: { services in
        let found: PulseNode.Inventory = PulseNode.inventory(services)
        if let trouble = found.trouble { services.log(.warning, trouble.message) }
        return PulseNode.suggestions(for: (try? found.get()) ?? [])
    }

    package static let pulseApps: Kind = .synchronized(
        "pulse-apps", exampleName: "app/", summary: "A slider for each application that is playing",
        keys: [Key("master", "The master of each slider that is made")],
        policy: Policy(.sound(.application), usualStart: .device)
    ) { form, prefix, policy throws(Refusal) in
        policy.master = form.take("master", Spelling.name)
        guard prefix.hasSuffix("/") else {
            throw Refusal(.invalid, "\(prefix.cited) must end in /, as in [pulse-apps app/]")
        }
        guard (try? Spelling.name(prefix + String(repeating: "a", count: Suggestion.longestWord))) != nil else {
            throw Refusal(.invalid, "\(prefix.cited) leaves no room for an application's name")
        }
        return Applications(prefix: prefix, policy: policy)
    } list: { services in
        let isThere: Bool = (try? PulseNode.inventory(services).get())?.isEmpty == false
        return isThere ? [Suggestion("app/", remark: "Each application that is playing")] : []
    }
}

/// What `[pulse-apps]` asks for.
struct Applications: SectionPlan {
    /// What the sliders' names start with.
    let prefix: String
    let policy: Policy

    func start(_ services: Services) throws -> any RunningSection { try section(services) }
}

extension PulseChoice: DevicePlan {
    func makeDevice(in context: DeviceContext) throws -> any Device { try device(context.services) }

    func warnings(_ services: Services) -> [String] {
        guard case .device(let name) = self, let names = try? PulseNode.inventory(services).get().map(\.name),
            !names.contains(name), !name.hasSuffix(".monitor")
        else { return [] }
        return ["the sound server has no device \(name.cited)\(NearMiss.hint(forDevice: name, among: names))"]
    }
}

extension PulseNode {
    /// The real outputs and inputs.
    fileprivate typealias Inventory = Result<[PulseNode], Trouble>

    fileprivate static func inventory(_ services: Services) -> Inventory { services.once { askServer(services) } }
}

#if Bridge
extension Applications {
    fileprivate func section(_ services: Services) throws -> any RunningSection {
        try ApplicationsSection(self, services)
    }
}

extension PulseChoice {
    fileprivate func device(_ services: Services) throws -> any Device {
        let server = try PulseServer(watching: [.sink, .source], on: services.loop)
        let device = PulseDevice(self, on: server)
        server.onEvent = { [weak device] in device?.onEvent() }
        return device
    }
}

extension PulseNode {
    private static func askServer(_ services: Services) -> Inventory {
        do {
            let server = try PulseServer(watching: [], on: services.loop)
            var answer: Inventory?
            server.findDevices { answer = $0 }
            withExtendedLifetime(server) { _ = services.loop.run(for: .seconds(5)) { answer != nil } }
            return answer ?? .failure(Trouble("the sound server does not answer"))
        } catch {
            return .failure(Trouble(error.description))
        }
    }
}
#else
extension Applications {
    fileprivate func section(_: Services) throws -> any RunningSection { throw withoutLibrary("libpulse") }
}

extension PulseChoice {
    fileprivate func device(_: Services) throws -> any Device { throw withoutLibrary("libpulse") }
}

extension PulseNode {
    private static func askServer(_: Services) -> Inventory { .failure(Trouble(withoutLibrary("libpulse").message)) }
}
#endif
