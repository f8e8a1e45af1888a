/// The arithmetic of one slider: its stops, its scale and its increment, known to agree with each other.
package struct Track: Hashable, Sendable {
    package let stops: Stops
    package let step: Number
    package let `default`: Number
    package let increment: Increment
    package let scale: Scale

    package var min: Number { stops.min }
    package var max: Number { stops.max }

    /// Fills in a definition's defaults, and refuses one that contradicts itself.
    package init(_ definition: Definition) throws(Refusal) {
        let min: Number = try definition[.min].map(Number.init(parsing:)) ?? 0
        let max: Number = try definition[.max].map(Number.init(parsing:)) ?? 1
        guard min < max else { throw Refusal(.invalid, "min (\(min)) must be below max (\(max))") }

        let givenStep: Number? = try definition[.step].map(Number.init(parsing:))
        step = givenStep ?? Number(units: Number.unitsInOne / 1000)
        guard step >= 0, step <= max - min else {
            let subject: String = givenStep == nil ? "step (\(step) unless one is given)" : "step (\(step))"
            throw Refusal(.invalid, "\(subject) must be from 0 to the range (\(max - min))")
        }
        stops = Stops(min: min, max: max, step: step)

        let usualIncrement: Increment = givenStep != nil && step > 0 ? .amount(step) : .percent(1)
        increment = try definition[.increment].map(Increment.init(parsing:)) ?? usualIncrement
        if case .amount(let amount) = increment, amount > max - min || !amount.units.isMultiple(of: stops.spacing) {
            let rule: String = "a multiple of step (\(step)) that is at most the range (\(max - min))"
            throw Refusal(.invalid, "increment (\(amount)) must be a percentage, or \(rule)")
        }

        let first: Number = try definition[.default].map(Number.init(parsing:)) ?? min
        guard (min...max).contains(first) else {
            throw Refusal(.invalid, "default (\(first)) must be from min (\(min)) to max (\(max))")
        }
        self.default = stops.snap(first)

        scale = try definition[.scale].map(Scale.init(parsing:)) ?? .linear
        if case .log = scale, min <= 0 || max.units * 1000 < min.units * 1001 {
            throw Refusal(.invalid, "scale=log needs min above 0, and max at least 1.001 times min; try power:2")
        }
    }

    /// Where a stop lies, from 0 to 1, to six decimals.
    package func position(of value: Number) -> Number {
        let millionths: Int128 =
            scale.isLinear
            ? ((value.units - min.units) &* 1_000_000).roundedQuotient(by: stops.length)
            : Int128(Int((scale.approximatePosition(of: value, on: stops) * 1e6).rounded()))
        return Number(units: millionths &* 1000)
    }

    /// The stop nearest to a position.
    package func stop(at position: Fraction) -> Number { stop(from: min, slidBy: position) }

    /// The stop nearest to the point that lies a share of the track away from `start`.
    package func stop(from start: Number, slidBy distance: Fraction) -> Number {
        if distance.numerator == 0 { return start }
        if scale.isLinear {
            return stops.snap(doubledOffset: 2 * (start.units - min.units) + distance.share(of: 2 * stops.length))
        }
        let origin: Double = scale.approximatePosition(of: start, on: stops)
        let position: Double = origin + distance.approximation
        // All that is left of a slide back to the start is noise, which a power below 1 would magnify.
        return scale.stop(at: position < origin * 1e-14 ? 0 : position, on: stops)
    }

    /// The stop nearest to the point that lies part of the way along the track from `start` to `end`.
    package func stop(from start: Number, to end: Number, progress: Fraction) -> Number {
        if scale.isLinear {
            let travelled: Int128 = progress.share(of: 2 * (end.units - start.units))
            return stops.snap(doubledOffset: 2 * (start.units - min.units) + travelled)
        }
        let origin: Double = scale.approximatePosition(of: start, on: stops)
        let distance: Double = scale.approximatePosition(of: end, on: stops) - origin
        return scale.stop(at: origin + distance * progress.approximation, on: stops)
            .clamped(to: Swift.min(start, end)...Swift.max(start, end))
    }
}
