import SliderCore
import SliderProtocol

/// What the other devices of a slider mean for one's merge.
struct Siblings {
    /// Whether one that stands earlier in the file is in step, and so has had the say.
    var haveDecided: Bool
    var roles: Set<Role>
}

extension Pairing {
    /// What to do about the latest sighting; nil if that must wait, or there is nothing to merge.
    mutating func verdict(on slider: SliderDescription, among siblings: Siblings, at now: Instant) -> Merge.Verdict? {
        let opening: Side =
            siblings.haveDecided ? .slider : policy.start ?? (hasMetDevice ? policy.usualStart : .device)
        switch (observer.sighting, separation) {
        case (.value(let reading, true), nil):
            return mergeChange(merge(reading, with: slider, tie: .slider), at: now)
        case (.value(let reading, let isChange), let separation?):
            var merge: Merge = merge(reading, with: slider, tie: separation.slider == .moved ? .slider : opening)
            // A device that went before our write was read back has not changed by rounding it.
            if !isChange || observer.baseline.setting.map(reading.isNearest) == true {
                merge.device = Parts(both: false)
            }
            merge.bystanders = siblings.roles
            return mergeAfresh(merge, after: separation)
        case (.noValue, let separation?), (.failure, let separation?):
            return mergeUnread(slider, after: separation, opening: opening)
        default:
            return nil
        }
    }

    /// Someone has changed a device that was in step.
    private mutating func mergeChange(_ proposed: Merge, at now: Instant) -> Merge.Verdict? {
        var merge: Merge = proposed
        let (state, role): (SliderState, Role) = (merge.mapping.slider.state, observer.nature.role)
        let hasSliderChanged: Bool = merge.slider.contains(true)
        guard policy.movesSlider || policy.enforce == .level else { return Merge.Verdict(writes: hasSliderChanged) }
        guard fight.nextRound(after: now) == nil, policy.movesDevice || !state.isEditing else { return nil }

        merge.isExact = true
        if policy.enforce == .level || state.isEditing {
            merge.winner = .slider
        } else if hasSliderChanged, !writes.isBehind || !policy.movesDevice {
            // A fade's beats are nobody's move, so a hand stops the fade where the device is.
            merge.winner = .device
        }
        if policy.enforce == .level, role.isSound, role != .application {
            merge.permit = writes.isBehind ? .louder : []
        }
        var verdict: Merge.Verdict = merge.verdict
        if state.isEditing {
            // Only muting a sound ends an edit, since writing the slider back would open it again.
            let isSilenced: Bool =
                role.isSound && merge.reading.setting.isMuted && merge.device.muting && !state.isMuted
            verdict.move = isSilenced && policy.movesSlider ? Write(state.name, .mute(.on), force: true) : nil
            verdict.writes = verdict.writes || isSilenced
        }
        if policy.enforce != .none, verdict.writes { fight.correct(at: now) }
        permit = merge.permit
        return verdict
    }

    private mutating func mergeAfresh(_ proposed: Merge, after separation: Separation) -> Merge.Verdict? {
        var merge: Merge = proposed
        let (state, seen, role): (SliderState, Setting, Role) = (
            merge.mapping.slider.state, merge.reading.setting, observer.nature.role
        )
        if leftAt == Agreement(slider: state.output, device: seen.level), !seen.isMuted {
            return Merge.Verdict(writes: false)
        }

        let isNewMicrophone: Bool = role == .microphone && separation.device != .stayed
        merge.keepsMuted = policy.movesDevice && (isNewMicrophone || role.isSound && merge.slider.muting)
        merge.permit = separation.isWished && !merge.device.contains(true) ? .all : []
        if role == .microphone { merge.permit.remove(.unmuting) }
        merge.winner = winner(of: merge, after: separation)

        var verdict: Merge.Verdict = merge.verdict
        if separation.device == .joinedMaster { verdict.writes = policy.movesDevice }
        // A move would stop a fade short of its end, or of muting, and an edit would refuse it.
        guard verdict.move == nil || !state.isFadingDown && !state.isEditing else { return nil }
        permit = merge.permit
        return verdict
    }

    /// Who wins after a separation, where that does not depend on which part of each has changed. The first row counts.
    private func winner(of merge: Merge, after separation: Separation) -> Side? {
        let state: SliderState = merge.mapping.slider.state
        let (isDoubtful, hasDeviceChanged): (Bool, Bool) = (separation.slider != .known, merge.device.contains(true))
        let table: [(holds: Bool, winner: Side)] = [
            (!policy.movesDevice && (isDoubtful || hasDeviceChanged || merge.slider.contains(true)), .device),
            (policy.movesDevice && state.isFadingDown, .slider),
            (separation.device == .joinedMaster, .device),
            (policy.enforce == .level && hasDeviceChanged, .slider),
            (separation.device == .replaced, .device),
            (policy.movesDevice && (state.isEditing || state.target != nil), .slider),
            (hasDeviceChanged && (isDoubtful || !policy.movesSlider), merge.tie),
            (isDoubtful, .slider),
        ]
        return table.first(where: \.holds)?.winner
    }

    /// For a device that has no value to give. A slider that it has never stood for is nobody's wish for it.
    private mutating func mergeUnread(_ slider: SliderDescription, after separation: Separation, opening: Side)
        -> Merge.Verdict
    {
        let isRestored: Bool = (hasMetDevice || policy.start != nil) && opening == .slider
        let isDoubtful: Bool = separation.device == .stayed ? separation.slider != .known && hasMetDevice : isRestored
        permit = separation.isWished || separation.slider == .moved ? .all : []
        return Merge.Verdict(writes: policy.movesDevice && (writes.changes(of: slider).contains(true) || isDoubtful))
    }

    private func merge(_ reading: Reading, with slider: SliderDescription, tie: Side) -> Merge {
        let (base, seen): (Setting?, Setting) = (observer.baseline.setting, reading.setting)
        var changes: Parts<Bool> = writes.changes(of: slider)
        // Whatever is owed, the switch's part of it is what differs from the device as it was.
        if let base, observer.nature.hasSwitch, changes.contains(true) {
            let isSwitched: Bool = slider.state.isMuted != base.isMuted
            changes = Parts(level: changes.level || !isSwitched, muting: isSwitched)
        }
        return Merge(
            reading, by: mapping(of: slider), policy: policy, slider: changes,
            device: Parts(level: seen.level != base?.level, muting: seen.isMuted != base?.isMuted), tie: tie)
    }
}

extension SliderState {
    fileprivate var isFadingDown: Bool { target.map { $0 <= value } == true }
}
