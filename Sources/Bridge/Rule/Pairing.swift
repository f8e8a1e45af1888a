import SliderCore
import SliderLink
import SliderProtocol

/// One of a slider's devices: what the two last agreed on, and the one read or write that is under way.
package struct Pairing {
    /// The levels at which a slider and a device stand for each other.
    package struct Agreement: Equatable {
        package let slider: Number
        package let device: Number

        package init(slider: Number, device: Number) { (self.slider, self.device) = (slider, device) }
    }

    private enum Activity {
        case idle, reading, asking
        case writing(Setting)
    }

    package let policy: Policy
    /// Whether the device has been in step with this slider before, perhaps in an earlier run.
    package internal(set) var hasMetDevice: Bool
    /// Whether its section can ask the daemon for anything.
    package var isLinked: Bool = false

    var observer: Observer
    var writes: WriteSchedule
    var fight: Fight
    /// Nil while the two are in step.
    private(set) var separation: Separation? = .start
    /// Where an earlier run left them, if that was apart.
    var leftAt: Agreement?
    /// What the next write may do.
    var permit: Permit = .all
    private var activity: Activity = .idle
    /// Whether the device has been read since the write that waits became due.
    private var hasLooked: Bool = false

    package init(_ policy: Policy, hasMetDevice: Bool, leftAt: Agreement? = nil) {
        (self.policy, self.hasMetDevice, self.leftAt) = (policy, hasMetDevice, leftAt)
        (observer, writes, fight) = (Observer(policy), WriteSchedule(policy.pacing), Fight(travel: policy.travel))
    }

    package var isInStep: Bool { separation == nil }
    package var isFighting: Bool { fight.isOn }
    var isIdle: Bool { if case .idle = activity { true } else { false } }

    /// Whether a move has yet to reach the device, though writing it may be failing.
    package var owesWrite: Bool { writes.isBehind || isBusy }

    /// Whether a move is still on its way to the device.
    package var isBusy: Bool {
        if case .writing = activity { return true }
        return isInStep && (writes.hasUntriedMove || observer.baseline.isGliding)
    }

    /// When there is something to do though nothing has happened; nil at rest.
    func deadline(at now: Instant) -> Instant? {
        let always: Instant? = earlier(writes.pacingDeadline, fight.deadline)
        guard isIdle else { return always }
        let round: Instant? = observer.hasChange ? fight.nextRound(after: now) : nil
        let retry: Instant? = mayWrite ? writes.retryDeadline : nil
        return earlier(earlier(always, observer.deadline), earlier(round, retry))
    }

    func mapping(of slider: SliderDescription) -> Mapping {
        Mapping(slider, nature: observer.nature, range: policy.range)
    }

    // MARK: Parting and meeting

    /// Stops writing until it is settled who is right.
    mutating func part(_ edit: (inout Separation) -> Void = { _ in }) {
        var parted: Separation = separation ?? Separation()
        edit(&parted)
        separation = parted
        writes.withdraw()
    }

    /// The same, and has the device read afresh.
    mutating func partAndRead(_ edit: (inout Separation) -> Void = { _ in }) {
        part(edit)
        observer.forgetSighting()
        observer.prompt()
    }

    /// The merge is done. `state` is the slider as it left it, which may have moved on to `slider` since.
    mutating func settle(at state: SliderState, with slider: SliderDescription, writing: Bool, at now: Instant) {
        if case .value = observer.sighting, policy.movesSlider { hasMetDevice = true }
        // A move that has met someone's change keeps its pace.
        let isPaced: Bool = isInStep && (writes.changes(of: slider).contains(true) || slider.state.isEditing)
        (separation, leftAt, hasLooked) = (nil, nil, false)
        observer.accept()
        if writing { writes.insist(on: slider, pacedFrom: isPaced ? now : nil) } else { writes.agree(with: state) }
    }

    mutating func beginRequest() {
        activity = .asking
        writes.withdraw()
    }

    mutating func endRequest() { if case .asking = activity { activity = .idle } }

    // MARK: Reads and writes

    mutating func advance(to now: Instant) {
        writes.advance(to: now)
        fight.advance(to: now)
        if isIdle { observer.advance(to: now) }
    }

    /// Someone's move goes before any read. A fade's beat follows one, or it would overwrite their change unseen.
    mutating func transfer(at now: Instant) -> Synchronizer.Action? {
        let due: SliderDescription? = mayWrite ? writes.due(at: now) : nil
        if let due, writes.isBehind || hasLooked {
            writes.start(at: now)
            if let action = write(due) { return action }
            writes.finish(succeeded: true, at: now)
            return transfer(at: now)
        }
        if due != nil { observer.prompt() }
        guard observer.startRead(at: now) else { return nil }
        (activity, hasLooked) = (.reading, due != nil)
        return .read
    }

    /// What cannot wait even for the daemon: muting a microphone that has come while its slider is muted.
    mutating func muteArrival(for slider: SliderDescription) -> Synchronizer.Action? {
        guard policy.movesDevice, slider.state.endsMuted, observer.nature.role == .microphone,
            observer.nature.muting == .mute, separation?.device == .replaced, observer.baseline.setting == nil,
            case .value(let reading, _) = observer.sighting, !reading.setting.isMuted
        else { return nil }
        observer.accept()
        let muted = Setting(level: reading.setting.level, isMuted: true)
        activity = .writing(muted)
        return .write(mapping(of: slider).instruction(for: muted))
    }

    mutating func finishRead(_ result: ReadResult, for slider: SliderDescription?, at now: Instant) {
        guard case .reading = activity else { preconditionFailure("no read is under way") }
        activity = .idle
        guard let arrival = observer.finishRead(result, wanted: slider.map { mapping(of: $0).setting() }, at: now)
        else {
            return
        }
        part {
            if $0.device != .replaced { $0.device = arrival }
            if $0.slider == .moved { $0.slider = .unknown }
        }
    }

    mutating func finishWrite(succeeded: Bool, hasSlider: Bool, at now: Instant) {
        guard case .writing(let setting) = activity else { preconditionFailure("no write is under way") }
        activity = .idle
        writes.finish(succeeded: succeeded, at: now)
        guard succeeded else { return }
        hasMetDevice = hasSlider
        observer.wrote(setting, at: now)
    }

    /// A write would bury a change that has yet to be merged.
    private var mayWrite: Bool { isInStep && !observer.hasChange }

    /// Nil if nothing of it is safe.
    private mutating func write(_ slider: SliderDescription) -> Synchronizer.Action? {
        let (mapping, present): (Mapping, Setting?) = (mapping(of: slider), observer.baseline.setting)
        let isPutBack: Bool = policy.enforce != .none && present.map(mapping.isBeyondReach) == true
        let wanted: Setting = mapping.setting(replacing: isPutBack ? nil : present)
        var allowed: Permit = permit
        // A device that the slider does not follow may stand anywhere, and so goes only the way that the slider has.
        if !policy.movesSlider, present != nil, let agreed = writes.agreed {
            let ours: Level = slider.outputLevel
            let (from, to): (Number, Number) = (mapping.number(for: agreed.unmuted), mapping.number(for: ours.unmuted))
            if mapping.share(of: to) <= mapping.share(of: from) { allowed.remove(.louder) }
            if !agreed.isMuted { allowed.remove(.unmuting) }
        }
        guard let safe = mapping.safe(wanted, over: present, with: allowed), safe == wanted || safe != present else {
            return nil
        }
        observer.forgetSighting()
        (activity, hasLooked) = (.writing(safe), false)
        return .write(mapping.instruction(for: safe))
    }
}
