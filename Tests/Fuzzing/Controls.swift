import SliderControls
import SliderCore
import SliderInput
import SliderLink
import SliderProtocol
import SliderSections

@testable import SliderMIDI
@testable import SliderOSC
@testable import SliderSerial

/// All that controls send, and the lines that join them to sliders.
func fuzz(_ input: Bytes) {
    let rest = input.dropFirst()
    switch input.choice {
    case "s": checkSerial(rest)
    case "a": checkAxis(rest)
    case "m": checkMIDI(rest)
    case "l": checkLesson(rest)
    case "o": checkOSC(rest)
    case "t": checkDisplay(rest.text)
    default: _ = plans(of: input)
    }
}

/// What `--check-config` prints of a file is understood in the same way.
private func plans(of file: Bytes) -> [any SectionPlan] {
    func parse(_ bytes: some Sequence<UInt8>) -> BridgeConfiguration? {
        try? BridgeConfiguration(
            parsing: Array(bytes), kinds: [.midi, .mackie, .input, .serial, .osc], path: "/b", home: "/h")
    }
    guard let configuration = parse(file) else { return [] }
    precondition(parse(configuration.text.utf8) == configuration, "the printed file reads differently")
    return configuration.sections.map(\.plan)
}

/// The lines do not depend on how the bytes arrive, and those that count all have the same columns.
private func checkSerial(_ bytes: Bytes) {
    let range = DeviceRange(first: 0, last: 1023)
    let fresh = SerialLines(checking: [1, 3], against: range)
    var (whole, piecemeal) = (fresh, fresh)
    let lines = whole.lines(in: bytes) + whole.lines(in: [.newline])
    precondition((bytes + [.newline]).flatMap { piecemeal.lines(in: [$0]) } == lines, "the cuts matter")
    let rows = lines.compactMap { if case .numbers(let numbers) = $0 { numbers } else { nil } }
    precondition(Set(rows.map(\.count)).count <= 1, "the count of columns has changed")
    play(rows.map { $0[0] }, along: range)
}

/// An input device's axis has any two ends, and may say any number. Each is four bytes.
private func checkAxis(_ bytes: Bytes) {
    let numbers = stride(from: 0, to: bytes.count, by: 4).map { start in
        Number(Int(bytes.dropFirst(start).prefix(4).reduce(Int32(0)) { $0 << 8 | Int32($1) }))
    }
    guard numbers.count > 2, numbers[0] != numbers[1] else { return }
    play(numbers.dropFirst(2), along: DeviceRange(first: numbers[0], last: numbers[1]))
}

/// Gives a column's or an axis's numbers to a fader, a knob and a button.
private func play(_ numbers: some Sequence<Number>, along travel: DeviceRange) {
    let (rig, actions) = (Rig<Action>(), [Action.fader("v", inverts: true), .knob("v"), .hold("v", .up)])
    var traits = Traits(travel: travel, manner: .states)
    (traits.deadband, traits.picksUp) = (1, true)
    for action in actions { rig.surface.bind(action, to: action, traits: traits) }
    rig.start()
    rig.surface.deviceAppeared()
    for number in numbers {
        for action in actions { rig.surface.take(.number(number), from: action) }
        rig.wait(.milliseconds(100))
    }
    rig.surface.deviceLeft()
    rig.checkRest()
}

/// Each line that `--learn` prints can be pasted.
private func checkLesson(_ bytes: Bytes) {
    let rig = Rig<Never>()
    let lesson = Lesson(kind: "midi", title: "m", entries: [:], on: rig.agenda) { line in
        precondition(line.hasPrefix("[") || plans(of: Bytes("[midi m]\n\(line)".utf8)).count == 1, line)
    }
    var teacher = MIDITeacher()
    for message in MIDIMessage.all(in: Array(bytes)) {
        teacher.teach(message, in: lesson, at: rig.agenda.now)
        rig.wait(.milliseconds(Int(message.bytes[1])))
    }
    withExtendedLifetime(lesson, rig.checkRest)
}

