import SliderCore
import SliderProtocol

/// What a control is like, which is all that the desk knows of its kind.
package struct Traits: Hashable, Sendable {
    /// When a control speaks.
    package enum Manner: Sendable {
        /// When it is worked, and perhaps as it is plugged in. So a fader's first number only says where it is.
        case events
        /// It says how it stands, as a serial column or an axis does, and only a difference means anything.
        case states
        /// Only when someone means it, so every number counts.
        case commands
    }

    /// The numbers at the two ends of a fader. Nil if they are the slider's own values.
    package var travel: DeviceRange?
    package var manner: Manner
    /// How far a resting fader must go to have moved, in percent of its travel.
    package var deadband: Number = 0
    /// For how long its first numbers may climb towards where it stands, as a running average does.
    package var settlingTime: Duration = .zero
    package var picksUp: Bool = false
    /// Whether it takes feedback.
    package var isShown: Bool = false
    /// The decimals of a place that it is shown.
    package var decimals: Int = 0
    /// How far off it may be when it sends back a place that it was shown, in percent of its travel.
    package var echoError: Number = 0
    package var hasMotor: Bool = false
    /// Whether its motor aims at the last place that it was sent, even if a hand has moved it since.
    package var springsBack: Bool = false
    /// How a knob counts unless its line says; nil for a signed number.
    package var encoding: KnobEncoding?
    /// How long a touch or a held button lasts with no word from its control, if a release can be lost.
    package var longestTouch: Duration?

    /// A travel of whole numbers gets the nearest of them as its exact middle.
    package init(travel: DeviceRange?, manner: Manner) {
        self.manner = manner
        self.travel = travel
        guard let travel, travel.middle == nil, let first = travel.first.whole, let last = travel.last.whole,
            abs(last - first) > 2, !(last - first).isMultiple(of: 2)
        else { return }
        self.travel = DeviceRange(first: travel.first, middle: Number((first + last + 1) >> 1), last: travel.last)
    }

    /// How far along the travel a number lies, in percent; or with no travel, the number.
    func place(of number: Number) -> Number { travel?.convert(number, to: .percent) ?? number }

    func distance(_ first: Number, _ second: Number) -> Number {
        Number(units: abs((place(of: first) - place(of: second)).units))
    }

    /// Where a fader's number puts its slider. Noise keeps a fader off its very ends, so half a dead band is as good.
    func adjustment(for number: Number, inverted: Bool) -> Adjustment {
        guard travel != nil else { return .value(number) }
        let percent: Number = end(near: number) ?? place(of: number)
        return .position(percent: inverted ? 100 - percent : percent)
    }

    /// 0 or 100, if the number is as good as that end.
    func end(near number: Number) -> Number? {
        let percent: Number = place(of: number)
        return [0, 100].first { 2 * abs((percent - $0).units) <= deadband.units }
    }

    func number(showing slider: SliderDescription?, inverted: Bool) -> Number? {
        guard let travel else { return slider?.state.value }
        let position: Number = slider.map { $0.position(of: $0.thumb) } ?? 0
        return DeviceRange(first: 0, last: 1).convert(inverted ? 1 - position : position, to: travel)
            .rounded(decimals: decimals)
    }

    /// Whether `number` may be the device's copy of `feedback`.
    func isCopy(_ number: Number, of feedback: Feedback?) -> Bool {
        switch feedback {
        case .number(let shown):
            // A value may have been through a 32-bit float.
            travel == nil ? Float(Double(number)) == Float(Double(shown)) : distance(number, shown) <= echoError
        case .lamp(let isLit): isLit == (number != 0)
        case .text, nil: false
        }
    }
}
