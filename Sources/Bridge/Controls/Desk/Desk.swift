import SliderCore
import SliderLink
import SliderProtocol
import SliderSections

/// The rules of controls, for every kind of device: signals become requests, and sliders become feedback.
///
/// It is handed the time, and does no I/O. After anything that it is told, and at its `deadline`, call `advance(to:)`.
final class Desk<Address: Hashable> {
    struct Output {
        var requests: [Ticket<Address>] = []
        var feedback: [(address: Address, feedback: Feedback)] = []
    }

    private(set) var deadline: Instant?
    private let slider: (String) -> SliderDescription?
    private var controls: [Address: Control<Address>] = [:]
    private var controlsOfSlider: [String: [Control<Address>]] = [:]
    /// The controls that have a deadline or may be due feedback, so that a turn costs only what has happened.
    private var listed: [Control<Address>] = []
    private var grips: [String: Grip<Address>] = [:]
    private var queue = RequestQueue<Address>()
    private var nextRank: Int = 0
    private var hasDaemon: Bool = false
    /// From when the device's signals count; nil while it is away.
    private var awake: Instant?

    /// `slider` looks one up in the link's mirror.
    init(slider: @escaping (String) -> SliderDescription?) { self.slider = slider }

    /// In the order that they were bound, so that a device is always sent things in one order.
    private var inOrder: [Control<Address>] { controls.values.sorted { $0.rank < $1.rank } }

    // MARK: The device

    func action(of address: Address) -> Action? { controls[address]?.action }

    /// Gives a control its action. A control that has one keeps its traits, and any hand that is on it.
    func bind(_ address: Address, to action: Action, traits: Traits) {
        if let bound = controls[address] {
            guard bound.action != action else { return }
            detach(bound)
        }
        let control: Control<Address> =
            controls[address] ?? Control(address, rank: nextRank, action: action, traits: traits)
        nextRank += 1
        (controls[address], control.action) = (control, action)
        if let name = action.slider { controlsOfSlider[name, default: []].append(control) }
        silence(control)
        list(control)
    }

    func unbind(_ address: Address) { controls.removeValue(forKey: address).map(detach) }

    /// The device is there, and is sent everything. What it says while it wakes moves nothing.
    func deviceAppeared(at now: Instant, wakingFor duration: Duration = .zero) {
        deviceLeft()
        awake = now + duration
        showEverything()
    }

    /// Lets go of everything. It is also for when the section stops.
    func deviceLeft() {
        guard awake.take() != nil else { return }
        for control in controls.values {
            removeHand(of: control)
            control.reset()
            silence(control)
        }
    }

    func showEverything() {
        for control in inOrder {
            control.showAgain()
            list(control)
        }
    }

    func take(_ signal: Signal, from address: Address, at now: Instant) {
        guard let control = controls[address], let awake else { return }
        if control.fader.deadline.map({ $0 <= now }) == true { letGo(of: control, at: now) }
        list(control)
        switch signal {
        case .touch(let isOn): touch(control, isOn: isOn, at: now)
        case .number(let number):
            guard let deed = control.deed(of: number, isWaking: now < awake, at: now) else { return }
            act(on: deed, of: control, at: now)
        }
    }

    // MARK: The daemon

    func hear(_ news: DaemonNews) {
        switch news {
        case .ready:
            hasDaemon = true
            for name in grips.keys { settleGrip(on: name) }
            for control in inOrder { lookAgain(at: control) }
        case .update(let update):
            let name: String = update.slider.name
            if grips[name]?.isLost == true, !update.slider.state.isEditing { settleGrip(on: name) }
            for control in controlsOfSlider[name] ?? [] { lookAgain(at: control) }
        case .lost:
            (hasDaemon, queue) = (false, RequestQueue())
            for name in grips.keys { loseGrip(on: name) }
            for control in controls.values { control.unanswered = 0 }
        case .event: break
        }
    }

    /// What is due. A section that `isStopping` gets every request, however far behind the daemon is.
    func advance(to now: Instant, isStopping: Bool = false) -> Output {
        var output = Output()
        var next: Instant?
        var kept: [Control<Address>] = []
        for control in listed {
            if control.fader.deadline.map({ $0 <= now }) == true { letGo(of: control, at: now) }
            var due: Instant? = control.fader.deadline
            if hasDaemon, awake != nil, controls[control.address] === control {
                let (feedback, retry): (Feedback?, Instant?) = control.feedback(
                    of: control.action.slider.flatMap(slider), at: now)
                if let feedback { output.feedback.append((control.address, feedback)) }
                due = earlier(due, retry)
            }
            if due == nil { control.isListed = false } else { kept.append(control) }
            next = earlier(next, due)
        }
        (listed, deadline) = (kept, next)
        output.requests = queue.take(all: isStopping)
        return output
    }

