import SliderCore
import SliderProtocol

/// What a device makes of its slider's coming and moving.
extension Pairing {
    var isUndecided: Bool { !isInStep && !observer.isAbsent }

    /// Whether the device is there, and goes where the slider goes.
    var isFollowing: Bool { policy.movesDevice && !observer.isAbsent && observer.baseline.setting != nil }

    /// A move that nobody asked for must be merged, since it may not be safe to write.
    mutating func noteMove(isWished: Bool) {
        guard policy.movesDevice else { return }
        guard isWished else { return partAndRead { $0.isWished = false } }
        permit = .all
        // A press while the device is first being read is no part of the start.
        if separation?.slider == .unknown, !observer.isAbsent { part { $0.slider = .moved } }
    }

    /// Whether a read has shown enough to make a slider by. One that is written to the device needs no value for that.
    func canMakeSlider(after sighting: Observer.Sighting) -> Bool {
        switch sighting {
        case .value: true
        case .noValue: policy.movesDevice
        case .failure: !policy.movesSlider
        case .absence: false
        }
    }

    /// The two agree by the way that the slider was made, but for muting and for what a master makes of it.
    mutating func adoptNewSlider(_ state: SliderState, madeFor reading: Reading?) {
        writes.agree(with: state)
        observer.assume(state.isMember ? nil : reading.map { Setting(level: $0.setting.level) })
        partAndRead { $0 = Separation(device: state.isMember ? .joinedMaster : .stayed) }
    }
}
