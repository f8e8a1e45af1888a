/// How acting on a slider goes, as the daemon is told.
package enum Condition: Equatable {
    case working
    case failing(String)
}

/// What a section reports on its sliders: the first of its outages that is on, or else that all is well.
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

    private let link: DaemonLink
    private let log: SectionLog
    private var outages: [Outage] = []

    package init(of sliders: Set<String>, on link: DaemonLink, log: SectionLog) {
        (self.sliders, self.link, self.log) = (sliders, link, log)
    }

    deinit { for slider in sliders { link.report(nil, on: slider) } }

    /// An outage that is the sliders' fault while it lasts. Its messages should say what to do.
    package func outage(ending: String) -> Outage {
        let outage = Outage(log: log, ending: ending)
        outage.onChange = { [weak self] in self?.report() }
        outages.append(outage)
        return outage
    }

    private func report() {
        let fault: String? = outages.lazy.compactMap(\.fault).first
        let condition: Condition? = fault.map(Condition.failing) ?? (isWorking ? .working : nil)
        for slider in sliders { link.report(condition, on: slider) }
    }
}
