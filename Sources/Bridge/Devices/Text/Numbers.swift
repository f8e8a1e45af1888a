import SliderCore

/// Finding a number in text that was written for people.
extension StringProtocol {
    /// The whole of it as a number, but for white space around it and a `%` after it.
    var asNumber: Number? {
        let word: Substring = String(self).drop(while: \.isWhitespace).droppingLast(while: \.isWhitespace)
        return try? Number(typed: String(word.dropLast(word.hasSuffix("%") ? 1 : 0)))
    }

    /// The first word that is a number.
    var firstNumberWord: Number? {
        String(self).split(whereSeparator: \.isWhitespace).lazy.compactMap(\.asNumber).first
    }

    /// The number that it starts with, whatever follows.
    var leadingNumber: Number? {
        let run: Substring = String(self).drop(while: \.isWhitespace).prefix {
            $0.isNumber || $0.isSign || "eE+".contains($0)
        }
        return run.droppingLast { !$0.isNumber }.asNumber
    }

    /// The numbers that stand in it, inside words too, as in `volume:100%` or `(-3dB)`. Digits that are part of a name,
    /// as in `hw0`, `DP-1` or `0x10`, are none. Nor is one with another unit amid words, as in `timeout after 30s`.
    var innerNumbers: [Number] {
        let isOneWord: Bool = split(whereSeparator: \.isWhitespace).count == 1
        return split { !$0.isPartOfName && !$0.isSign }.flatMap { run -> [Number] in
            let word: Substring = String(run).drop { $0 == "," }.droppingLast(while: \.isSign)
            let bare: Substring = isOneWord || word.hasSuffix("dB") ? word.droppingLast(while: \.isLetter) : word
            if let number = bare.asNumber { return [number] }
            return bare.contains(where: \.isLetter) ? bare.split(separator: ",").compactMap(\.asNumber) : []
        }
    }
}

extension Character {
    var isPartOfName: Bool { isLetter || isNumber || self == "_" }

    fileprivate var isSign: Bool { "-\u{2212}.,".contains(self) }
}
