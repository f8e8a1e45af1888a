import SliderCore
import SliderProtocol

/// What is going on with a slider, in two parts so that a narrow card can break the line.
struct Remark: Hashable {
    let lead: String
    let detail: String
    var isWarning: Bool = false

    var text: String { "\(lead) \(detail)" }
}

extension SliderDescription {
    /// A value as a person reads it. A continuous slider's nine decimals are cut to four digits that matter.
    func spelling(of value: Number) -> String {
        guard step == 0 else { return value.description }
        let size: Int128 = min(abs(value.units), (track.max - track.min).units)
        let surplus: Int = String(size).count - 4
        return value.rounded(decimals: 9 - surplus.clamped(to: 0...9)).description
    }

    /// A value with its unit.
    func reading(of value: Number) -> String { spelling(of: value) + (unit.map { " \($0)" } ?? "") }

    /// `isOurs` says that an edit under way is this panel's own.
    func remark(isOurs: Bool) -> Remark? {
        if state.isEditing, !isOurs { return Remark(lead: "held by", detail: holder ?? "someone", isWarning: true) }
        if let target = state.target { return Remark(lead: "fading to", detail: reading(of: target)) }
        return state.restore.map { Remark(lead: "muted from", detail: reading(of: $0)) }
    }

    /// The slider in one line, for a screen reader. It stays the same all through a fade, which is too fast to speak.
    var sentence: String {
        let value: String? = state.target == nil ? reading(of: state.value) : nil
        return [title, value, remark(isOurs: false)?.text].compactMap(\.self).joined(separator: ", ")
    }
}
