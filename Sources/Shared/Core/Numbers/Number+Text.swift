extension Number: LosslessStringConvertible {
    /// Reads `12`, `-0.5`, `.5`, `5.` or `1e-3`, rounding digits past the ninth decimal. Nil if over 10^12 in size.
    public init?(_ description: String) { try? self.init(parsing: description) }

    /// The shortest exact spelling, with no exponent.
    public var description: String {
        if let whole { return String(whole) }
        var buffer = ByteBuffer()
        buffer.append(self)
        return buffer.text
    }

    package init(parsing word: String) throws(Refusal) { self = try word.withWord(Number.init(parsing:)) }

    package init(parsing word: Word) throws(Refusal) {
        if let whole = word.shortWholeNumber {
            units = Number(whole).units
            return
        }
        var numeral = Numeral(word)
        guard let units = numeral.readUnits() else {
            let hasComma: Bool = word.contains(UInt8(ascii: ","))
            let fault: String =
                hasComma ? "has a comma; write decimals with a point, and do not group digits" : "is not a number"
            throw Refusal(.invalid, "\(word.text.cited) \(fault)")
        }
        guard abs(units) <= Self.largestUnits else {
            throw Refusal(.invalid, "\(word.text.cited) is too large; numbers go up to 1e12")
        }
        self.units = units
    }
}

extension Word {
    /// Most values are a few digits and nothing else, which needs no wide arithmetic.
    @inline(__always)
    var shortWholeNumber: Int? {
        guard (1...12).contains(count) else { return nil }
        var number: Int = 0
        for byte in self {
            let digit: UInt8 = byte &- UInt8(ascii: "0")
            guard digit < 10 else { return nil }
            number = number &* 10 &+ Int(digit)
        }
        return number
    }
}

/// Reads a number from left to right.
private struct Numeral {
    private let word: Word
    private var index: Int = 0

    init(_ word: Word) { self.word = word }

    /// Nil unless the whole word is a number. One that is too large comes out too large, but not exact.
    mutating func readUnits() -> Int128? {
        let isNegative: Bool = takeSign()
        let whole: Range<Int> = takeDigits()
        let decimals: Range<Int> = take(".") ? takeDigits() : index..<index
        guard !whole.isEmpty || !decimals.isEmpty, let exponent = takeExponent(), index == word.count else {
            return nil
        }

        // The digits down to the ninth decimal are kept, and the next one rounds.
        var placesLeft: Int = whole.count + exponent + 9
        var units: Int128 = 0
        for byte in word[whole.lowerBound..<decimals.upperBound] where byte != UInt8(ascii: ".") {
            guard placesLeft > 0, units <= Number.largestUnits else {
                if placesLeft == 0, byte >= UInt8(ascii: "5") { units += 1 }
                break
            }
            units = units &* 10 &+ Int128(byte & 0xF)
            placesLeft -= 1
        }
        while placesLeft > 0, units != 0, units <= Number.largestUnits {
            let zeros: Int = placesLeft >= 3 ? 3 : 1
            units &*= zeros == 3 ? 1000 : 10
            placesLeft -= zeros
        }
        return isNegative ? -units : units
    }

    private mutating func take(_ wanted: Unicode.Scalar) -> Bool {
        guard index < word.count, word[index] == UInt8(ascii: wanted) else { return false }
        index += 1
        return true
    }

    /// Whether the sign, if there is one, is a minus: a hyphen, or the U+2212 of typeset text.
    private mutating func takeSign() -> Bool {
        guard index < word.count, word[index] == 0xE2, word[index...].starts(with: "\u{2212}".utf8) else {
            return !take("+") && take("-")
        }
        index += 3
        return true
    }

    private mutating func takeDigits() -> Range<Int> {
        let start: Int = index
        while index < word.count, (UInt8(ascii: "0")...UInt8(ascii: "9")).contains(word[index]) { index += 1 }
        return start..<index
    }

    private mutating func takeExponent() -> Int? {
        guard take("e") || take("E") else { return 0 }
        let isNegative: Bool = takeSign()
        let digits: Range<Int> = takeDigits()
        // Any larger exponent gives the same outcome, zero or too large.
        let size: Int = word[digits].reduce(0) { min($0 * 10 + Int($1 & 0xF), 100_000_000) }
        return digits.isEmpty ? nil : isNegative ? -size : size
    }
}

extension ByteBuffer {
    package mutating func append(_ number: Number) {
        if number.units < 0 { append(ascii: "-") }
        let (whole, billionths): (Int128, Int128) = abs(number.units).divided(by: Number.unitsInOne)
        append(digitsOf: UInt64(clamping: whole))
        guard billionths != 0 else { return }
        var decimals = UInt64(billionths)
        var places: Int = 9
        while decimals.isMultiple(of: 1000) {
            decimals /= 1000
            places -= 3
        }
        while decimals.isMultiple(of: 10) {
            decimals /= 10
            places -= 1
        }
        append(ascii: ".")
        append(digitsOf: decimals, atLeast: places)
    }
}
