/// One part of a slider's definition.
package enum DefinitionKey: String, CaseIterable, Comparable, Sendable {
    case min, max, step, increment, `default`, scale
    case label, unit
    case minLabel = "min-label"
    case maxLabel = "max-label"
    case style, color
    case trackColor = "track-color"
    case direction, tracking

    /// Whether the value is free text, which is printed in quotes.
    package var isText: Bool { self == .label || self == .unit || self == .minLabel || self == .maxLabel }

    /// Whether the value holds a number, which people may type with a decimal comma.
    package var isNumeric: Bool { [.min, .max, .step, .increment, .default, .scale].contains(self) }

    /// Keys are ordered as a definition prints them. Left to itself, Swift would compare their spellings.
    package static func < (left: DefinitionKey, right: DefinitionKey) -> Bool { left.rank < right.rank }
    package static func == (left: DefinitionKey, right: DefinitionKey) -> Bool { left.rank == right.rank }

    private var rank: Int {
        switch self {
        case .min: 0
        case .max: 1
        case .step: 2
        case .increment: 3
        case .default: 4
        case .scale: 5
        case .label: 6
        case .unit: 7
        case .minLabel: 8
        case .maxLabel: 9
        case .style: 10
        case .color: 11
        case .trackColor: 12
        case .direction: 13
        case .tracking: 14
        }
    }

    /// Checks a value by itself, and returns its one standard spelling.
    package func standardized(_ word: String) throws(Refusal) -> String {
        do throws(Refusal) {
            return switch self {
            case .min, .max, .step, .default: try Number(parsing: word).description
            case .increment: try Increment(parsing: word).description
            case .scale: try Scale(parsing: word).description
            case .label, .unit, .minLabel, .maxLabel: try Spelling.text(word)
            case .style: try SliderStyle(parsing: word).rawValue
            case .color, .trackColor: try SliderColor(parsing: word).rawValue
            case .direction: try SliderDirection(parsing: word).rawValue
            case .tracking: try Tracking(parsing: word).rawValue
            }
        } catch {
            throw Refusal(error.code, "\(rawValue): \(error.message)")
        }
    }
}