private func checkDisplay(_ text: String) {
    for cell in [MackieCell(title: text), MackieCell(reading: text)] {
        precondition(cell.bytes.count == 7 && cell.bytes.allSatisfy { (0x20...0x7E).contains($0) }, "it is not text")
    }
}

private func checkMIDI(_ bytes: Bytes) {
    let rig = Rig<MIDISurface.Address>()
    let joint = MIDISurface(midiPlan, on: rig.surface, agenda: rig.agenda, log: SectionLog { _, _ in })
    joint.send = { precondition(MIDIMessage.all(in: $0.bytes) == [$0], "the device would read another message") }
    rig.start()
    joint.hear(.appeared)
    for message in MIDIMessage.all(in: Array(bytes)) {
        joint.hear(.message(message))
        rig.wait(.milliseconds(Int(message.bytes[1])))
    }
    joint.hear(.left)
    rig.checkRest()
}

/// Packets are apart by newlines.
private func checkOSC(_ bytes: Bytes) {
    let rig = Rig<String>()
    let joint = OSCSurface(oscPlan.settings, on: rig.surface, log: SectionLog { _, _ in })
    joint.send = { precondition(Liblo.message(in: Liblo.packet($0, $1))?.address == $0) }
    rig.start()
    rig.surface.deviceAppeared()
    for packet in bytes.lines {
        for message in (try? OSCMessage.all(in: packet)) ?? [] { joint.take(message) }
        rig.wait(.milliseconds(packet.count))
    }
    rig.surface.deviceLeft()
    rig.checkRest()
}

private func plan<Plan>(_ lines: String...) -> Plan {
    guard let plan = plans(of: Bytes(lines.joined(separator: "\n").utf8)).first as? Plan else { preconditionFailure() }
    return plan
}

private let midiPlan: MIDIPlan = plan(
    "[mackie m]", "cc.0 = fader v", "cc14.1 = fader v", "cc.2 = knob v", "note.1 = up v", "note.2 = talk v")
private let oscPlan: OSCPlan = plan(
    "[osc o]", "send = a:1", "sliders = *", "/f = fader v", "/k = knob v", "/u = up v", "/s = set v 1")

/// A surface whose daemon has the one slider `v`, and agrees to everything.
private final class Rig<Address: Hashable> {
    private final class Daemon: DaemonTransport {
        var mirror = SliderMirror()
        var onNews: (LinkNews<DaemonLink.Reply>) -> Void = { _ in }
        var now = Instant(nanoseconds: 0)
        var isEditing = false

        func send(_ line: String, tag: @escaping DaemonLink.Reply) {
            guard let request = try? RequestParser.parse(Bytes(line.utf8)) else {
                preconditionFailure("\(line) is no request")
            }
            isEditing = request.beginsEdit || isEditing && !request.endsEdit
            tag(.done(nil))
        }
    }

    let agenda: Agenda
    let surface: Surface<Address>
    private let daemon = Daemon()

    init() {
        agenda = Agenda { [daemon] in daemon.now }
        surface = Surface(of: [], on: DaemonLink(over: daemon), agenda: agenda, log: SectionLog { _, _ in })
    }

    func start() {
        let line = DaemonLine(Bytes("OK v 5 position=0.5 given=max max=10".utf8))
        for slider in [SliderDescription(line.fields)].compactMap(\.self) { _ = daemon.mirror.apply(.defined(slider)) }
        daemon.onNews(.ready)
    }

    func wait(_ duration: Duration) {
        daemon.now = daemon.now + duration
        agenda.fireDue()
    }

    func checkRest() {
        for _ in 1...5 { wait(.seconds(1)) }
        precondition(agenda.deadline == nil && !daemon.isEditing, "a device that has gone still has a hold")
    }
}
