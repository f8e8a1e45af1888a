/// The VALUE of a `set`: a place to go to, or a distance to move.
package enum Adjustment: Hashable, Sendable, CustomStringConvertible {
    case value(Number)
    case min
    case max
    case `default`
    case position(percent: Number)
    case move(amount: Number)
    case slide(percent: Number)

    package init(parsing word: String) throws(Refusal) { self = try word.withWord(Adjustment.init(parsing:)) }

    package init(parsing word: Word) throws(Refusal) {
        let first: Unicode.Scalar = Unicode.Scalar(word.first ?? 0)
        let last: Unicode.Scalar = Unicode.Scalar(word.last ?? 0)
        switch last {
        case "0"..."9", ".", ",":
            let value: Number = try Number(parsing: word)
            guard first != "+" else {
                let readings: String = "write \(value) to go there, or \(value)+ to go up by that much"
                throw Refusal(.invalid, "\(word.text.cited) is ambiguous; \(readings)")
            }
            self = .value(value)
        case "%":
            let percent: Number = try Number(parsing: word.withoutLast)
            self = first == "+" || first == "-" ? .slide(percent: percent) : .position(percent: percent)
        case "+", "-":
            guard first != "+", first != "-" else {
                throw Refusal(.invalid, "\(word.text.cited) needs one sign and a number, as in 5+ or 5-")
            }
            let size: Word = word.withoutLast
            let isPercent: Bool = size.last == UInt8(ascii: "%")
            let magnitude: Number = try Number(parsing: isPercent ? size.withoutLast : size)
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

    package var isRelative: Bool {
        switch self {
        case .move, .slide: true
        case .value, .min, .max, .default, .position: false
        }
    }

    package var description: String {
        switch self {
        case .value(let value): value.description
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
