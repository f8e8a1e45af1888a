import SliderCore
import SliderLink
import SliderProtocol

/// Lines for a Waybar custom module with `"return-type": "json"`.
struct Waybar {
    /// Waybar hides a module whose text is empty.
    static let hidden: String = line(text: "", tooltip: "", percent: 0, classes: [])
    static let disconnected: String = line(
        text: "disconnected", tooltip: "sliderd is not running", percent: 0, classes: ["disconnected"])

    /// Its own text is the user's, and may be markup.
    let template: Template?

    func line(for slider: SliderDescription, by client: String? = nil) -> String {
        let state: SliderState = slider.state
        return Self.line(
            text: template?.filled(with: slider, by: client, bar: .blocks, escape: Self.escaped)
                ?? Self.escaped(slider.reading),
            tooltip: Self.escaped((["\(slider.title): \(slider.reading)"] + slider.remarks).joined(separator: ", ")),
            percent: state.percent.rounded(decimals: 0),
            classes: (state.isEditing ? ["editing"] : []) + (state.isMuted ? ["muted"] : [])
                + (state.fault == nil ? [] : ["fault"]))
    }

    private static func line(text: String, tooltip: String, percent: Number, classes: [String]) -> String {
        JSON.object([
            ("text", .string(text)), ("tooltip", .string(tooltip)), ("percentage", .number(percent)),
            ("class", .strings(classes)),
        ]).text
    }

    /// Waybar reads text and tooltips as Pango markup.
    private static func escaped(_ text: String) -> String {
        text.unicodeScalars.map { scalar in
            switch scalar {
            case "&": "&amp;"
            case "<": "&lt;"
            case ">": "&gt;"
            case "\"": "&quot;"
            case "'": "&apos;"
            default: String(scalar)
            }
        }.joined()
    }
}
