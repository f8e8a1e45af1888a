#if os(Linux)
import SliderCore

/// Wakes a loop at its next deadline, with few system calls.
package struct Alarm: ~Copyable {
    private let timer: TimerDescriptor
    private var armed: Instant?

    package init() throws(SystemError) { timer = try TimerDescriptor() }

    package var descriptor: FileDescriptor { timer.descriptor.borrowed }

    /// Setting it also silences it. Only an idle loop minds being woken early.
    package mutating func set(to deadline: Instant?, now: Instant, isIdle: Bool) {
        if deadline == armed { return }
        // Each write in a drag puts its timeout off, and each commit the history's turn to be saved. One early wake-up
        // is cheaper than a system call for each.
        if let armed, now < armed, deadline.map({ armed < $0 }) ?? !isIdle { return }
        armed = deadline
        timer.set(to: deadline)
    }
}
#endif
