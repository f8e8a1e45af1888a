import SliderCore

extension Request {
    /// Reads a request from its words, as a line or a command line splits into them.
    package init(words: [String], permissions: Permissions = .init()) throws(Refusal) {
        self = try words.joined().withWord { bytes throws(Refusal) in
            var end: Int = 0
            let lent: [Word] = words.map { word in
                end += word.utf8.count
                return Word(rebasing: bytes[end - word.utf8.count..<end])
            }
            return try Invocation(words: lent).request(with: permissions)
        }
    }
}

/// Turns a framer's lines into requests.
package struct RequestParser {
    /// Empty between calls, and kept only for its memory.
    private var words: [Word] = []

    package init() {}

    /// Whether the daemon passes over this line without a reply: it is blank, or a comment.
    package static func ignores(_ line: ArraySlice<UInt8>) -> Bool {
        if let first = line.first, (UInt8(ascii: "A")...UInt8(ascii: "z")).contains(first) { return false }
        guard let first = withoutByteOrderMark(line).first(where: { !$0.isBlank }) else {
            return line.count <= LineFramer.requestLimit
        }
        return first == UInt8(ascii: "#")
    }

    /// The command that a line starts with, whatever is wrong with the rest.
    package static func command(on line: ArraySlice<UInt8>) -> Command? {
        let word: ArraySlice<UInt8> = withoutByteOrderMark(line).drop(while: \.isBlank).prefix { !$0.isBlank }
        return (try? Words.split(word))?.first.flatMap { Command(name: $0.lowercased()) }
    }

    /// The request on a line that is not ignored.
    package mutating func parse(_ line: ArraySlice<UInt8>, with permissions: Permissions = .init()) throws(Refusal)
        -> Request
    {
        guard line.count <= LineFramer.requestLimit else {
            throw Refusal(.limit, "the line is over \(LineFramer.requestLimit) bytes long, and was skipped")
        }
        return try line.withUnsafeBufferPointer { bytes throws(Refusal) in
            defer { words.removeAll(keepingCapacity: true) }
            if Words.splitPlain(bytes, into: &words) {
                return try Invocation(words: words, mayHaveOptions: bytes.contains(UInt8(ascii: "="))).request(
                    with: permissions)
            }
            return try Request(words: Words.split(Self.withoutByteOrderMark(line)), permissions: permissions)
        }
    }

    @inline(__always)
    package static func withoutByteOrderMark(_ line: ArraySlice<UInt8>) -> ArraySlice<UInt8> {
        line.first == 0xEF && line.starts(with: "\u{FEFF}".utf8) ? line.dropFirst(3) : line
    }
}
