import SliderCore
import SliderLink
import SliderSections

/// Looks for a screen a few times, at growing pauses, since its driver may load after the bridge has started.
///
/// Most machines that have none never will, so it gives up. It also ends when it is let go of.
package final class ScreenSearch {
    private static let mostLooks: Int = 10

    private let agenda: Agenda
    private let timer: Timer
    private var looks: Int = 0
    private var pauses: BackOff = .retrying

    /// Nil if there is a screen already.
    package init?(for backlight: Backlight, on agenda: Agenda, onFind: @escaping () -> Void) {
        guard !backlight.hasScreen else { return nil }
        (self.agenda, timer) = (agenda, Timer(on: agenda))
        timer.onFire = { [unowned self] in backlight.hasScreen ? onFind() : lookLater() }
        lookLater()
    }

    private func lookLater() {
        looks += 1
        if looks <= Self.mostLooks { timer.deadline = agenda.now + pauses.next() }
    }
}
