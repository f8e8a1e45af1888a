import SliderCore
import SliderProtocol

/// Something said of a level and of its muting, which are merged apart as two lines of a file are.
struct Parts<Value: Equatable>: Equatable {
    var level: Value
    var muting: Value

    init(level: Value, muting: Value) { (self.level, self.muting) = (level, muting) }
    init(both: Value) { self.init(level: both, muting: both) }

    func contains(_ value: Value) -> Bool { level == value || muting == value }
}

/// A three-way merge of a slider and a device. Whichever differs from what they last agreed on wins, and `tie` says
/// which does if both do.
struct Merge {
    struct Verdict {
        /// What to ask of the daemon, if the slider is to move.
        var move: Write?
        /// Whether the device is then to be written, unless it already stands for the slider.
        var writes: Bool
    }

    let mapping: Mapping
    let reading: Reading
    let policy: Policy
    /// What each side has changed.
    var slider: Parts<Bool>
    var device: Parts<Bool>
    var tie: Side
    /// The side that wins whatever has changed, if there is one.
    var winner: Side?
    var permit: Permit = .all
    /// The roles of the slider's other devices, if a move of the slider now is none that someone has asked for.
    var bystanders: Set<Role> = []
    /// Whether a muted slider stays so, whatever the device says.
    var keepsMuted: Bool = false
    /// Whether the slider takes a level that the device may only have rounded, as it does when a hand has set that.
    var isExact: Bool = false

    /// The slider's output, and where the device wants it.
    private let ours, theirs: Level
    /// Where the slider wants the device.
    private let wanted: Setting

    init(_ reading: Reading, by mapping: Mapping, policy: Policy, slider: Parts<Bool>, device: Parts<Bool>, tie: Side) {
        (self.reading, self.mapping, self.policy) = (reading, mapping, policy)
        (self.slider, self.device, self.tie) = (slider, device, tie)
        (ours, theirs) = (mapping.slider.outputLevel, mapping.level(for: reading.setting))
        wanted = mapping.setting(replacing: reading.setting)
    }

    private var hasSwitch: Bool { mapping.nature.hasSwitch }

    var verdict: Verdict {
        let winners: Parts<Side?> = spare(bystanders, from: giveWayToSafety(winners))
        let differs: Parts<Bool> = differences(exactly: isExact && winners.level == .device)
        func parts(wonBy side: Side) -> Parts<Bool> {
            Parts(level: differs.level && winners.level == side, muting: differs.muting && winners.muting == side)
        }
        let isPutBack: Bool = policy.enforce != .none && mapping.isBeyondReach(reading.setting)
        return Verdict(
            move: policy.movesSlider ? move(taking: parts(wonBy: .device)) : nil,
            writes: policy.movesDevice && (parts(wonBy: .slider).contains(true) || isPutBack))
    }

    /// Where either side could come closer to the other.
    private func differences(exactly: Bool) -> Parts<Bool> {
        guard hasSwitch else { return Parts(both: ours != theirs && (exactly || !reading.isNearest(to: wanted))) }
        // Unmuting a member shows its output, which may then be any.
        let isUnknown: Bool = mapping.slider.state.isMember && ours.isMuted && !theirs.isMuted
        let isNear: Bool = !exactly && reading.isNearest(toLevel: mapping.number(for: ours.unmuted))
        return Parts(
            level: ours.unmuted != theirs.unmuted && !isNear || isUnknown, muting: ours.isMuted != theirs.isMuted)
    }

    /// Nil for a part that neither has changed.
    private var winners: Parts<Side?> {
        func side(slider: Bool, device: Bool) -> Side? {
            slider && device ? tie : device ? .device : slider ? .slider : nil
        }
        let whole: Side? = winner ?? side(slider: slider.contains(true), device: device.contains(true))
        guard hasSwitch, winner == nil, whole != nil else { return Parts(both: whole) }
        let unknownLevel: Side? = mapping.slider.state.isMember && ours.isMuted ? .slider : nil
        return Parts(
            level: side(slider: slider.level, device: device.level) ?? unknownLevel,
            muting: side(slider: slider.muting, device: device.muting))
    }

    /// What cannot safely be written, the slider takes from the device.
    private func giveWayToSafety(_ winners: Parts<Side?>) -> Parts<Side?> {
        guard let safe = mapping.safe(wanted, over: reading.setting, with: permit), safe != wanted else {
            return winners
        }
        guard hasSwitch else { return winners.level == .slider ? Parts(both: .device) : winners }
        return Parts(
            level: winners.level == .slider && safe.level != wanted.level ? .device : winners.level,
            muting: winners.muting == .slider && safe.isMuted != wanted.isMuted ? .device : winners.muting)
    }

    /// A device does not make another's sound louder through the slider, nor its screen darker unless it is a sound.
    private func spare(_ others: Set<Role>, from winners: Parts<Side?>) -> Parts<Side?> {
        let isAudible: Bool = others.contains(where: \.isSound)
        let isSound: Bool = mapping.nature.role.isSound
        let keepsLevel: Bool = isAudible && theirs.unmuted > ours.unmuted
        let staysMuted: Bool = ours.isMuted && (isAudible || keepsMuted)
        let keepsLight: Bool = !isSound && others.contains(.screen) && theirs.value < ours.value
        let keeps: Parts<Bool> =
            isSound && hasSwitch
            ? Parts(level: keepsLevel, muting: staysMuted) : Parts(both: keepsLevel || staysMuted || keepsLight)
        return Parts(
            level: winners.level == .device && keeps.level ? .slider : winners.level,
            muting: winners.muting == .device && keeps.muting ? .slider : winners.muting)
    }

    private func move(taking parts: Parts<Bool>) -> Write? {
        guard parts.contains(true) else { return nil }
        let state: SliderState = mapping.slider.state
        let isMuted: Bool = parts.muting ? theirs.isMuted : ours.isMuted
        let takesLevel: Bool = parts.level && (theirs.unmuted != ours.unmuted || !isMuted)
        return Write(
            state.name, .set(.value(takesLevel ? theirs.unmuted : state.level.unmuted)), since: state.sequence,
            muted: isMuted, isOutput: takesLevel && state.isMember)
    }
}
