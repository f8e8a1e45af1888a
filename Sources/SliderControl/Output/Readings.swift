import SliderCore
import SliderProtocol

extension Number {
    /// Rounded, and with exactly this many decimals.
    func text(decimals: Int) -> String {
        let parts: [Substring] = rounded(decimals: decimals).description.split(separator: ".")
        guard decimals > 0 else { return String(parts[0]) }
        let digits: Substring = parts.count > 1 ? parts[1] : ""
        return "\(parts[0]).\(digits)\(String(repeating: "0", count: decimals - digits.count))"
    }
}

extension SliderState {
    /// The position from 0 to 100, not rounded.
    var percent: Number { Number(units: position.units * 100) }

    /// Where the slider will stand once any fade is over.
    var destination: Number { target ?? value }
}

extension SliderDescription {
    /// The value with its unit.
    var reading: String { unit.map { "\(state.value) \($0)" } ?? state.value.description }

    /// What is going on with the slider, for people.
    var remarks: [String] {
        [
            state.restore.map { "muted from \($0)" }, state.target.map { "fading to \($0)" },
            state.isEditing ? holder.map { "held by \($0)" } ?? "held" : nil,
        ].compactMap(\.self)
    }
}
