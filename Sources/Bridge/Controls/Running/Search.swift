import SliderCore
import SliderLink
import SliderSections

/// Tries for a device until it is had, and again when it is lost. It says once what stands in the way.
package final class Search {
    package var attempt: () throws(Absence) -> Void = {}

    private let outage: Outage
    private let agenda: Agenda
    private let timer: Timer
    private var pauses: BackOff = .retrying
    private var hasDevice: Bool = false

    /// The first attempt is made on the loop's next turn.
    package init(on agenda: Agenda, outage: Outage) {
        (self.agenda, self.outage, timer) = (agenda, outage, Timer(on: agenda))
        timer.onFire = { [unowned self] in look() }
        timer.fireSoon()
    }

    /// Something has come or changed that may be the device.
    package func lookAgain() { if !hasDevice { timer.fireSoon() } }

    /// The pause keeps a device that fails as soon as it is opened from spinning the loop.
    package func lost(_ device: DeviceName) {
        (hasDevice, timer.deadline) = (false, agenda.now + pauses.next())
        outage.begin("\(device) has gone", isFault: false)
    }

    private func look() {
        do {
            try attempt()
            (hasDevice, pauses) = (true, .retrying)
            outage.end()
        } catch {
            outage.renew(error.description, isFault: error.cause != .away)
            if error.cause == .passing { timer.deadline = agenda.now + pauses.next() }
        }
    }
}
