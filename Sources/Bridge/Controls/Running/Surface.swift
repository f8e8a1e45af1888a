import SliderCore
import SliderLink
import SliderProtocol
import SliderSections

/// A desk at work, with its link to the daemon and its timer. A kind tells it what its controls do and say, and sends
/// on what they are to show.
package final class Surface<Address: Hashable> {
    package var onFeedback: (Address, Feedback) -> Void = { _, _ in }
    /// For a kind that lays out controls for whatever sliders there are. It is called before feedback is worked out.
    package var onNews: (DaemonNews) -> Void = { _ in }

    /// A control moves a slider but does not act on it, so it reports only faults: its `ok` would hide the lamp's.
    package let health: Health
    private let link: DaemonLink
    private let agenda: Agenda
    private let desk: Desk<Address>
    private let timer: Timer
    private let refusals: Outage
    private var isStopping: Bool = false

    /// Faults are reported on `sliders`.
    package init(of sliders: Set<String>, on link: DaemonLink, agenda: Agenda, log: SectionLog) {
        (self.link, self.agenda) = (link, agenda)
        health = Health(of: sliders, on: link, log: log)
        desk = Desk { [unowned link] in link.mirror.sliders[$0] }
        (timer, refusals) = (Timer(on: agenda), Outage(log: log))
        timer.onFire = { [unowned self] in advance() }
        link.onNews = { [weak self] news in
            if case .ready = news {
                // An application's slider comes and goes, but a misspelt name would never show otherwise.
                let missing: [String] = sliders.sorted().filter { self?.sliders[$0] == nil }.map(\.cited)
                if !missing.isEmpty {
                    log(.info, "passes over sliders that do not exist yet: \(missing.joined(separator: ", "))")
                }
                log(.debug, "has its sliders")
            }
            self?.onNews(news)
            self?.tell { $0.hear(news) }
        }
    }

    /// Connects, to hear of the sliders that the `actions` name and those that match `patterns`.
    ///
    /// With `isFenced`, the daemon lets the section touch no others.
    package convenience init(
        for actions: [Action], patterns: [NamePattern] = [], isFenced: Bool = false, services: Services
    ) throws(Refusal) {
        let names = Set(actions.compactMap(\.slider))
        let wanted: [NamePattern] = try patterns + names.sorted().map(NamePattern.init(parsing:))
        let subscription: [Request] = wanted.isEmpty ? [] : [.subscribe(wanted, definitions: true)]
        let link: DaemonLink = try services.link(greeting: [.restrict(isFenced ? wanted : [], .move)] + subscription)
        self.init(of: names, on: link, agenda: services.agenda, log: services.log)
    }

    package var sliders: [String: SliderDescription] { link.mirror.sliders }

    package func bind(_ address: Address, to action: Action, traits: Traits) {
        tell { $0.bind(address, to: action, traits: traits) }
    }

    package func unbind(_ address: Address) { tell { $0.unbind(address) } }

    /// Nil if the control has none.
    package func action(of address: Address) -> Action? { desk.action(of: address) }

    package func deviceAppeared(wakingFor duration: Duration = .zero) {
        tell { $0.deviceAppeared(at: agenda.now, wakingFor: duration) }
    }

    package func deviceLeft() { tell { $0.deviceLeft() } }
    package func showEverything() { tell { $0.showEverything() } }

    package func take(_ signal: Signal, from address: Address) {
        tell { $0.take(signal, from: address, at: agenda.now) }
    }

    /// Lets go of every control, and calls back once the daemon has heard.
    package func finish(then done: @escaping () -> Void) {
        desk.deviceLeft()
        isStopping = true
        advance()
        link.catchUp(then: done)
    }

    /// What follows waits for the end of the loop's turn, so that a burst from a fader is one request.
    private func tell(_ news: (Desk<Address>) -> Void) {
        guard !isStopping else { return }
        news(desk)
        timer.fireSoon()
    }

    private func advance() {
        let output: Desk<Address>.Output = desk.advance(to: agenda.now, isStopping: isStopping)
        timer.deadline = desk.deadline
        for ticket in output.requests {
            link.ask(ticket.request) { [weak self] in self?.take($0, to: ticket) }
        }
        for (address, feedback) in output.feedback { onFeedback(address, feedback) }
    }

    private func take(_ answer: RequestOutcome, to ticket: Ticket<Address>) {
        if case .lost = answer { return }
        tell { desk in
            guard let refusal = desk.answered(ticket, refusal: answer.refusal) else { return }
            refusals.note("\(ticket.control.map { "\($0.action): " } ?? "")\(refusal)")
        }
    }
}

extension Surface {
    private final class Running: RunningSection {
        let surface: Surface
        let device: AnyObject

        init(_ surface: Surface, device: AnyObject) { (self.surface, self.device) = (surface, device) }

        func finish(then done: @escaping () -> Void) { surface.finish(then: done) }
    }

    /// The running section of a surface, and of whatever feeds it.
    package func section(keeping device: AnyObject) -> any RunningSection { Running(self, device: device) }

    /// For a device that is not there.
    package func absence() -> Outage { health.outage(ending: "the device is there now") }
}
