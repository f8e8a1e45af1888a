import SliderSystem

/// The least that a server on SQLite can do: a loop that knows no rules, and stops for each commit.
///
/// It understands only what the benchmark sends: whole lines, with names and values of a fixed width.
struct BareServer: ~Copyable {
    /// Makes this program the bare server, with the socket and the database that follow.
    static let flag: String = "--serve-bare"

    /// Where the fields of `set s000012 345` lie.
    private static let number: Range<Int> = 5..<11
    private static let value: Range<Int> = 12..<15
    private static let writeLength: Int = 16

    private let database: BareDatabase
    private let replies: [UInt8] = Array(String(repeating: "OK\n", count: Dialect.values.count).utf8)
    private var values: [Int] = .init(repeating: 0, count: BareDatabase.sliders)
    private var unsaved: [Int: Int] = [:]
    private var waiting: [(client: Int32, writes: Int)] = []

    static func serve(at path: String, database: String) throws -> Never {
        var server = BareServer(database: try BareDatabase(path: database))
        var sockets = try ServedSockets(at: path)
        while true {
            try sockets.serveOnce { client, bytes in server.take(bytes, from: client) }
            try server.commit()
        }
    }

    private mutating func take(_ bytes: UnsafeRawBufferPointer, from client: Int32) {
        var start: Int = 0
        func digits(_ field: Range<Int>) -> Int { field.reduce(0) { $0 * 10 + Int(bytes[start + $1] & 0x0F) } }
        if bytes.first == UInt8(ascii: "s") {
            while start < bytes.count {
                let (slider, value): (Int, Int) = (digits(Self.number), digits(Self.value))
                (values[slider], unsaved[slider]) = (value, value)
                start += Self.writeLength
            }
            return waiting.append((client, bytes.count / Self.writeLength))
        }
        while start < bytes.count {
            let isGet: Bool = bytes[start] == UInt8(ascii: "g")
            try? FileDescriptor(client).write(isGet ? "OK slider \(values[digits(Self.number)])\n" : "OK\n")
            start = (bytes[start...].firstIndex(of: UInt8(ascii: "\n")) ?? bytes.count) + 1
        }
    }

    private mutating func commit() throws(Failure) {
        guard !waiting.isEmpty else { return }
        try database.commit(unsaved)
        for (client, writes) in waiting { send(client, replies, writes * "OK\n".utf8.count, Int32(MSG_NOSIGNAL)) }
        (unsaved, waiting) = ([:], [])
    }
}
