import SliderCore
import SliderLink
import SliderRule
import SliderSections

extension Kind {
    /// A kind whose section keeps one device in step with one slider.
    ///
    /// `read` gets the `policy` with the keys that all such kinds have filled in. A device counts as another once one
    /// of the keys in `identity` changes.
    package static func device(
        _ name: String, exampleName: String, summary: String, keys: [Key], identity: [String], policy: Policy,
        read: @escaping @Sendable (inout SectionForm, inout Policy) throws(Refusal) -> any DevicePlan,
        list: @escaping @Sendable (Services) -> [Suggestion] = { _ in [] }
    ) -> Kind {
        synchronized(
            name, exampleName: exampleName, summary: summary, keys: keys, policy: policy,
            read: { form, slider, policy throws(Refusal) in
                let device: any DevicePlan = try read(&form, &policy)
                // It goes by the file's words, since the kernel may number the same screen differently at each boot.
                let words: [String] = [name] + identity.compactMap { form[$0] }
                return DeviceSection.Plan(
                    slider: slider, identity: words.joined(separator: " "), policy: policy, device: device)
            }, list: list)
    }

    /// A kind whose sections follow the rule, with however many devices. It has the common keys around its own `keys`.
    package static func synchronized(
        _ name: String, exampleName: String, summary: String, keys: [Key], policy: Policy,
        read:
            @escaping @Sendable (inout SectionForm, _ slider: String, inout Policy) throws(Refusal) -> any SectionPlan,
        list: @escaping @Sendable (Services) -> [Suggestion]
    ) -> Kind {
        Kind(
            name, exampleName: exampleName, summary: summary, keys: Policy.keys(around: keys),
            read: { form throws(Refusal) in
                var policy: Policy = policy
                let slider: String = form.takeSlider(with: &policy)
                let plan: any SectionPlan = try read(&form, slider, &policy)
                form["direction"] = policy.direction.name
                if policy.enforce != .none, !policy.movesDevice {
                    throw Refusal(.invalid, "enforce needs a device that is written, and this one is only read")
                }
                return plan
            }, list: list)
    }
}

extension Policy {
    /// A kind's own keys, among those that every synchronised kind has.
    fileprivate static func keys(around own: [Kind.Key]) -> [Kind.Key] {
        [Kind.Key("slider", "The slider, if it is not NAME")] + own + [
            Kind.Key("direction", "both, to-device or from-device"),
            Kind.Key("start", "slider or device: which wins if they differ at a start"),
            Kind.Key("range", "A:B, the device's numbers at the slider's min and max"),
            Kind.Key("every", "The least time between two writes"),
            Kind.Key("debounce", "How long the slider must rest before a write"),
            Kind.Key("settled", "true to write only when a drag or fade has ended"),
            Kind.Key("travel", "How long the device may be silent on its way to a level"),
            Kind.Key("enforce", "none, limits or level: what is put back when someone else moves the device"),
        ]
    }
}

extension SectionForm {
    private static let longestTravel: Duration = .seconds(60)

    /// Takes the keys that every synchronised kind has, and returns the slider's name.
    fileprivate mutating func takeSlider(with policy: inout Policy) -> String {
        let slider: String = take("slider", Spelling.name) ?? name
        policy.direction = choice("direction") ?? .both
        policy.start = choice("start")
        policy.range = take("range") { [policy] word throws(Refusal) in
            try Self.range(word, within: policy.nature.percentages)
        }
        (policy.pacing.every, policy.pacing.debounce) = (duration("every"), duration("debounce"))
        policy.pacing.isSettledOnly = flag("settled") ?? false
        policy.enforce = choice("enforce") ?? .none
        policy.travel =
            take("travel", spelled: \.inSeconds) { word throws(Refusal) in
                let travel = try Duration(parsing: DecimalComma.normalized(word), allowingZero: true)
                guard travel <= Self.longestTravel else {
                    throw Refusal(.limit, "at most \(Self.longestTravel.inSeconds)")
                }
                return travel
            } ?? policy.travel
        self["slider"] = slider
        return slider
    }

    /// For a kind that has a key for each way. With none to write by, the direction is `from-device`.
    package func checkDirection(of policy: inout Policy, reading: String, writing: String, of kind: String)
        throws(Refusal)
    {
        if self[reading] == nil, !policy.movesDevice {
            throw Refusal(.invalid, "direction = from-device needs \(reading)")
        }
        guard self[writing] == nil else { return }
        guard self[reading] != nil else { throw Refusal(.invalid, "a \(kind) needs \(writing), \(reading) or both") }
        if self["direction"] != nil, policy.movesDevice {
            throw Refusal(.invalid, "direction = \(policy.direction.name) needs \(writing)")
        }
        policy.direction = .fromDevice
    }

    /// Refuses the first of `keys` that is given without `needed`.
    package func require(_ needed: String, for keys: [String], because reason: String) throws(Refusal) {
        guard self[needed] == nil, let idle = keys.first(where: { self[$0] != nil }) else { return }
        throw Refusal(.invalid, "\(idle) needs \(needed), \(reason)")
    }

    private static func range(_ word: String, within percentages: ClosedRange<Number>?) throws(Refusal) -> DeviceRange {
        guard let limits = percentages else { return try DeviceRange(parsing: word) }
        let range = try DeviceRange(parsing: word.filter { $0 != "%" })
        guard range.bounds.clamped(to: limits) == range.bounds else {
            throw Refusal(.invalid, "these are percentages, from 0 to \(limits.upperBound); \(range) goes beyond that")
        }
        return range
    }
}
