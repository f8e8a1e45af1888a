extension Number: LosslessStringConvertible {
    /// Reads `12`, `-0.5`, `.5`, `5.` or `1e-3`, rounding digits past the ninth decimal. Nil if over 10^12 in size.
    public init?(_ description: String) { try? self.init(parsing: description) }

    /// The shortest exact spelling, with no exponent.
    public var description: String {
        var buffer: ByteBuffer = ByteBuffer()
        buffer.append(self)
        return buffer.text
    }

    package init(parsing word: String) throws(Refusal) {
        switch word.withBytes(Numeral.read) {
        case .number(let number):
            self = number
        case .tooLarge:
            throw Refusal(.invalid, "\(word.cited) is too large; numbers go up to 1e12")
        case .malformed where word.utf8.contains(UInt8(ascii: ",")):
            throw Refusal(.invalid, "\(word.cited) has a comma; write decimals with a point, and do not group digits")
        case .malformed:
            throw Refusal(.invalid, "\(word.cited) is not a number")
        }
    }
}

/// What a run of bytes turns out to spell.
private enum Numeral {
    case number(Number)
    case tooLarge
    case malformed

    private typealias Bytes = Slice<UnsafeBufferPointer<UInt8>>

    static func read(_ text: UnsafeBufferPointer<UInt8>) -> Numeral {
        var rest: Bytes = text[...]
        let isNegative: Bool = takeSign(&rest)
        let whole: Bytes = takeDigits(&rest)
        let decimals: Bytes = take(".", &rest) ? takeDigits(&rest) : rest.prefix(0)
        guard whole.count + decimals.count > 0, let exponent = takeExponent(&rest), rest.isEmpty else {
            return .malformed
        }

        // The digits down to the ninth decimal are kept, and the next one rounds.
        var placesLeft: Int = whole.count + exponent + 9
        var units: Int128 = 0
        for byte in text[whole.startIndex..<decimals.endIndex] where byte != UInt8(ascii: ".") {
            let digit: UInt8 = byte - UInt8(ascii: "0")
            guard placesLeft > 0 else {
                if placesLeft == 0, digit >= 5 { units += 1 }
                break
            }
            units = units &* 10 &+ Int128(digit)
            placesLeft -= 1
            if units > Number.largestUnits { return .tooLarge }
        }
        while placesLeft > 0, units != 0, units <= Number.largestUnits {
            let zeros: Int = Swift.min(placesLeft, 9)
            units &*= Int128((0..<zeros).reduce(1 as Int) { power, _ in power &* 10 })
            placesLeft -= zeros
        }
        return units > Number.largestUnits ? .tooLarge : .number(Number(units: isNegative ? -units : units))
    }

    @inline(__always)
    private static func take(_ wanted: Unicode.Scalar, _ rest: inout Bytes) -> Bool {
        guard rest.first == UInt8(ascii: wanted) else { return false }
        rest.removeFirst()
        return true
    }

    /// Whether the sign, if there is one, is a minus.
    @inline(__always)
    private static func takeSign(_ rest: inout Bytes) -> Bool {
        !take("+", &rest) && take("-", &rest)
    }

    private static func takeDigits(_ rest: inout Bytes) -> Bytes {
        let digits: Bytes = rest.prefix { (UInt8(ascii: "0")...UInt8(ascii: "9")).contains($0) }
        rest.removeFirst(digits.count)
        return digits
    }

    private static func takeExponent(_ rest: inout Bytes) -> Int? {
        guard take("e", &rest) || take("E", &rest) else { return 0 }
        let isNegative: Bool = takeSign(&rest)
        let digits: Bytes = takeDigits(&rest)
        // Any larger exponent gives the same outcome, zero or too large.
        let size: Int = digits.reduce(0) { Swift.min($0 * 10 + Int($1 - UInt8(ascii: "0")), 100_000_000) }
        return digits.isEmpty ? nil : isNegative ? -size : size
    }
}

extension ByteBuffer {
    package mutating func append(_ number: Number) {
        if number.units < 0 { append(ascii: "-") }
        let (whole, billionths): (Int128, Int128) = abs(number.units).divided(by: Number.unitsInOne)
        append(digitsOf: UInt64(clamping: whole))
        guard billionths != 0 else { return }
        var decimals: UInt64 = UInt64(billionths)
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
