/// The VALUE of a `set`: a place to go to, or a distance to move.
package enum Adjustment: Hashable, Sendable, CustomStringConvertible {
    case value(Number)
    case min
    case max
    case `default`
    case position(percent: Number)
    case move(amount: Number)
    case slide(percent: Number)

    package init(parsing word: String) throws(Refusal) {
        let (first, last): (Unicode.Scalar, Unicode.Scalar) = word.withBytes {
            (Unicode.Scalar($0.first ?? 0), Unicode.Scalar($0.last ?? 0))
        }
        switch last {
        case "+", "-":
            guard first != "+", first != "-" else {
                throw Refusal(.invalid, "\(word.cited) needs one sign and a number, as in 5+ or 5-")
            }
            let size: Substring = word.dropLast()
            let isPercent: Bool = size.hasSuffix("%")
            let magnitude: Number = try Number(parsing: String(isPercent ? size.dropLast() : size))
            let distance: Number = word.hasSuffix("-") ? -magnitude : magnitude
            self = isPercent ? .slide(percent: distance) : .move(amount: distance)
        case "%":
            let percent: Number = try Number(parsing: String(word.dropLast()))
            self = first == "+" || first == "-" ? .slide(percent: percent) : .position(percent: percent)
        case "0"..."9", ".":
            let value: Number = try Number(parsing: word)
            guard first != "+" else {
                let readings: String = "write \(value) to go there, or \(value)+ to go up by that much"
                throw Refusal(.invalid, "\(word.cited) is ambiguous; \(readings)")
            }
            self = .value(value)
        default:
            self = try Self.keyword(word)
        }
    }

    private static func keyword(_ word: String) throws(Refusal) -> Adjustment {
        switch word.lowercased() {
        case "min": return .min
        case "max": return .max
        case "default": return .default
        default:
            throw Refusal(.invalid, "\(word.cited) is not a value; use one like 40, 40%, 5+, 5%-, min, max or default")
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
