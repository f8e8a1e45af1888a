import SliderCore
import SliderProtocol

extension JSON {
    /// The keys whose values are text even if they look like a number or a flag, as a label of `12` does.
    private static let textKeys: Set<String> = Set(
        DefinitionKey.allCases.filter(\.isText).map(\.rawValue) + ["name", "holder", "by", "version"])

    /// A line from the daemon, with any keys that a later release has added.
    init(_ fields: Fields) { self = .object(Self.members(of: fields.entries)) }

    init(_ event: Event) {
        let (kind, entries): (String, [(String, String?)]) =
            switch event {
            case .value(let state, let cause, let client):
                ("value", state.entries + [("cause", cause.rawValue), ("by", client)])
            case .editingChanged(let name, let isEditing, let value, let sequence, let reason, let client):
                (
                    "editing-changed",
                    [
                        ("name", name), ("value", value.description), ("editing", String(isEditing)),
                        ("seq", String(sequence)), ("reason", reason?.rawValue), ("by", client),
                    ]
                )
            case .removed(let name, let sequence, let client):
                ("removed", [("name", name), ("seq", String(sequence)), ("by", client)])
            case .defined(let slider):
                (
                    "defined",
                    slider.state.entries
                        + slider.definition.filledIn(from: slider.track).map {
                            ($0.key.rawValue, $0.value)
                        }
                )
            }
        self = .object([("event", .string(kind))] + Self.members(of: entries))
    }

    private static func members(of entries: [(String, String?)]) -> [Member] {
        entries.compactMap { key, word in word.map { (key, JSON(word: $0, for: key)) } }
    }

    private init(word: String, for key: String) {
        if key == "given" {
            self = .strings(word.split(separator: ",").map(String.init))
        } else if Self.textKeys.contains(key) {
            self = .string(word)
        } else if word == "true" || word == "false" {
            self = .flag(word == "true")
        } else if word.last?.isNumber == true, let number = Number(word) {
            // The look at its end spares each keyword the wording of a refusal.
            self = .number(number)
        } else {
            self = .string(word)
        }
    }
}

extension Fields {
    /// The pairs, after the bare words with the keys that they go without: a state's name and value, a tick's value.
    var entries: [(key: String, value: String)] {
        let keys: [String] = self["position"] == nil ? [] : ["name", "value"].suffix(words.count)
        return Array(zip(keys, words)) + pairs.map { ($0.key, $0.value) }
    }
}

extension SliderState {
    fileprivate var entries: [(String, String?)] {
        [
            ("name", name), ("value", value.description), ("position", position.description),
            ("editing", String(isEditing)), ("seq", String(sequence)), ("muted", isMuted ? "true" : nil),
            ("restore", restore?.description), ("target", target?.description),
        ]
    }
}
