import SliderControls
import SliderCore
import SliderSections
import SliderSystem

/// `--learn` for a serial port: finds its speed, and then the columns that move.
final class SerialTeacher {
    /// The speeds that sketches use, the commonest first.
    private static let speeds: [Int] = [SerialPort.usualBaud, 115_200, 57600, 38400, 19200]
    /// How long a speed gets to bring numbers, once it has brought something else. A sketch may start with a greeting.
    private static let trialTime: Duration = .seconds(1)
    /// A twentieth of the usual range is more than noise.
    private static let leastMove: Double = 50

    private unowned let lesson: Lesson
    private let agenda: Agenda
    private let trial: Timer
    private let damage: Outage
    private let file: DeviceFile
    private var port = SerialPort()
    private var trialCount: Int = 0
    /// The first line that was understood.
    private var start: [Number] = []

    private init(_ name: DeviceName, for lesson: Lesson, services: Services) throws(SystemError) {
        (self.lesson, agenda) = (lesson, services.agenda)
        (trial, damage) = (Timer(on: services.agenda), Outage(log: services.log))
        file = try DeviceFile(name, of: SerialPort.family, services: services, outage: Outage(log: services.log))
        file.onOpen = { [unowned self] descriptor, path throws(Absence) in
            trial.onFire = { [unowned self] in tryNextSpeed(on: descriptor) }
            return try port.reader(of: descriptor, at: path, checking: []) { [unowned self] in take($0) }
        }
        file.onClose = { [unowned self] in trial.deadline = nil }
    }

    /// Nil if the device is no serial port.
    static func learn(_ device: String, services: Services, print: @escaping (String) -> Void) throws -> AnyObject? {
        let name = DeviceName(device)
        let isTerminal: Bool = name.path.map { Files.chain(from: $0).contains(where: isTerminal(at:)) } == true
        guard isTerminal || !name.matches(among: SerialPort.family.members()).isEmpty else { return nil }
        let lesson = Lesson(
            kind: "serial", title: Files.name(of: device), entries: ["device": device], on: services.agenda,
            print: print)
        lesson.source = try SerialTeacher(name, for: lesson, services: services)
        return lesson
    }

    private static func isTerminal(at path: String) -> Bool {
        ["tty", "rfcomm"].contains(where: Files.name(of: path).hasPrefix) || path.hasPrefix("/dev/pts/")
    }

    private func take(_ line: SerialLines.Line) {
        switch line {
        case .broken(let why) where !start.isEmpty:
            damage.note(why)
        case .broken:
            trial.deadline = trial.deadline ?? agenda.now + Self.trialTime
        case .numbers(let numbers):
            trial.deadline = nil
            if start.count != numbers.count { start = numbers }
            if port.baud != SerialPort.usualBaud { lesson.teach("baud", port.baud) }
            for index in numbers.indices where abs(Double(numbers[index] - start[index])) > Self.leastMove {
                lesson.teach(Column(number: index + 1).description, Action.fader(Lesson.slider))
            }
        }
    }

    /// Noise may have no end of line in it, and so bring no more news. The speeds go round until one brings numbers.
    private func tryNextSpeed(on descriptor: FileDescriptor) {
        trialCount += 1
        let failed: Int = port.baud
        (port.baud, trial.deadline) = (Self.speeds[trialCount % Self.speeds.count], agenda.now + Self.trialTime)
        if trialCount <= Self.speeds.count { damage.note("no lines of numbers at \(failed) baud; trying \(port.baud)") }
        // A port that has gone says so at its next read.
        try? port.configure(descriptor)
    }
}
