import SliderCore
import SliderProtocol

/// Where a `set` takes a slider: to a place, or by a distance. A number literal is that value.
///
/// The daemon clamps the outcome to the slider's bounds, floor and ceiling, and snaps it to the nearest stop.
public struct SliderValue: Hashable, Sendable {
    let adjustment: Adjustment

    /// The lowest value.
    public static let min = SliderValue(adjustment: .min)
    /// The highest value.
    public static let max = SliderValue(adjustment: .max)
    /// The definition's default.
    public static let `default` = SliderValue(adjustment: .default)

    /// This value.
    public static func value(_ value: Number) -> SliderValue { SliderValue(adjustment: .value(value)) }

    /// This far along the track, from 0 to 100.
    public static func percent(_ percent: Number) -> SliderValue {
        SliderValue(adjustment: .position(percent: percent))
    }

    /// The stop that has this mark, in any ASCII letter case. The daemon refuses a name that the slider does not have.
    public static func mark(_ name: String) -> SliderValue { text(name) }

    /// Whatever the slider makes of this text: all that `init(parsing:)` reads, a mark, or a number with its unit.
    public static func text(_ text: String) -> SliderValue { SliderValue(adjustment: Adjustment(text)) }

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

    /// Reads what someone typed, in any spelling that suits every slider: `40`, `40%`, `5+`, `-5%`, `max`.
    public init(parsing text: String) throws(SliderError) {
        adjustment = try checking { () throws(Refusal) in try Adjustment(parsing: text) }
    }

    /// The value as the protocol spells it.
    public var description: String { adjustment.description }
}

/// Which of a slider's two buttons is held.
public typealias HoldDirection = SliderWay

/// A way along a slider's track.
public struct SliderWay: Hashable, Sendable {
    let way: Way

    var isUp: Bool { way == .up }

    /// Towards the highest value.
    public static let up = SliderWay(way: .up)
    /// Towards the lowest value.
    public static let down = SliderWay(way: .down)
}
