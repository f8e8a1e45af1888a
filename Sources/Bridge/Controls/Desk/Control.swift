import SliderCore
import SliderProtocol

/// One fader, knob, button or display: what it has said, and what it has been shown.
final class Control<Address> {
    /// What a number from the control comes to.
    enum Deed: Equatable {
        case move
        case turn(detents: Int)
        case press, release
    }

    /// Feedback goes at most 60 times a second.
    private static var pause: Duration { .microseconds(16_667) }
    /// How many detents a hand seldom turns between two messages, and how many it never does.
    private static var briskDetents: Int { 7 }
    private static var mostDetents: Int { 1000 }

    let address: Address
    let rank: Int
    let traits: Traits
    var action: Action
    var fader: Fader
    /// How many of its requests wait to be sent or answered. Until none does, its slider may be out of date.
    var unanswered: Int = 0
    /// Whether it is on the desk's list of those to look at.
    var isListed: Bool = false
    /// Whether a `talk` button's slider has yet to be muted.
    var owesMute: Bool = false
    /// Whether it has put its slider somewhere since it was last shown anything.
    var hasLed: Bool = false
    private(set) var isDown: Bool = false
    private var previous: Number?
    private var echoes = Echoes()
    /// Nil if it is not known what the control shows.
    private var shown: Feedback?
    private var nextTurn = Instant(nanoseconds: 0)

    init(_ address: Address, rank: Int, action: Action, traits: Traits) {
        self.address = address
        self.rank = rank
        self.action = action
        self.traits = traits
        fader = Fader(traits)
    }

    /// Forgets all that was known of the device.
    func reset() { (fader, echoes, shown, previous, isDown) = (Fader(traits), Echoes(), nil, nil, false) }

    func showAgain() { shown = nil }

    /// Nil if no hand is behind the number. While the device `isWaking`, none is.
    func deed(of number: Number, isWaking: Bool, at now: Instant) -> Deed? {
        defer { previous = number }
        switch action {
        case .fader:
            if !traits.hasMotor, echoes.explain(number, isTelling: !fader.isHeld, on: traits, at: now) { return nil }
            if isWaking, !fader.isHeld { fader.stand(at: number) }
            guard fader.move(to: number, at: now) else { return nil }
            if !traits.isCopy(number, of: shown) { shown = nil }
            return .move
        case .knob(_, let encoding, let inverts):
            let count: Int = detents(in: number, encoding: encoding ?? traits.encoding)
            let isEcho: Bool = echoes.explain(number, isTelling: abs(count) > Self.briskDetents, on: traits, at: now)
            return isEcho || isWaking || count == 0 ? nil : .turn(detents: inverts ? -count : count)
        case .hold, .mute, .talk, .set, .scene, .muteSwitch, .touch:
            return buttonDeed(of: number, isWaking: isWaking, at: now)
        case .showTitle, .showReading:
            return nil
        }
    }

    /// What it is to be sent now, if anything; or else when to ask again, if ever.
    func feedback(of slider: SliderDescription?, at now: Instant) -> (due: Feedback?, retry: Instant?) {
        let wanted: Feedback? =
            if fader.isHeld {
                fader.wantsOwnMoves ? fader.place.map(Feedback.number) : nil
            } else if unanswered == 0 {
                action.feedback(of: slider, on: traits)
            } else {
                nil
            }
        guard traits.isShown, let wanted, wanted != shown else { return (nil, nil) }
        guard nextTurn <= now else { return (nil, nextTurn) }
        echoes.sent(wanted, isOwn: hasLed, at: now)
        (shown, hasLed, nextTurn) = (wanted, false, now + Self.pause)
        if case .number(let number) = wanted, !fader.isHeld { fader.shown(number, at: now) }
        return (wanted, nil)
    }

    private func detents(in number: Number, encoding: KnobEncoding?) -> Int {
        func whole(_ number: Number) -> Int { number.rounded(decimals: 0).whole ?? 0 }
        var count: Int = encoding?.detents(in: whole(number)) ?? whole(number)
        if traits.manner == .states, let travel = traits.travel {
            // It counts round and round, so it has gone the shorter way.
            let circle: Int = whole(travel.bounds.upperBound - travel.bounds.lowerBound)
            count = whole(number) - whole(previous ?? number)
            if 2 * abs(count) > circle { count -= count.signum() * circle }
        }
        return count.clamped(to: -Self.mostDetents...Self.mostDetents)
    }

    private func buttonDeed(of number: Number, isWaking: Bool, at now: Instant) -> Deed? {
        func isOn(_ number: Number) -> Bool { traits.manner == .states ? traits.place(of: number) > 50 : number != 0 }
        let isPress: Bool = isOn(number)
        if traits.manner == .states, isPress == isOn(previous ?? number) { return nil }
        let isSwitch: Bool = if case .muteSwitch = action { true } else { false }
        let isEcho: Bool = echoes.explain(number, isTelling: !isPress && !isDown && !isSwitch, on: traits, at: now)
        // A release is never taken for an echo, since a button would then stick.
        guard isPress || isSwitch ? !isEcho && !isWaking : isDown else { return nil }
        isDown = isPress
        // Many buttons light themselves while they are down.
        if shown != .lamp(isPress) { shown = nil }
        return isPress ? .press : .release
    }
}
