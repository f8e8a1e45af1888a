import SliderCore

/// How a position along the track maps to a value. Later releases may add more.
public struct SliderScale: RawRepresentable, Hashable, Sendable {
    /// The scale as the protocol spells it.
    public let rawValue: String

    /// The scale with this spelling, known or not.
    public init(rawValue: String) { self.rawValue = rawValue }

    /// Equal distances add equal amounts.
    public static let linear = SliderScale(rawValue: Scale.linear.description)
    /// Equal distances multiply by equal factors. `min` must be above 0.
    public static let log = SliderScale(rawValue: Scale.log.description)

    /// The position is raised to this power, from 0.1 to 10.
    public static func power(_ exponent: Number) -> SliderScale {
        SliderScale(rawValue: Scale.power(exponent).description)
    }

    /// Straight lines from `min`, through 1 to 16 values at their percentages of the track, to `max`. Both must rise.
    public static func points(_ points: [(value: Number, percent: Number)]) -> SliderScale {
        SliderScale(rawValue: "points:" + points.map { "\($0.value)@\($0.percent)%" }.joined(separator: ","))
    }
}

/// How far stepping moves a slider. Later releases may add more kinds.
public struct SliderIncrement: RawRepresentable, Hashable, Sendable {
    /// The increment as the protocol spells it.
    public let rawValue: String

    /// The increment with this spelling, known or not.
    public init(rawValue: String) { self.rawValue = rawValue }

    /// By this amount, a multiple of the slider's `step`.
    public static func amount(_ amount: Number) -> SliderIncrement {
        SliderIncrement(rawValue: Increment.amount(amount).description)
    }

    /// To the next multiple of this percentage of the track, from 0.1 to 100.
    public static func percent(_ percent: Number) -> SliderIncrement {
        SliderIncrement(rawValue: Increment.percent(percent).description)
    }
}

/// A floor or a ceiling. A number literal is that value.
public struct SliderLimit: RawRepresentable, Hashable, Sendable, ExpressibleByIntegerLiteral, ExpressibleByFloatLiteral
{
    /// The limit as the protocol spells it.
    public let rawValue: String

    /// The limit with this spelling. An empty one takes a slider's limit away.
    public init(rawValue: String) { self.rawValue = rawValue }

    /// The value as written.
    public init(integerLiteral value: Int) { self = .value(Number(value)) }

    /// The value as written.
    public init(floatLiteral value: Double) { self = .value(Number(floatLiteral: value)) }

    /// The stop nearest to this value, which must lie within the slider's bounds.
    public static func value(_ value: Number) -> SliderLimit { SliderLimit(rawValue: Place.value(value).description) }

    /// The stop nearest to this far along the track, from 0 to 100. It follows a later change of the range.
    public static func percent(_ percent: Number) -> SliderLimit {
        SliderLimit(rawValue: Place.percent(percent).description)
    }
}

/// Names for some of a slider's stops. An array literal is those marks, and an empty one takes a slider's marks away.
public struct SliderMarks: Hashable, Sendable, ExpressibleByArrayLiteral {
    private let names: [String]
    /// Nil for one name at each tick.
    private let values: [Number]?

    /// These marks, in any order.
    public init(_ marks: [Mark]) {
        let rising: [Mark] = marks.sorted { $0.value < $1.value }
        (names, values) = (rising.map(\.name), rising.map(\.value))
    }

    /// These marks, in any order.
    public init(arrayLiteral marks: Mark...) { self.init(marks) }

    /// A name for each of the slider's ticks, from the lowest. They follow a later change of the range.
    public init(ticks names: [String]) { (self.names, values) = (names, nil) }

    func spelling() throws(SliderError) -> String {
        // The daemon would take it for the end of the name.
        if let name = names.first(where: { $0.utf8.contains(where: ",:".utf8.contains) }) {
            throw SliderError(Refusal(.invalid, "\(name.cited) is not a mark's name, since it has , or :"))
        }
        return (values.map { Marks.placed(zip(names, $0).map(Mark.init)) } ?? .bare(names)).description
    }
}
