import SliderControls
import SliderCore
import SliderSections

/// Joins a port's messages to a surface: those of the section's lines, and of a Mackie's strips if it has them.
final class MIDISurface {
    enum Address: Hashable {
        case line(MIDIControl)
        case strip(Mackie.Control)
    }

    /// For how long a device that has been plugged in may tell where its controls stand.
    private static let wakingTime: Duration = .milliseconds(500)

    var send: (MIDIMessage) -> Void = { _ in }

    private let surface: Surface<Address>
    private let plan: MIDIPlan
    private let agenda: Agenda
    private let pairTimer: Timer
    private let layoutTimer: Timer
    private let refusals: Outage
    private var lines: MIDILines
    private var mackie: Mackie?

    init(_ plan: MIDIPlan, on surface: Surface<Address>, agenda: Agenda, log: SectionLog) {
        (self.plan, self.surface, self.agenda, mackie) = (plan, surface, agenda, plan.mackie)
        lines = MIDILines(plan.settings.lines.map(\.address))
        (pairTimer, layoutTimer, refusals) = (Timer(on: agenda), Timer(on: agenda), Outage(log: log))
        for (control, action) in plan.settings.lines {
            var traits: Traits = plan.settings.traits(travel: control.travel, manner: .events)
            traits.encoding = .twos
            surface.bind(.line(control), to: action, traits: traits)
        }
        pairTimer.onFire = { [unowned self] in take(lines.overdue(at: agenda.now)) }
        layoutTimer.onFire = { [unowned self] in layOut() }
        surface.onFeedback = { [weak self] in self?.show($1, on: $0) }
        surface.onNews = { [weak self] in self?.hear($0) }
    }

    func hear(_ news: MIDIPort.News) {
        switch news {
        case .appeared:
            lines = MIDILines(plan.settings.lines.map(\.address))
            surface.deviceAppeared(wakingFor: plan.device == nil ? .zero : Self.wakingTime)
            shakeHands(with: MackieHandshake.queries)
        case .left: surface.deviceLeft()
        case .needsEverything:
            shakeHands(with: MackieHandshake.queries)
            surface.showEverything()
        case .message(let message):
            if let readings = lines.read(message, at: agenda.now) { return take(readings) }
            switch mackie?.read(message) {
            case .signal(let signal, let control): surface.take(signal, from: .strip(control))
            case .paged: bindStrips()
            case .handshake(.ready): surface.showEverything()
            case .handshake(.answer(let answer)): shakeHands(with: [answer])
            case .handshake(.refused): refusals.note("the surface refuses our answer; switch it to Mackie Control mode")
            case nil: break
            }
        }
    }

    private func hear(_ news: DaemonNews) {
        guard mackie != nil else { return }
        switch news {
        case .ready: layOut()
        // Once for a turn of the loop, however many sliders come in it.
        case .update(let update) where [.defined, .removed].contains(update.event.kind): layoutTimer.fireSoon()
        default: break
        }
    }

    private func shakeHands(with messages: [MIDIMessage]) {
        if mackie != nil, plan.settings.givesFeedback { messages.forEach(send) }
    }

    private func take(_ readings: [MIDILines.Reading]) {
        for (control, value) in readings { surface.take(.number(Number(value)), from: .line(control)) }
        pairTimer.deadline = lines.deadline
    }

    private func show(_ feedback: Feedback, on address: Address) {
        switch address {
        case .line(let control): lines.messages(showing: feedback, on: control).forEach(send)
        case .strip(let control): mackie?.message(showing: feedback, on: control).map(send)
        }
    }

    private func layOut() {
        mackie?.layOut(surface.sliders.values)
        bindStrips()
    }

    /// A line takes the place of the strip's control that has the same message.
    private func bindStrips() {
        guard let mackie else { return }
        for (control, action) in mackie.actions {
            let isTaken: Bool = mackie.message(showing: .lamp(true), on: control).map(lines.has) == true
            if !isTaken { surface.bind(.strip(control), to: action, traits: control.part.traits(with: plan.settings)) }
        }
    }
}
