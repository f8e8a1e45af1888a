import SliderControls
import SliderCore
import SliderSections
import SliderSystem

/// A serial port's settings, and the ports that there are.
struct SerialPort {
    static let family = DeviceFile.Family(group: "dialout", folders: ["/dev", linkFolder], members: usbPorts)
    static let usualBaud: Int = 9600

    private static let linkFolder: String = "/dev/serial/by-id"
    /// The constants are signed before glibc 2.42, and unsigned since.
    private static let speeds: KeyValuePairs = [
        1200: B1200, 2400: B2400, 4800: B4800, 9600: B9600, 19200: B19200, 38400: B38400, 57600: B57600,
        115_200: B115200, 230_400: B230400, 460_800: B460800, 500_000: B500000, 921_600: B921600, 1_000_000: B1000000,
    ]

    var baud: Int = usualBaud
    var range = DeviceRange(first: 0, last: 1023)

    static func baud(_ word: String) throws(Refusal) -> Int {
        guard let speed = speeds.first(where: { String($0.key) == word }) else {
            throw Refusal(word, isNotOneOf: speeds.map { String($0.key) })
        }
        return speed.key
    }

    /// Sets an open port up, and returns what reads its lines.
    func reader(
        of port: FileDescriptor, at path: String, checking columns: [Int], take: @escaping (SerialLines.Line) -> Void
    ) throws(Absence) -> DeviceFile.Reader {
        // Two readers would each get pieces of the lines.
        guard flock(port.raw, LOCK_EX | LOCK_NB) == 0 else {
            throw Absence(.passing, "\(path) is in use by another program or section")
        }
        do {
            try configure(port)
        } catch {
            throw Absence(
                error.code == ENOTTY ? .setUp : .passing, "\(path) cannot be set up as a serial port: \(error)")
        }
        var lines = SerialLines(checking: columns, against: range)
        var bytes = [UInt8](repeating: 0, count: 4096)
        return { () throws(SystemError) in
            let count: Int = try port.read(into: &bytes)
            guard count > 0 else { throw SystemError(code: ENODEV) }
            for line in lines.lines(in: bytes[..<count]) { take(line) }
            return false
        }
    }

    /// Makes it raw, at 8N1, and drops what it has received so far.
    func configure(_ port: FileDescriptor) throws(SystemError) {
        var settings = termios()
        try systemCall { tcgetattr(port.raw, &settings) }
        cfmakeraw(&settings)
        settings.c_cflag = settings.c_cflag & ~tcflag_t(CSTOPB) | tcflag_t(CLOCAL | CREAD)
        try systemCall { cfsetspeed(&settings, speed_t(Self.speeds.first { $0.key == baud }?.value ?? B9600)) }
        try systemCall { tcsetattr(port.raw, TCSANOW, &settings) }
        try systemCall { tcflush(port.raw, TCIFLUSH) }
    }

    private static func usbPorts() -> [Candidate<String>] {
        let links: [String: String] = Files.links(in: linkFolder)
        return Files.names(in: "/sys/class/tty").sorted().filter { $0.hasPrefix("ttyACM") || $0.hasPrefix("ttyUSB") }
            .map { port in
                // An adapter's port lies one folder further from its USB device than a modem's.
                let product: String? = ["..", "../.."].lazy
                    .compactMap { Files.attribute(at: "/sys/class/tty/\(port)/device/\($0)/product") }.first
                return Candidate(
                    "/dev/\(port)", title: product ?? port, place: links[port] ?? "/dev/\(port)",
                    aliases: [port] + (links[port].map { [Files.name(of: $0)] } ?? []))
            }
    }
}
