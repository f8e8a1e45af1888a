import SliderCore

/// Turns a framer's lines into requests.
package struct RequestParser {
    /// Empty between calls, and kept only for its memory.
    private var words: [Word] = []

    package init() {}

    /// Whether the daemon passes over this line without a reply: it is blank, or a comment.
    package static func ignores(_ line: ArraySlice<UInt8>) -> Bool {
        guard let first = withoutByteOrderMark(line).first(where: { !$0.isBlank }) else {
            return line.count <= LineFramer.requestLimit
        }
        return first == UInt8(ascii: "#")
    }

    /// The request on a line that is not ignored.
    package mutating func parse(_ line: ArraySlice<UInt8>) throws(Refusal) -> Request {
        guard line.count <= LineFramer.requestLimit else {
            throw Refusal(.limit, "the line is over \(LineFramer.requestLimit) bytes long, and was skipped")
        }
        return try line.withUnsafeBufferPointer { bytes throws(Refusal) in
            defer { words.removeAll(keepingCapacity: true) }
            if Words.splitPlain(bytes, into: &words) { return try Request(lent: words) }
            return try Request(words: Words.split(Self.withoutByteOrderMark(line)))
        }
    }

    @inline(__always)
    package static func withoutByteOrderMark(_ line: ArraySlice<UInt8>) -> ArraySlice<UInt8> {
        line.first == 0xEF && line.starts(with: "\u{FEFF}".utf8) ? line.dropFirst(3) : line
    }
}
