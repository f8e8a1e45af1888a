/// Splits a line into words, and joins words into a line.
@usableFromInline
package enum Words {
    /// The words of `line`, without their quotes.
    package static func split(_ line: ArraySlice<UInt8>) throws(Refusal) -> [String] {
        var words: [String] = []
        try split(line) { word, _ in words.append(word) }
        return words
    }

    /// Hands over each word, and whether it ended with a quote.
    package static func split(_ line: ArraySlice<UInt8>, _ take: (String, _ isQuoted: Bool) -> Void) throws(Refusal) {
        try line.withUnsafeBufferPointer { bytes throws(Refusal) in
            var index: Int = 0
            while index < bytes.count {
                if bytes[index].isBlank {
                    index += 1
                } else if let word = plainWord(in: bytes, at: &index) {
                    take(word.text, false)
                } else {
                    take(try unquotedWord(in: bytes, at: &index), bytes[index - 1] == .quote)
                }
            }
        }
    }

    /// Puts the words of `line` at the start of `words`, copying nothing. Nil if any has more than printable ASCII
    /// without quotes, which takes `split(_:)`, or if there is no room for them.
    @inlinable @inline(__always)
    package static func splitPlain(_ line: UnsafeBufferPointer<UInt8>, into words: UnsafeMutableBufferPointer<Word>)
        -> (count: Int, hasOptions: Bool)?
    {
        var (index, count, hasOptions): (Int, Int, Bool) = (0, 0, false)
        while index < line.count {
            let start: Int = index
            while index < line.count, line[index].isPlain {
                if line[index] == UInt8(ascii: "=") { hasOptions = true }
                index &+= 1
            }
            guard index == line.count || line[index].isBlank, count < words.count else { return nil }
            if start < index {
                words.initializeElement(
                    at: count, to: Word(start: line.baseAddress.unsafelyUnwrapped + start, count: index &- start))
                count &+= 1
            }
            index &+= 1
        }
        return (count, hasOptions)
    }

    /// The line, without its newline, that splits into exactly these words.
    package static func line(_ words: [String]) throws(Refusal) -> String {
        if let faulty = words.first(where: { $0.unicodeScalars.contains(where: \.isControl) }) {
            throw Refusal(.syntax, "\(faulty.cited) contains a control character")
        }
        return words.map { word in
            guard let (key, value) = option(word), key.utf8.allSatisfy(\.isPlain) else { return protected(word) }
            return "\(key)=\(value.isEmpty ? "" : protected(value))"
        }.joined(separator: " ")
    }

    /// Text in double quotes, with its own quotes and backslashes escaped.
    package static func quoted(_ text: String) -> String {
        var bytes: [UInt8] = [.quote]
        for byte in text.utf8 {
            if byte == .quote || byte == .backslash { bytes.append(.backslash) }
            bytes.append(byte)
        }
        return String(decoding: bytes + [.quote], as: UTF8.self)
    }

    /// The two sides of a `KEY=VALUE` word.
    package static func option(_ word: String) -> (key: String, value: String)? {
        word.withWord { word in
            guard let sign = word.firstIndex(of: UInt8(ascii: "=")) else { return nil }
            return (Word(rebasing: word[..<sign]).text, Word(rebasing: word[(sign + 1)...]).text)
        }
    }

    private static func protected(_ word: String) -> String {
        !word.isEmpty && word.utf8.allSatisfy(\.isPlain) ? word : quoted(word)
    }

    @inline(__always)
    private static func plainWord(in bytes: UnsafeBufferPointer<UInt8>, at index: inout Int) -> Word? {
        var end: Int = index
        while end < bytes.count, bytes[end].isPlain { end &+= 1 }
        guard end == bytes.count || bytes[end].isBlank else { return nil }
        defer { index = end }
        return Word(rebasing: bytes[index..<end])
    }

    /// The long way, for a word with quotes or with anything but printable ASCII in it.
    private static func unquotedWord(
        in bytes: UnsafeBufferPointer<UInt8>, at index: inout Int
    ) throws(Refusal) -> String {
        var content: [UInt8] = []
        var isInQuotes: Bool = false
        while index < bytes.count, isInQuotes || !bytes[index].isBlank {
            let byte: UInt8 = bytes[index]
            index += 1
            if byte == .quote {
                isInQuotes.toggle()
            } else if byte == .backslash, isInQuotes {
                guard index < bytes.count, bytes[index] == .quote || bytes[index] == .backslash else {
                    throw Refusal(.syntax, #"inside quotes, the only escapes are \" and \\"#)
                }
                content.append(bytes[index])
                index += 1
            } else {
                content.append(byte)
            }
        }
        guard !isInQuotes else { throw Refusal(.syntax, "a quote is not closed") }
        guard let word = String(validating: content, as: UTF8.self) else {
            throw Refusal(.syntax, "the line is not valid UTF-8")
        }
        guard !word.unicodeScalars.contains(where: \.isControl) else {
            throw Refusal(.syntax, "\(word.cited) contains a control character")
        }
        return word
    }
}

extension UInt8 {
    fileprivate static var quote: UInt8 { UInt8(ascii: "\"") }
    fileprivate static var backslash: UInt8 { UInt8(ascii: "\\") }

    @inlinable package var isBlank: Bool { self == UInt8(ascii: " ") || self == UInt8(ascii: "\t") }

    /// Whether the byte stands for itself in a word.
    @inlinable var isPlain: Bool { self > 0x20 && self < 0x7F && self != UInt8(ascii: "\"") }
}
