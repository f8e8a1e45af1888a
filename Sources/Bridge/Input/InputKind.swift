import SliderControls
import SliderCore
import SliderSections
import SliderSystem

extension Kind {
    package static let input = Kind(
        "input", exampleName: "remote",
        summary: "Keys, knobs and axes of an input device. Each line is key.NAME, rel.NAME or abs.NAME = ACTION",
        keys: [
            Key("device", "a part of the device's name, or its path"),
            Key("grab", "true keeps the device from other programs"), .pickup, .deadband,
        ],
        read: { form throws(Refusal) in try InputPlan(&form) },
        list: { _ in
            let devices: [Candidate<String>] = DeviceFile.Family.input.members()
            return devices.map { $0.suggestion(among: devices) }
        },
        learn: { device, services, print in
            let name = DeviceName(device)
            let isNode: Bool = name.path.map { Files.chain(from: $0).contains { $0.hasPrefix("/dev/input/") } } == true
            guard isNode || !name.matches(among: DeviceFile.Family.input.members()).isEmpty else { return nil }
            try Evdev.checkIsBuilt()
            let lesson = Lesson(
                kind: "input", title: Files.name(of: device), entries: ["device": device], on: services.agenda,
                print: print)
            let file = try DeviceFile(name, of: .input, services: services, outage: Outage(log: services.log))
            file.onOpen = { [unowned lesson] descriptor, path throws(Absence) in
                try open(descriptor, at: path).reader { code, value in
                    if code.sort != .key || value != 0 { lesson.teach(code.description, code.likelyAction) }
                }
            }
            lesson.source = file
            return lesson
        })
}

private struct InputPlan: SectionPlan {
    let device: DeviceName
    let grabs: Bool
    let settings: ControlSettings<EventCode>

    init(_ form: inout SectionForm) throws(Refusal) {
        let named: Result<DeviceName, Refusal> = form.requiredDevice()
        grabs = form.flag("grab") ?? false
        settings = ControlSettings(&form) { key, action throws(Refusal) in
            try Evdev.checkIsBuilt()
            let code = try EventCode(parsing: key)
            switch code.sort {
            case .key: try action.check(isFor: [.button])
            case .rel: try action.check(isFor: [.knob])
            case .abs: try action.check(isFor: [.fader, .knob, .button])
            }
            return code
        }
        device = try named.get()
        try Evdev.checkIsBuilt()
        try settings.check()
    }

    func warnings(_: Services) -> [String] { DeviceFile.Family.input.warnings(about: device) }

    func start(_ services: Services) throws -> any RunningSection {
        let surface = try Surface<EventCode>(for: settings.actions, services: services)
        for (code, action) in settings.lines {
            surface.bind(code, to: action, traits: settings.traits(travel: nil, manner: .events))
        }
        let file = try DeviceFile(device, of: .input, services: services, outage: surface.absence())
        file.onOpen = { descriptor, path throws(Absence) in
            let input: any InputDevice = try open(descriptor, at: path)
            guard !grabs || input.grab() else { throw Absence(.passing, "another program has grabbed \(path)") }
            surface.deviceAppeared()
            for (code, action) in settings.lines {
                if !input.has(code) { services.log(.warning, "\(path) has no \(code)") }
                guard let (travel, value) = input.axis(code) else { continue }
                // Only the device knows an axis's ends.
                surface.unbind(code)
                surface.bind(code, to: action, traits: settings.traits(travel: travel, manner: .states))
                surface.take(.number(Number(value)), from: code)
            }
            return input.reader { code, value in surface.take(.number(Number(value)), from: code) }
        }
        file.onClose = surface.deviceLeft
        return surface.section(keeping: file)
    }
}

private func open(_ file: FileDescriptor, at path: String) throws(Absence) -> any InputDevice {
    guard let device = Evdev.open(file) else {
        throw Absence(.setUp, "\(path) is not an input device, as /dev/input/event0 is")
    }
    return device
}

extension InputDevice {
    /// It passes over a key's repeats, since the daemon repeats a held button itself.
    fileprivate func reader(take: @escaping (EventCode, _ value: Int) -> Void) -> DeviceFile.Reader {
        let (repeated, mostInTurn): (Int, Int) = (2, 256)
        return { () throws(SystemError) in
            for _ in 1...mostInTurn {
                if let (code, value) = try self.next(), code.sort != .key || value != repeated { take(code, value) }
            }
            return true
        }
    }
}

extension DeviceFile.Family {
    /// The names come from sysfs, where anyone may read them.
    fileprivate static let input = DeviceFile.Family(group: "input", folders: ["/dev/input"]) {
        let links: [String: String] = Files.links(in: "/dev/input/by-path")
        return Files.names(in: "/sys/class/input").filter { $0.hasPrefix("event") }.sortedNaturally { $0 }.map { node in
            Candidate(
                "/dev/input/\(node)", title: Files.attribute(at: "/sys/class/input/\(node)/device/name") ?? node,
                place: links[node] ?? "/dev/input/\(node)")
        }
    }
}
