import SliderControls
import SliderCore
import SliderNetwork
import SliderSections

extension Kind {
    package static let osc = Kind(
        "osc", exampleName: "tablet", summary: "Open Sound Control over UDP. Each line is /ADDRESS = ACTION",
        keys: [
            Key("listen", "the address and port to listen on; 127.0.0.1:9000 unless given"),
            Key("allow", "the addresses and networks that may send, which listening beyond this machine needs"),
            Key("send", "the hosts and ports that get feedback"),
            Key("sliders", "patterns of sliders that get /position, /value, /touch and /mute addresses"), .pickup,
            .deadband, .feedback, .motors,
        ],
        read: { form throws(Refusal) in try OSCPlan(&form) }, learn: learn)

    /// Its device is an address to listen on. Nothing is moved, so anyone may send.
    private static func learn(_ device: String, services: Services, print: @escaping (String) -> Void) throws
        -> AnyObject?
    {
        guard let address = try? OSCPlan.listenAddress(device) else { return nil }
        try Liblo.checkIsBuilt()
        let lesson = Lesson(
            kind: "osc", title: "tablet", entries: ["listen": address.description], on: services.agenda, print: print)
        let listener = OSCListener(at: address, allowing: nil, services: services, outage: Outage(log: services.log))
        listener.onMessage = { [unowned lesson] message, sender in
            guard let key = try? OSCMessage.address(message.address), !key.contains("="),
                !key.hasSuffix(OSCSurface.touchSuffix), message.argument != .other
            else { return }
            if !address.isOnThisMachine { lesson.teach("allow", sender.host) }
            guard case .number(let number) = message.argument else {
                return lesson.teach(key, Action.mute(Lesson.slider))
            }
            lesson.hear(number, from: key, judge: verdict)
        }
        lesson.source = listener
        return lesson
    }

    private static func verdict(on numbers: [Number]) -> Lesson.Verdict? {
        if Set(numbers) == [0, 1] { return .action(.mute(Lesson.slider)) }
        if Set(numbers) == [-1, 1] { return .action(.knob(Lesson.slider)) }
        guard numbers.allSatisfy({ $0 >= 0 && $0 <= 1 }) else {
            return .advice("a fader must send 0 to 1, a knob -1 and 1")
        }
        return numbers.contains { $0.whole == nil } ? .action(.fader(Lesson.slider)) : nil
    }
}

struct OSCPlan: SectionPlan {
    private static let usualAddress = ListenAddress(host: "127.0.0.1", port: 9000)

    private(set) var settings: ControlSettings<String>
    private let address: ListenAddress
    private let allowed: [Subnet]?
    private let receivers: [ListenAddress]

    init(_ form: inout SectionForm) throws(Refusal) {
        address = form.take("listen", Self.listenAddress) ?? Self.usualAddress
        form["listen"] = address.description
        allowed = form.takeAsTyped("allow") { text throws(Refusal) in try text.listItems().map(Subnet.init(parsing:)) }
        receivers =
            form.takeAsTyped("send") { text throws(Refusal) in try text.listItems().map(Self.hostAndPort) } ?? []
        settings = ControlSettings(&form) { key, action throws(Refusal) in
            try action.check(isFor: [.fader, .knob, .button])
            return try OSCMessage.address(key)
        }
        settings.takeFeedback(from: &form, isPossible: !receivers.isEmpty)
        settings.takePatterns(from: &form)
        try settings.check()
        guard allowed != nil || address.isOnThisMachine else {
            throw Refusal(.invalid, "OSC has no password, so listening on \(address) needs allow, such as 192.168.1.20")
        }
        guard !receivers.contains(address) else {
            throw Refusal(.invalid, "send has \(address), where the section itself listens; give the device's port")
        }
    }

    static func listenAddress(_ word: String) throws(Refusal) -> ListenAddress {
        let given: ListenAddress = try hostAndPort(word)
        let host: String = given.host.lowercased() == "localhost" ? usualAddress.host : given.host
        guard !host.contains("/"), (try? Subnet(parsing: host)) != nil else {
            throw Refusal(
                .invalid, "\(host.cited) is not an address in numbers; 0.0.0.0 is every one of this machine's")
        }
        return ListenAddress(host: host, port: given.port)
    }

    private static func hostAndPort(_ word: String) throws(Refusal) -> ListenAddress {
        guard let address = ListenAddress(word), address.port != 0, !address.host.contains(where: \.isWhitespace) else {
            throw Refusal(.invalid, "\(word.cited) is not HOST:PORT, as in 127.0.0.1:9000 or [::1]:9000")
        }
        return address
    }

    func start(_ services: Services) throws -> any RunningSection {
        try Liblo.checkIsBuilt()
        let surface = try Surface<String>(
            for: settings.actions, patterns: settings.patterns, isFenced: !settings.patterns.isEmpty, services: services
        )
        let joint = OSCSurface(settings, on: surface, log: services.log)
        let hosts: [OSCReceiver] = receivers.map {
            OSCReceiver(at: $0, on: services.loop, outage: surface.health.outage(ending: "can send to \($0) now"))
        }
        for host in hosts { host.onGap = surface.showEverything }
        joint.send = { address, number in
            let packet: [UInt8] = Liblo.packet(address, number)
            for host in hosts { host.send(packet) }
        }
        let listener = OSCListener(
            at: address, allowing: allowed, services: services,
            outage: surface.health.outage(ending: "listening on \(address) now"))
        listener.onOpen = { surface.deviceAppeared() }
        listener.onMessage = { message, _ in joint.take(message) }
        return surface.section(keeping: listener)
    }
}

extension ListenAddress {
    fileprivate var isOnThisMachine: Bool { (try? Subnet(parsing: host))?.isLoopback == true }
}
