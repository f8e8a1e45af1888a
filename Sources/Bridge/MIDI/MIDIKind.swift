import SliderControls
import SliderCore
import SliderSections

extension Kind {
    package static let midi = Kind(
        "midi", exampleName: "nano",
        summary: "A MIDI controller. Each line is cc.N, cc14.N, note.N or bend, perhaps with /CHANNEL, = ACTION",
        keys: [.midiDevice, .pickup, .deadband, .feedback, .motors],
        read: { form throws(Refusal) in try MIDIPlan(&form, isMackie: false) },
        list: { services in
            do throws(Absence) {
                let ports: [Candidate<SequencerPort>] = try MIDIPort.candidates()
                return ports.filter { $0.handle.clientName != "Midi Through" }.map { $0.suggestion(among: ports) }
            } catch {
                services.log(.info, "no MIDI devices are listed: \(error)")
                return []
            }
        },
        learn: { device, services, print in
            let ports: [Candidate<SequencerPort>] = (try? MIDIPort.candidates()) ?? []
            guard !MIDIPort.name(for: DeviceName(device)).matches(among: ports).isEmpty else { return nil }
            let lesson = Lesson(
                kind: "midi", title: device, entries: ["device": device], on: services.agenda, print: print)
            let port = try MIDIPort(
                "learn", for: DeviceName(device), givesFeedback: false, services: services,
                outage: Outage(log: services.log))
            var teacher = MIDITeacher()
            port.onNews = { [unowned lesson] news in
                if case .message(let message) = news { teacher.teach(message, in: lesson, at: services.agenda.now) }
            }
            lesson.source = port
            return lesson
        })

    package static let mackie = Kind(
        "mackie", exampleName: "desk",
        summary: "A Mackie Control surface, with a slider on each strip. It also takes lines as [midi] does",
        keys: [
            .midiDevice, Key("sliders", "the patterns of the sliders on the strips; all unless given"),
            Key("main", "the slider on the ninth fader"), .pickup, .deadband, .feedback, .motors,
        ],
        read: { form throws(Refusal) in try MIDIPlan(&form, isMackie: true) })
}

extension Kind.Key {
    fileprivate static let midiDevice = Kind.Key(
        "device", "a part of the device's name; with none, the section is a port that others connect to")
}

struct MIDIPlan: SectionPlan {
    let name: String
    let device: DeviceName?
    private(set) var settings: ControlSettings<MIDIControl>
    private(set) var mackie: Mackie?
    private var main: String?

    init(_ form: inout SectionForm, isMackie: Bool) throws(Refusal) {
        (name, device) = (form.name, form.device())
        settings = ControlSettings(&form, address: MIDIControl.init(parsing:for:))
        settings.takeFeedback(from: &form)
        if isMackie {
            settings.takePatterns(from: &form, otherwise: [.everything])
            main = form.take("main", Spelling.name)
            mackie = Mackie(patterns: settings.patterns, main: main)
        }
        try settings.check(besides: mainActions)
        for pair in settings.lines.map(\.address) {
            guard let half = settings.lines.map(\.address).first(where: pair.contains) else { continue }
            throw Refusal(.invalid, "\(half) is a half of \(pair); keep one of the two lines")
        }
    }

    private var mainActions: [Action] { main.map { [.fader($0)] } ?? [] }

    func warnings(_: Services) -> [String] {
        Absence.warnings { () throws(Absence) in
            if let device { _ = try MIDIPort.name(for: device).choose(among: MIDIPort.candidates()) }
        }
    }

    func start(_ services: Services) throws -> any RunningSection {
        try ALSASequencer.checkIsBuilt()
        let surface = try Surface<MIDISurface.Address>(
            for: settings.actions + mainActions, patterns: settings.patterns, services: services)
        let port = try MIDIPort(
            name, for: device, givesFeedback: settings.givesFeedback, services: services, outage: surface.absence())
        let joint = MIDISurface(self, on: surface, agenda: services.agenda, log: services.log)
        joint.send = { [unowned port] in port.send($0) }
        port.onNews = joint.hear
        return surface.section(keeping: port)
    }
}
