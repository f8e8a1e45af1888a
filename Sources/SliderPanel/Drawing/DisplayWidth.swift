extension String {
    /// How many terminal columns the text takes. It needs no locale, which a static program may lack.
    package var displayWidth: Int {
        // Names, numbers and bars need no look-up in Unicode's tables, which is most of the cost of a long list.
        let isSimple: Bool = unicodeScalars.allSatisfy { $0.isASCII || ("─"..."▟").contains($0) }
        return isSimple ? unicodeScalars.count : reduce(0) { $0 + $1.displayWidth }
    }

    /// The text, cut short with an ellipsis if it takes more than `width` columns.
    func fitted(to width: Int) -> String {
        guard displayWidth > width else { return self }
        var room: Int = width - 1
        let kept: Substring = prefix { character in
            room -= character.displayWidth
            return room >= 0
        }
        return width > 0 ? kept + "…" : ""
    }
}

extension Character {
    var displayWidth: Int {
        guard let base = unicodeScalars.first, !isASCII else { return 1 }
        let asksForEmoji: Bool = base.properties.isEmoji && unicodeScalars.contains("\u{FE0F}")
        // Joined emoji, skin tones and flags make one picture of several scalars.
        if base.properties.isEmojiPresentation || asksForEmoji { return 2 }
        return unicodeScalars.reduce(0) { $0 + $1.displayWidth }
    }
}

extension Unicode.Scalar {
    /// The blocks whose East Asian Width is Wide or Fullwidth, apart from emoji.
    private static let wide: [ClosedRange<UInt32>] = [
        0x1100...0x115F, 0x2329...0x232A, 0x2E80...0x303E, 0x3041...0x3247, 0x3250...0x4DBF, 0x4E00...0xA4CF,
        0xA960...0xA97F, 0xAC00...0xD7A3, 0xF900...0xFAFF, 0xFE10...0xFE19, 0xFE30...0xFE6F, 0xFF01...0xFF60,
        0xFFE0...0xFFE6, 0x16FE0...0x18D7F, 0x1AFF0...0x1B2FF, 0x1F200...0x1F2FF, 0x20000...0x3FFFD,
    ]
    /// Hangul vowels and finals, which join the consonant before them.
    private static let joining: [ClosedRange<UInt32>] = [0x1160...0x11FF, 0xD7B0...0xD7FF]

    fileprivate var displayWidth: Int {
        switch properties.generalCategory {
        case .nonspacingMark, .enclosingMark, .format, .control, .lineSeparator, .paragraphSeparator: 0
        default: Self.joining.contains { $0 ~= value } ? 0 : Self.wide.contains { $0 ~= value } ? 2 : 1
        }
    }
}
