import SliderCore
import SliderProtocol

/// What may stand between braces in a template.
package enum TemplateField: String, CaseIterable, Sendable {
    case name, value, position, percent, label, unit, min, max, editing, muted, level, bar

    /// What there is to templates besides the fields.
    package static let notation: String =
        "{value:.2} rounds a number to that many decimals, from 0 to 9. {{ and }} are braces."

    package var summary: String {
        switch self {
        case .name: "The slider's name"
        case .value: "Its value"
        case .position: "How far along the track it is, from 0 to 1"
        case .percent: "The position as a whole number from 0 to 100, rounded"
        case .label: "Its label, or its name if it has none"
        case .unit: "Its unit, if it has one"
        case .min: "The lowest value"
        case .max: "The highest value"
        case .editing: "true during a drag or hold, else false"
        case .muted: "true while muted, else false"
        case .level: "The value when unmuted"
        case .bar: "The position, drawn as a bar"
        }
    }

    fileprivate var isNumeric: Bool { [.value, .position, .percent, .min, .max, .level].contains(self) }
}

/// Text with a slider's fields to fill in. It is read once, so nothing that is filled in is ever taken for a field.
struct Template: Equatable {
    private enum Part: Equatable {
        case text(String)
        case field(TemplateField, decimals: Int? = nil)
    }

    static let value: Template = Template(parts: [.field(.value)])

    private var parts: [Part] = []

    private init(parts: [Part]) { self.parts = parts }

    init(parsing source: String) throws(Refusal) {
        var rest: Substring.UnicodeScalarView = source[...].unicodeScalars
        var text: String = ""
        while let scalar = rest.popFirst() {
            if scalar != "{" && scalar != "}" {
                text.unicodeScalars.append(scalar)
            } else if rest.first == scalar {
                text.unicodeScalars.append(rest.removeFirst())
            } else if scalar == "{", let end = rest.firstIndex(of: "}") {
                parts += [.text(text), try Self.field(String(rest[..<end]))]
                text = ""
                rest = rest[end...].dropFirst()
            } else {
                throw Refusal(.invalid, "\(source.cited) has a lone \(scalar); write \(scalar)\(scalar) for a brace")
            }
        }
        parts.append(.text(text))
    }

    private static func field(_ spelling: String) throws(Refusal) -> Part {
        let name: String = String(spelling.prefix { $0 != ":" })
        guard let field = TemplateField(rawValue: name) else {
            let names: [String] = TemplateField.allCases.map(\.rawValue)
            let hint: String = NearMiss.hint(for: name, among: names)
            let choices: String = "; use \(names.joined(separator: ", ")), or {{ and }} for braces"
            throw Refusal(.invalid, "a template has no field \(name.cited)\(hint.isEmpty ? choices : hint)")
        }
        let rounding: Substring = spelling.dropFirst(name.count)
        if rounding.isEmpty { return .field(field) }
        guard field.isNumeric else { throw Refusal(.invalid, "{\(name)} is not a number, so it cannot be rounded") }
        guard let decimals = (0...9).first(where: { rounding == ":.\($0)" }) else {
            throw Refusal(.invalid, "\(spelling.cited) cannot be read; write {\(name):.2}, with 0 to 9 decimals")
        }
        return .field(field, decimals: decimals)
    }

    /// `escape` is applied to what is filled in, never to the template's own text.
    func filled(with slider: SliderDescription, bar: Bar = .local, escape: (String) -> String = { $0 }) -> String {
        var result: String = ""
        for part in parts {
            switch part {
            case .text(let text): result += text
            case .field(let field, let decimals): result += escape(Self.text(of: field, in: slider, decimals, bar))
            }
        }
        return result
    }

    private static func text(
        of field: TemplateField, in slider: SliderDescription, _ decimals: Int?, _ bar: Bar
    ) -> String {
        let state: SliderState = slider.state
        func number(_ number: Number) -> String { decimals.map(number.text(decimals:)) ?? number.description }
        return switch field {
        case .name: state.name
        case .value: number(state.value)
        case .position: number(state.position)
        case .percent: state.percent.text(decimals: decimals ?? 0)
        case .label: slider.title
        case .unit: slider.unit ?? ""
        case .min: number(slider.bounds.lowerBound)
        case .max: number(slider.bounds.upperBound)
        case .editing: String(state.isEditing)
        case .muted: String(state.isMuted)
        case .level: number(state.restore ?? state.value)
        case .bar: bar.drawn(at: state.position)
        }
    }
}
