import SliderCore

/// How acting on a slider goes, as the daemon is told.
package enum Condition: Equatable {
    case working(remark: String?)
    case failing(String)
}

/// What a section tells the daemon of its outages.
///
/// Its sliders get the first that is their fault, or else that all is well. Its connection gets the first of any sort,
/// so that a trouble shows even where there is no slider to report on.
package final class Health {
    package var sliders: Set<String> {
        didSet {
            for slider in oldValue.subtracting(sliders) { link.report(nil, on: slider) }
            report()
        }
    }

    /// Whether the device is known to be there. Until then, having no fault is not reported as `ok`.
    package var isWorking: Bool = false {
        didSet { if isWorking != oldValue { report() } }
    }

    /// Goes with an `ok`: something that is no fault, but may be a sign of a mistake.
    package var remark: String? {
        didSet { if remark != oldValue { report() } }
    }

    private let link: DaemonLink
    private let log: SectionLog
    private var outages: [Outage] = []
    private var patience: Timer?
    /// Set from the end of the patience until the device first works.
    private var delay: String?

    package init(of sliders: Set<String>, on link: DaemonLink, log: SectionLog) {
        (self.sliders, self.link, self.log) = (sliders, link, log)
    }

    deinit {
        for slider in sliders { link.report(nil, on: slider) }
        link.state(nil, for: ObjectIdentifier(self))
    }

    /// An outage that the daemon is told of while it lasts. Its messages should say what to do.
    package func outage(ending: String? = nil) -> Outage {
        let outage = Outage(log: log, ending: ending)
        outage.onChange = { [weak self] in self?.report() }
        outages.append(outage)
        return outage
    }

    /// If the device has not worked after so long, that is a trouble too: the `remark`, or else `message`.
    package func expectToWork(within duration: Duration, on agenda: Agenda, orSay message: String) {
        patience = Timer(on: agenda) { [unowned self] in
            delay = message
            report()
        }
        patience?.deadline = agenda.now + duration
    }

    private func report() {
        let fault: String? = outages.lazy.compactMap(\.fault).first
        let condition: Condition? = fault.map(Condition.failing) ?? (isWorking ? .working(remark: remark) : nil)
        for slider in sliders { link.report(condition, on: slider) }
        if isWorking { (patience, delay) = (nil, nil) }
        let trouble: String? = fault ?? outages.lazy.compactMap(\.message).first ?? delay.map { remark ?? $0 }
        link.state(trouble, for: ObjectIdentifier(self))
    }
}
