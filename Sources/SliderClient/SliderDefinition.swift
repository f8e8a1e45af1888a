import SliderCore
import SliderProtocol

/// The keys to give a slider. A key that is nil is not given.
public struct SliderDefinition: Hashable, Sendable {
    /// The lowest value; 0 by default.
    public var min: Number?
    /// The highest value; 1 by default.
    public var max: Number?
    /// The distance between stops; 0.001 by default, and 0 for a continuous slider.
    public var step: Number?
    /// How far stepping moves; by default a given `step`, or else 1% of the track.
    public var increment: SliderIncrement?
    /// The first value; `min` by default.
    public var defaultValue: Number?
    /// How a position maps to a value; linear by default.
    public var scale: SliderScale?
    /// What to call the slider.
    public var label: String?
    /// What follows the value.
    public var unit: String?
    /// What stands at the low end.
    public var minLabel: String?
    /// What stands at the high end.
    public var maxLabel: String?
    /// How the slider asks to be drawn.
    public var style: SliderStyle?
    /// The colour of the fill.
    public var color: SliderColor?
    /// The colour of the rest of the track.
    public var trackColor: SliderColor?
    /// The way that the value grows on screen.
    public var direction: SliderDirection?
    /// How a drag follows the pointer.
    public var tracking: Tracking?

    /// A definition that gives these keys.
    public init(
        min: Number? = nil, max: Number? = nil, step: Number? = nil, increment: SliderIncrement? = nil,
        defaultValue: Number? = nil, scale: SliderScale? = nil, label: String? = nil, unit: String? = nil,
        minLabel: String? = nil, maxLabel: String? = nil, style: SliderStyle? = nil, color: SliderColor? = nil,
        trackColor: SliderColor? = nil, direction: SliderDirection? = nil, tracking: Tracking? = nil
    ) {
        (self.min, self.max, self.step, self.increment) = (min, max, step, increment)
        (self.defaultValue, self.scale) = (defaultValue, scale)
        (self.label, self.unit, self.minLabel, self.maxLabel) = (label, unit, minLabel, maxLabel)
        (self.style, self.color, self.trackColor) = (style, color, trackColor)
        (self.direction, self.tracking) = (direction, tracking)
    }

    func settings(resettingOthers: Bool) -> [Definition.Setting] {
        DefinitionKey.allCases.compactMap { key in
            (spelling(of: key) ?? (resettingOthers ? "" : nil)).map { Definition.Setting(key, unchecked: $0) }
        }
    }

    private func spelling(of key: DefinitionKey) -> String? {
        switch key {
        case .min: min?.description
        case .max: max?.description
        case .step: step?.description
        case .increment: increment?.rawValue
        case .default: defaultValue?.description
        case .scale: scale?.rawValue
        case .label: label
        case .unit: unit
        case .minLabel: minLabel
        case .maxLabel: maxLabel
        case .style: style?.rawValue
        case .color: color?.rawValue
        case .trackColor: trackColor?.rawValue
        case .direction: direction?.rawValue
        case .tracking: tracking?.rawValue
        }
    }
}

extension SliderDescription {
    /// The keys that the slider was given, from which `define` makes the same slider again.
    public var given: SliderDefinition {
        SliderDefinition(
            min: definition[.min].flatMap(Number.init), max: definition[.max].flatMap(Number.init),
            step: definition[.step].flatMap(Number.init), increment: definition[.increment].map(SliderIncrement.init),
            defaultValue: definition[.default].flatMap(Number.init), scale: definition[.scale].map(SliderScale.init),
            label: label, unit: unit, minLabel: minLabel, maxLabel: maxLabel,
            style: definition[.style].map(SliderStyle.init(rawValue:)), color: color, trackColor: trackColor,
            direction: definition[.direction].map(SliderDirection.init(rawValue:)),
            tracking: definition[.tracking].map(Tracking.init(rawValue:)))
    }
}

/// How a position along the track maps to a value. Later releases may add more.
public struct SliderScale: RawRepresentable, Hashable, Sendable {
    /// The scale as the protocol spells it.
    public let rawValue: String

    /// The scale with this spelling, known or not.
    public init(rawValue: String) { self.rawValue = rawValue }

    /// Equal distances add equal amounts.
    public static let linear: SliderScale = SliderScale(rawValue: Scale.linear.description)
    /// Equal distances multiply by equal factors. `min` must be above 0.
    public static let log: SliderScale = SliderScale(rawValue: Scale.log.description)

    /// The position is raised to this power, from 0.1 to 10.
    public static func power(_ exponent: Number) -> SliderScale {
        SliderScale(rawValue: Scale.power(exponent).description)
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
