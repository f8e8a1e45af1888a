import SliderCore

/// Where a `set` takes a slider: to a place, or by a distance. A number literal is that value.
///
/// The daemon clamps the outcome to the slider's bounds and snaps it to the nearest stop.
public struct SliderValue: Hashable, Sendable {
    let adjustment: Adjustment

    /// The lowest value.
    public static let min: SliderValue = SliderValue(adjustment: .min)
    /// The highest value.
    public static let max: SliderValue = SliderValue(adjustment: .max)
    /// The definition's default.
    public static let `default`: SliderValue = SliderValue(adjustment: .default)

    /// This value.
    public static func value(_ value: Number) -> SliderValue { SliderValue(adjustment: .value(value)) }

    /// This far along the track, from 0 to 100.
    public static func percent(_ percent: Number) -> SliderValue {
        SliderValue(adjustment: .position(percent: percent))
    }

    /// Higher by this amount, rounded to whole steps.
    public static func up(by amount: Number) -> SliderValue { SliderValue(adjustment: .move(amount: amount)) }

    /// Lower by this amount, rounded to whole steps.
    public static func down(by amount: Number) -> SliderValue { up(by: -amount) }

    /// Higher by this percentage of the track.
    public static func up(percent: Number) -> SliderValue { SliderValue(adjustment: .slide(percent: percent)) }

    /// Lower by this percentage of the track.
    public static func down(percent: Number) -> SliderValue { up(percent: -percent) }
}

extension SliderValue: ExpressibleByIntegerLiteral, ExpressibleByFloatLiteral, CustomStringConvertible {
    /// The value as written.
    public init(integerLiteral value: Int) { self = .value(Number(value)) }

    /// The value as written.
    public init(floatLiteral value: Double) { self = .value(Number(floatLiteral: value)) }

    /// Reads what someone typed, in any spelling that `set` takes: `40`, `40%`, `5+`, `-5%`, `max`.
    public init(parsing text: String) throws(SliderError) {
        adjustment = try checking { () throws(Refusal) in try Adjustment(parsing: text) }
    }

    /// The value as the protocol spells it.
    public var description: String { adjustment.description }
}

/// Which of a slider's two buttons is held.
public struct HoldDirection: Hashable, Sendable {
    let isUp: Bool

    /// Towards the highest value.
    public static let up: HoldDirection = HoldDirection(isUp: true)
    /// Towards the lowest value.
    public static let down: HoldDirection = HoldDirection(isUp: false)
}
