import SliderCore

/// What is known of a device, and when it is next to be read.
struct Observer {
    /// What the latest read showed.
    enum Sighting {
        case value(Reading, isChange: Bool)
        case noValue, failure, absence

        var reading: Reading? { if case .value(let reading, _) = self { reading } else { nil } }
    }

    /// How long a device may have no value without having been away, as a file has none while it is rewritten.
    private static let longestGap: Duration = .milliseconds(250)

    /// Nil once it has been dealt with.
    private(set) var sighting: Sighting?
    private(set) var nature: Nature
    private(set) var baseline: Baseline
    private(set) var isAbsent: Bool = false
    private var reads: ReadSchedule
    private var origin: String?
    /// From when the device counts as having been away, if it has given no value since.
    private var awayFrom: Instant?
    /// Until when a new device may still be given its own saved level and muting by the system.
    private var newUntil: Instant?

    init(_ policy: Policy) {
        (nature, baseline, reads) = (policy.nature, Baseline(travel: policy.travel), ReadSchedule(poll: policy.poll))
    }

    var deadline: Instant? { earlier(reads.deadline, hasChange ? nil : baseline.deadline(for: nature)) }
    var hasChange: Bool { if case .value(_, true) = sighting { true } else { false } }

    mutating func prompt() { reads.prompt() }

    /// Only between reads and writes, so that each is judged by the time that it began.
    mutating func advance(to now: Instant) {
        if !hasChange, baseline.advance(to: now, for: nature) { prompt() }
    }

    /// Whether to read now. If so, `finishRead` must follow.
    mutating func startRead(at now: Instant) -> Bool { reads.start(at: now) }

    /// `wanted` is where the slider wants the device, if there is a slider. Returns why the two must part, if they must.
    mutating func finishRead(_ result: ReadResult, wanted: Setting?, at now: Instant) -> Separation.Device? {
        reads.finish(with: result, at: now)
        isAbsent = result.trouble?.isAbsence == true
        switch result {
        case .success(let reading?):
            return see(reading, wanted: wanted, at: now)
        case .success(nil):
            baseline.missReading()
            awayFrom = awayFrom ?? (origin == nil ? now : now + Self.longestGap)
            sighting = .noValue
        case .failure:
            if isAbsent { baseline.lose() } else { baseline.failReading() }
            awayFrom = now
            sighting = isAbsent ? .absence : .failure
        }
        return isAbsent ? .arrived : nil
    }

    mutating func wrote(_ setting: Setting, at now: Instant) {
        baseline.wrote(setting, for: nature, at: now)
        prompt()
    }

    /// What was seen is where the device stands from now on.
    mutating func accept() {
        if case .value(let reading, true) = sighting.take() { baseline.adopt(reading.setting) }
    }

    mutating func assume(_ setting: Setting?) { baseline.adopt(setting) }
    mutating func forgetSighting() { sighting = nil }

    private mutating func see(_ raw: Reading, wanted: Setting?, at now: Instant) -> Separation.Device? {
        nature = raw.nature ?? nature
        let isReplaced: Bool = origin.map { $0 != raw.origin } == true
        if isReplaced {
            newUntil = now + Baseline.echoTime
            baseline.adopt(nil)
        }
        var reading: Reading = raw
        if raw.setting.isMuted, nature.muting != .mute { reading.setting = meaning(ofOff: raw, wanted: wanted) }
        let isChange: Bool = !baseline.absorbs(reading, for: nature, at: now)
        let wasAway: Bool = awayFrom.take().map { $0 <= now } == true
        (origin, sighting) = (raw.origin, .value(reading, isChange: isChange))
        guard isChange else { return nil }
        return newUntil.map { now < $0 } == true ? .replaced : wasAway ? .arrived : nil
    }

    /// A lamp that is off shows any level, or none, and is off too when it has been given 0.
    private func meaning(ofOff reading: Reading, wanted: Setting?) -> Setting {
        if baseline.setting == nil ? wanted == Setting(level: 0) : baseline.expectsOff { return Setting(level: 0) }
        let shown: Setting? = reading.hasLevel && wanted?.isMuted != true ? reading.setting : wanted
        return Setting(level: (baseline.setting ?? shown ?? reading.setting).level, isMuted: true)
    }
}
