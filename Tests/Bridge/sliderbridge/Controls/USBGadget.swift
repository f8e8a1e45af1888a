import SliderSystem
import TestSupport

/// A USB device in the guest's one port, which the kernel's own drivers find. The test is its firmware.
final class USBGadget {
    enum Function: String {
        case midi, acm
    }

    private let function: Function
    private let name: String
    private var wire: OwnedDescriptor?
    private var heard: [UInt8] = []

    init(_ function: Function, named name: String) { (self.function, self.name) = (function, name) }

    deinit { try? unplug() }

    func plug() throws {
        let path = try Self.usb("make", function.rawValue, name).dropLast()
        wire = try OwnedDescriptor(opening: String(path), flags: O_RDWR | O_NONBLOCK | O_NOCTTY)
        heard = []
        _ = messages
        try Self.usb("plug")
        let theirs = function == .midi ? "/dev/snd/midiC2D0" : "/dev/ttyACM0"
        try eventually("\(theirs) is there") { try Files.status(of: theirs) != nil }
    }

    func unplug() throws {
        wire = nil
        try Self.usb("remove")
    }

    func send(_ bytes: [UInt8]) throws {
        guard let raw = wire?.raw else { throw TestFailure("it is unplugged") }
        var rest = bytes[...]
        try eventually("all is sent") {
            rest.removeFirst(max(rest.withUnsafeBytes { write(raw, $0.baseAddress, $0.count) }, 0))
            return rest.isEmpty
        }
    }

    /// Every MIDI message since it was plugged in.
    var messages: [[UInt8]] {
        var chunk = [UInt8](repeating: 0, count: 4096)
        while let count = try? wire?.borrowed.read(into: &chunk), count > 0 { heard += chunk[..<count] }
        return heard.reduce(into: []) { messages, byte in
            if byte >= 0x80 && byte != 0xF7 || messages.isEmpty { messages.append([]) }
            messages[messages.count - 1].append(byte)
        }
    }

    /// Waits until the latest message that starts with `head` goes on with `rest`.
    func awaitLatest(_ head: [UInt8], _ rest: [UInt8]) throws {
        try eventually("\(head) is \(rest) in \(messages.suffix(40))") {
            messages.last { $0.starts(with: head) } == head + rest
        }
    }

    /// What a device says in its first half second moves nothing, so this works a control until that shows.
    func awaitWaking(by bytes: [UInt8], until isHeard: () throws -> Bool) throws {
        try eventually("the bridge listens") {
            try send(bytes)
            usleep(100_000)
            return try isHeard()
        }
    }

    @discardableResult
    private static func usb(_ words: String...) throws -> String {
        let outcome = try Child.run(["\(Scratch.project)/Tests/Guest/usb"] + words)
        guard outcome.status == 0 else { throw TestFailure("usb \(words) gave \(outcome)") }
        return outcome.output
    }
}