    /// Returns the refusal if someone should hear of it. It is not for a request that was lost with the daemon.
    func answered(_ ticket: Ticket<Address>, refusal: Refusal?) -> Refusal? {
        queue.answered(ticket)
        let isPassedOver: Bool = [.busy, .ended, .unknownSlider].contains(refusal?.code)
        if let control = ticket.control {
            list(control)
            if case .write(let write) = ticket.request, write.action == .mute(.on), control.unanswered == 0 {
                control.owesMute = control.owesMute && isPassedOver
            }
            if refusal == nil, let state = ticket.slider.flatMap(slider)?.state { control.fader.wrote(state) }
        }
        if isPassedOver, !ticket.request.endsEdit, let name = ticket.slider { loseGrip(on: name) }
        return isPassedOver ? nil : refusal
    }

    // MARK: Actions

    private func act(on deed: Control<Address>.Deed, of control: Control<Address>, at now: Instant) {
        switch (deed, control.action) {
        case (.move, .fader(let name, let inverts)): move(name, with: control, inverted: inverts)
        case (.release, .hold): letGo(of: control, at: now)
        case (.release, .talk): silence(control)
        case (_, .touch(let name)):
            for other in controlsOfSlider[name] ?? [] { touch(other, isOn: deed == .press, at: now) }
        case _ where queue.isFull: break
        case (.turn(let detents), .knob(let name, _, _)): send(.step(name, count: detents), from: control)
        case (.press, .hold(_, let way)):
            // As a touch, it ends by itself where a release can be lost.
            control.fader.touch(at: now)
            addHand(of: control, doing: .hold(way))
        case (.press, .mute(let name)): send(.mute(name, .toggle), from: control)
        case (_, .muteSwitch(let name)): send(.mute(name, deed == .press ? .on : .off), from: control)
        case (.press, .talk(let name)): send(.mute(name, .off), from: control)
        case (.press, .set(let name, let value, let duration)): send(.set(name, value, over: duration), from: control)
        case (.press, .scene(let scene, let duration)):
            send(.sceneRecall(scene, [], CommitOptions(over: duration, skipsHeld: true)), from: control)
        default: break
        }
    }

    private func move(_ name: String, with control: Control<Address>, inverted: Bool) {
        guard hasDaemon, !queue.isFull, let slider = slider(name) else { return control.fader.loseSlider() }
        let isWriting: Bool = control.unanswered > 0
        guard let place = control.fader.adjustment(for: slider, inverted: inverted, isWriting: isWriting) else {
            return
        }
        control.hasLed = true
        let isThere: Bool = slider.stop(for: place) == slider.state.value && slider.state.target == nil && !isWriting
        guard !isThere else { return }
        addHand(of: control, doing: .drag)
        control.showAgain()
        send(.write(Write(name, .set(place), needsEdit: true)), from: control)
    }

    /// Mutes a `talk` button's slider: at once, or as soon as there is one. Nobody's drag may keep a microphone open.
    private func silence(_ control: Control<Address>) {
        guard case .talk(let name) = control.action else { return }
        control.owesMute = true
        send(.mute(name, .on, force: true), from: control)
    }

    private func send(_ request: Request, from control: Control<Address>) {
        let name: String? = control.action.slider
        if hasDaemon, name.map({ slider($0) != nil }) ?? true { queue.add(request, on: name, from: control) }
    }

    private func lookAgain(at control: Control<Address>) {
        if control.owesMute, !control.isDown, control.unanswered == 0 { silence(control) }
        list(control)
    }

    private func list(_ control: Control<Address>) {
        if !control.isListed { listed.append(control) }
        control.isListed = true
    }

    private func detach(_ control: Control<Address>) {
        removeHand(of: control)
        control.fader.loseSlider()
        guard let name = control.action.slider else { return }
        controlsOfSlider[name]?.removeAll { $0 === control }
        if controlsOfSlider[name]?.isEmpty == true { controlsOfSlider[name] = nil }
    }

    // MARK: Edits

    private func touch(_ control: Control<Address>, isOn: Bool, at now: Instant) {
        guard case .fader = control.action, isOn ? !queue.isFull : control.fader.isHeld else { return }
        list(control)
        guard isOn else { return letGo(of: control, at: now) }
        control.fader.touch(at: now)
        addHand(of: control, doing: .drag)
    }

    private func letGo(of control: Control<Address>, at now: Instant) {
        control.fader.letGo(at: now)
        if control.traits.hasMotor { control.showAgain() }
        removeHand(of: control)
    }

    private func addHand(of control: Control<Address>, doing edit: Grip<Address>.Edit) {
        guard let name = control.action.slider else { return }
        grips[name, default: Grip(on: name)].add(control.address, doing: edit)
        settleGrip(on: name)
    }

    private func removeHand(of control: Control<Address>) {
        guard let name = control.action.slider, grips[name]?.has(control.address) == true else { return }
        grips[name]?.remove(control.address)
        settleGrip(on: name)
    }

    private func settleGrip(on name: String) {
        if let request = grips[name]?.nextRequest() {
            if hasDaemon, slider(name) != nil { queue.add(request, on: name, from: nil) } else { loseGrip(on: name) }
        }
        if grips[name]?.isIdle == true { grips[name] = nil }
    }

    private func loseGrip(on name: String) {
        grips[name]?.lose()
        for control in controlsOfSlider[name] ?? [] { control.fader.loseSlider() }
    }
}
