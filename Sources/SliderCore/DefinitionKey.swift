/// One part of a slider's definition.
package enum DefinitionKey: String, CaseIterable, Sendable {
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
    package var isNumeric: Bool { rank <= DefinitionKey.scale.rank }

    /// The place of the key in a printed definition.
    var rank: Int { Self.allCases.firstIndex(of: self) ?? 0 }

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
