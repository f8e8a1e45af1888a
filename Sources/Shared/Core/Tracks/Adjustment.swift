/// The VALUE of a `set`: a place to go to, or a distance to move.
package enum Adjustment: Hashable, Sendable, CustomStringConvertible {
    case value(Number)
    case min
    case max
    case `default`
    case position(percent: Number)
    case move(amount: Number)
    case slide(percent: Number)
    /// Anything else, which may be a mark's name or carry the unit. `Track.resolved(_:)` reads it.
    case word(String)

    /// Takes any word, leaving those that only the slider can judge as they are.
    package init(_ word: Word) { self = (try? Adjustment(parsing: word)) ?? .word(word.text) }

    package init(_ word: String) { self = word.withWord { Adjustment($0) } }

    package init(parsing word: String) throws(Refusal) { self = try word.withWord(Adjustment.init(parsing:)) }

    package init(parsing word: Word) throws(Refusal) {
        if let whole = word.shortWholeNumber {
            self = .value(Number(whole))
            return
        }
        if word.contains(0xE2), word.text.withPlainMinus != word.text {
            self = try Adjustment(parsing: word.text.withPlainMinus)
            return
        }
        let first = Unicode.Scalar(word.first ?? 0)
        let last = Unicode.Scalar(word.last ?? 0)
        switch last {
        case "0"..."9", ".", ",":
            let value = try Number(parsing: word)
            guard first != "+" else {
                let readings: String = "write \(value) to go there, or \(value)+ to go up by that much"
                throw Refusal(.invalid, "\(word.text.cited) is ambiguous; \(readings)")
            }
            self = .value(value)
        case "%":
            let percent = try Number(parsing: word.withoutLast)
            self = first == "+" || first == "-" ? .slide(percent: percent) : .position(percent: percent)
        case "+", "-":
            guard first != "+", first != "-" else {
                throw Refusal(.invalid, "\(word.text.cited) needs one sign and a number, as in 5+ or 5-")
            }
            let size: Word = word.withoutLast
            let isPercent: Bool = size.last == UInt8(ascii: "%")
            let magnitude = try Number(parsing: isPercent ? size.withoutLast : size)
            let distance: Number = last == "-" ? -magnitude : magnitude
            self = isPercent ? .slide(percent: distance) : .move(amount: distance)
        default:
            guard let place = [Adjustment.min, .max, .default].first(where: { word.spells($0.description) }) else {
                let examples: String = "40, 40%, 5+, 5%-, min, max or default"
                throw Refusal(.invalid, "\(word.text.cited) is not a value; use one like \(examples)")
            }
            self = place
        }
    }

    /// For a word that has not been resolved, whether it may be.
    package var isRelative: Bool {
        switch self {
        case .move, .slide: true
        case .word(let word):
            ["+", "-"].contains(word.hasSuffix("%") ? word.withPlainMinus.first : word.withPlainMinus.last)
        case .value, .min, .max, .default, .position: false
        }
    }

    package var description: String {
        switch self {
        case .value(let value): value.description
        case .word(let word): word
        case .min: "min"
        case .max: "max"
        case .default: "default"
        // A sign would make it a move, and any position before the start is the start.
        case .position(let percent): "\(Swift.max(percent, 0))%"
        case .move(let amount): amount < 0 ? "\(-amount)-" : "\(amount)+"
        case .slide(let percent): percent < 0 ? "\(-percent)%-" : "\(percent)%+"
        }
    }
}
