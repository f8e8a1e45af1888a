extension String {
    /// The parts between separators, empty ones too, without the spaces around them.
    func fields(apartBy separator: Unicode.Scalar) -> [String] {
        unicodeScalars.split(separator: separator, omittingEmptySubsequences: false).map {
            String($0).withoutOuterSpaces
        }
    }

    var withoutOuterSpaces: String {
        String(decoding: utf8.drop { $0 == 0x20 }.reversed().drop { $0 == 0x20 }.reversed(), as: UTF8.self)
    }

    /// The memory that it takes besides its own 16 bytes, in which a short one fits.
    package var heapBytes: Int { utf8.count > 15 ? utf8.count + 56 : 0 }

    /// As bytes, since strings take two spellings of an accent for the same.
    var inLowerASCII: [UInt8] { utf8.map(\.lowercased) }

    /// With a hyphen for each U+2212, the minus of typeset text.
    var withPlainMinus: String {
        guard unicodeScalars.contains("\u{2212}") else { return self }
        return String(UnicodeScalarView(unicodeScalars.map { $0 == "\u{2212}" ? "-" : $0 }))
    }
}

extension Substring {
    package func droppingLast(while isDropped: (Character) -> Bool) -> Substring {
        dropLast(reversed().prefix(while: isDropped).count)
    }
}
