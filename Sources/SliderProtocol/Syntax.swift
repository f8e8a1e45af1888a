import SliderCore

/// What may follow a command, and what it is for.
package struct Syntax: Sendable {
    /// The kind of word that an argument or an option takes.
    package enum Kind: Hashable, Sendable {
        case slider, pattern, client, number, value, count, duration, flag, text, increment, scale, color
        case keyword([String])

        /// Whether a number stands in it, which people may type with a decimal comma.
        package var isNumeric: Bool { [.number, .value, .count, .duration, .increment, .scale].contains(self) }

        /// The fixed words that it takes, perhaps among others.
        package var keywords: [String] {
            switch self {
            case .value: ["min", "max", "default"]
            case .count: ["up", "down"]
            case .flag: ["true", "false"]
            case .scale: ["linear", "log", "power:2"]
            case .color: SliderColor.names
            case .keyword(let words): words
            case .slider, .pattern, .client, .number, .duration, .text, .increment: []
            }
        }

        package var placeholder: String {
            switch self {
            case .slider: "NAME"
            case .pattern: "PATTERN"
            case .client: "CLIENT"
            case .number: "NUMBER"
            case .value: "VALUE"
            case .count: "COUNT|up|down"
            case .duration: "DURATION"
            case .flag: "FLAG"
            case .text: "TEXT"
            case .increment: "NUMBER|PERCENT%"
            case .scale: "linear|log|power:G"
            case .color: "COLOR"
            case .keyword(let words): words.count > 4 ? "KEYWORD" : words.joined(separator: "|")
            }
        }
    }

    package struct Argument: Sendable {
        package enum Presence: Sendable { case required, optional, repeated }

        package let kind: Kind
        package let presence: Presence

        package init(_ kind: Kind, _ presence: Presence = .required) {
            self.kind = kind
            self.presence = presence
        }

        package var usage: String {
            switch presence {
            case .required: kind.placeholder
            case .optional: "[\(kind.placeholder)]"
            case .repeated: "[\(kind.placeholder)...]"
            }
        }
    }

    package struct Option: Sendable {
        package let key: String
        package let kind: Kind
        package let summary: String

        package init(_ key: String, _ kind: Kind, _ summary: String) {
            self.key = key
            self.kind = kind
            self.summary = summary
        }

        package var usage: String { "[\(key)=\(kind.placeholder)]" }
    }

    package let summary: String
    package let arguments: [Argument]
    package let options: [Option]
    /// How many arguments there may be.
    let arity: ClosedRange<Int>

    package init(_ summary: String, _ arguments: [Argument] = [], options: [Option] = []) {
        self.summary = summary
        self.arguments = arguments
        self.options = options
        let most: Int = arguments.last?.presence == .repeated ? .max : arguments.count
        arity = arguments.count { $0.presence == .required }...most
    }
}
