import SliderControls
import SliderCore
import SliderSections

extension Kind {
    package static let serial = Kind(
        "serial", exampleName: "deej",
        summary: "Faders that send lines of numbers to a serial port, as deej does. Each line is column.N = ACTION",
        keys: [
            Key("device", "the port's path, or a part of its USB device's name"),
            Key("baud", "the port's speed; 9600 unless given"),
            Key("range", "the numbers at a fader's two ends; 0:1023 unless given"), .pickup, .deadband,
        ],
        read: { form throws(Refusal) in try SerialPlan(&form) },
        list: { _ in
            let ports: [Candidate<String>] = SerialPort.family.members()
            return ports.map { $0.suggestion(among: ports) }
        },
        learn: SerialTeacher.learn)
}

/// A place in a line, counted from 1.
struct Column: Hashable, CustomStringConvertible {
    let number: Int

    var description: String { "column.\(number)" }
}

private struct SerialPlan: SectionPlan {
    let device: DeviceName
    let settings: ControlSettings<Column>
    private(set) var port = SerialPort()

    init(_ form: inout SectionForm) throws(Refusal) {
        let named: Result<DeviceName, Refusal> = form.requiredDevice()
        port.baud = form.take("baud", SerialPort.baud) ?? port.baud
        port.range = form.take("range", DeviceRange.init(parsingWithMiddle:)) ?? port.range
        (form["baud"], form["range"]) = (String(port.baud), port.range.description)
        settings = ControlSettings(&form) { key, action throws(Refusal) in
            guard key.lowercased().hasPrefix("column.") else {
                throw Refusal(.syntax, "a serial port's controls are column.1, column.2 and so on")
            }
            try action.check(isFor: [.fader, .knob, .button])
            let number = String(key.dropFirst("column.".count))
            return Column(number: try Spelling.wholeNumber(number, in: 1...SerialLines.mostColumns))
        }
        device = try named.get()
    }

    func warnings(_: Services) -> [String] { SerialPort.family.warnings(about: device) }

    func start(_ services: Services) throws -> any RunningSection {
        let surface = try Surface<Column>(for: settings.actions, services: services)
        var traits: Traits = settings.traits(travel: port.range, manner: .states)
        traits.settlingTime = .seconds(1)
        for (column, action) in settings.lines { surface.bind(column, to: action, traits: traits) }
        let file = try DeviceFile(device, of: SerialPort.family, services: services, outage: surface.absence())
        let reading = LineHealth(surface.health.outage(ending: "the trouble with its lines is over"))
        let columns: [Int] = settings.lines.map(\.address.number)
        file.onOpen = { [port] descriptor, path throws(Absence) in
            let reader: DeviceFile.Reader = try port.reader(of: descriptor, at: path, checking: columns) { line in
                reading.note(line, needing: columns.max() ?? 0)
                guard case .numbers(let numbers) = line else { return }
                for column in columns where column <= numbers.count {
                    surface.take(.number(numbers[column - 1]), from: Column(number: column))
                }
            }
            surface.deviceAppeared()
            return reader
        }
        file.onClose = {
            surface.deviceLeft()
            reading.reset()
        }
        return surface.section(keeping: file)
    }
}

/// Says when a port's lines cannot be used. One that is damaged now and then is no fault.
private final class LineHealth {
    private static let mostBrokenInRow: Int = 5

    private let outage: Outage
    private var brokenInRow: Int = 0

    init(_ outage: Outage) { self.outage = outage }

    func reset() {
        brokenInRow = 0
        outage.end()
    }

    func note(_ line: SerialLines.Line, needing columnCount: Int) {
        switch line {
        case .broken(let why):
            brokenInRow += 1
            guard outage.message == nil else { return }
            if brokenInRow < Self.mostBrokenInRow { outage.note(why) } else { outage.begin(why) }
        case .numbers(let numbers):
            brokenInRow = 0
            guard numbers.count < columnCount else { return outage.end() }
            if outage.message == nil {
                outage.begin("its lines have \(numbers.count) columns, so no column.\(columnCount)")
            }
        }
    }
}
