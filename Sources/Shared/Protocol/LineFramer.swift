import SliderCore

/// Cuts a stream of bytes into lines, however it arrives, in bounded memory.
package struct LineFramer: Sendable {
    /// The longest request, in bytes and without its line ending.
    package static let requestLimit: Int = 4096

    private let limit: Int
    private var bytes: [UInt8] = []
    private var start: Int = 0
    private var isSkipping: Bool = false

    package init(limit: Int = requestLimit) { self.limit = limit }

    package mutating func append(_ more: some Collection<UInt8>) { append(ArraySlice(more)) }

    package mutating func append(_ more: ArraySlice<UInt8>) {
        bytes.removeFirst(start)
        start = 0
        bytes.append(contentsOf: more)
    }

    package var capacity: Int { bytes.capacity }

    /// Lets go of the room that many lines at once have taken, once they have been read.
    package mutating func compact() {
        if bytes.capacity > 1024, start > 0 { (bytes, start) = (Array(bytes[start...]), 0) }
    }

    /// The next line, without its LF or CRLF.
    ///
    /// A line over the limit comes as soon as that is certain, cut to one byte over; the rest of it is skipped.
    package mutating func next() -> ArraySlice<UInt8>? {
        if isSkipping {
            let newline: Int? = nextNewline
            start = newline.map { $0 + 1 } ?? bytes.count
            isSkipping = newline == nil
        }
        let first: Int = start
        if let newline = nextNewline {
            start = newline + 1
            let end: Int = newline > first && bytes[newline - 1] == UInt8(ascii: "\r") ? newline - 1 : newline
            return bytes[first..<min(end, first + limit + 1)]
        }
        // The one byte over may yet turn out to be the CR of a CRLF.
        guard bytes.count - first > limit + 1 else { return nil }
        start = bytes.count
        isSkipping = true
        return bytes[first...first + limit]
    }

    /// Takes what follows the last newline, once the stream has ended and `next()` has no more.
    package mutating func takeRemainder() -> ArraySlice<UInt8>? {
        let rest: ArraySlice<UInt8> = bytes[start...]
        start = bytes.count
        return rest.isEmpty ? nil : rest.last == UInt8(ascii: "\r") ? rest.dropLast() : rest
    }

    private var nextNewline: Int? {
        bytes.withUnsafeBufferPointer { $0.index(of: UInt8(ascii: "\n"), from: start) }
    }
}
