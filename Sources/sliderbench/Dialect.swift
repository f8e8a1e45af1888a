/// All that differs between the servers on the wire, so that one load generator can drive them all.
enum Dialect {
    case sliderd, redis, echo

    /// What a write may set. All have three digits, so that all writes are equally long.
    static let values: Range<Int> = 100..<356

    /// Equally long too, for up to a million sliders.
    static func name(ofSlider index: Int) -> String { "s" + String(1_000_000 + index).dropFirst() }

    func define(_ name: String) -> String { self == .redis ? "set \(name) 0" : "define \(name) max=1000 step=1" }

    /// The bytes of one write, with its line endings. Redis tells subscribers only if it is asked to.
    func write(_ name: String, _ value: Int, isHeard: Bool) -> String {
        guard self == .redis else { return "set \(name) \(value)\n" }
        return (isHeard ? ["SET", "PUBLISH"] : ["SET"]).map { command in
            "*3\r\n" + [command, name, String(value)].map { "$\($0.utf8.count)\r\n\($0)\r\n" }.joined()
        }.joined()
    }

    func repliesToAWrite(isHeard: Bool) -> Int { self == .redis && isHeard ? 2 : 1 }

    /// What the line that answers a write starts with, unless the write failed.
    var replyMarks: (UInt8, UInt8) {
        switch self {
        case .sliderd: (UInt8(ascii: "O"), UInt8(ascii: "O"))
        case .redis: (UInt8(ascii: "+"), UInt8(ascii: ":"))
        case .echo: (UInt8(ascii: "s"), UInt8(ascii: "s"))
        }
    }

    /// A byte that comes exactly once in each delivery to a subscriber.
    var deliveryMark: UInt8 { self == .redis ? UInt8(ascii: "*") : UInt8(ascii: "\n") }

    func isError(_ line: String) -> Bool { line.hasPrefix(self == .redis ? "-" : "ERR") }

    /// Whether the line is the last of the reply to a `ping`, `get`, `subscribe` or definition.
    func closesReply(_ line: String) -> Bool {
        switch self {
        case .sliderd: line.hasPrefix("OK")
        case .redis: line.hasPrefix("+") || line.hasPrefix(":") || Int(line) != nil
        case .echo: true
        }
    }

    /// The value in the last line of the reply to a `get`.
    func value(in line: String) -> Int? {
        self == .redis ? Int(line) : line.split(separator: " ").dropFirst(2).first.flatMap { Int($0) }
    }
}
