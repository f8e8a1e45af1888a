import SliderProtocol

/// A line of input that says something, and its number in the input.
struct NumberedLine: Equatable {
    /// The number of a line that `sliderctl` has added.
    static let ownNumber: Int = 0

    let number: Int
    let bytes: ArraySlice<UInt8>
}

/// Cuts text into lines as people save it: with LF, CRLF or CR, a byte-order mark, and perhaps no final newline.
struct LineSplitter {
    private var framer = LineFramer()
    private var count: Int = 0
    private var followsReturn: Bool = false

    /// The lines that these bytes complete, without blank ones and comments.
    mutating func split(_ bytes: ArraySlice<UInt8>) -> [NumberedLine] {
        let (carriageReturn, lineFeed): (UInt8, UInt8) = (UInt8(ascii: "\r"), UInt8(ascii: "\n"))
        if followsReturn || bytes.contains(carriageReturn) {
            framer.append(
                bytes.compactMap { byte in
                    defer { followsReturn = byte == carriageReturn }
                    return byte == carriageReturn ? lineFeed : followsReturn && byte == lineFeed ? nil : byte
                })
        } else {
            framer.append(bytes)
        }
        var lines: [NumberedLine] = []
        while let line = framer.next() { lines += numbered(line) }
        return lines
    }

    /// The last line, if the input ended without a newline.
    mutating func finish() -> [NumberedLine] { framer.takeRemainder().map { numbered($0) } ?? [] }

    private mutating func numbered(_ line: ArraySlice<UInt8>) -> [NumberedLine] {
        count += 1
        return RequestParser.ignores(line) ? [] : [NumberedLine(number: count, bytes: line)]
    }
}
