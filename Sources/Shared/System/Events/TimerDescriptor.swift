#if os(Linux)
import SliderCLinux
import SliderCore

/// Becomes readable at a deadline. Unlike epoll's own timeout, it counts the time that the machine was suspended.
package struct TimerDescriptor: ~Copyable, Sendable {
    package let descriptor: OwnedDescriptor

    package init() throws(SystemError) {
        descriptor = OwnedDescriptor(owning: try systemCall { timerfd_create(Instant.clock, Int32(TFD_CLOEXEC)) })
    }

    /// Takes the place of any earlier deadline, even one that has come.
    package func set(to deadline: Instant?) {
        let (seconds, nanoseconds): (Int64, Int64) = (deadline?.nanoseconds ?? 0)
            .quotientAndRemainder(dividingBy: 1_000_000_000)
        var setting = itimerspec(
            it_interval: timespec(), it_value: timespec(tv_sec: Int(seconds), tv_nsec: Int(nanoseconds)))
        timerfd_settime(descriptor.raw, Int32(TFD_TIMER_ABSTIME), &setting, nil)
    }

    /// Waits for the deadline, which another thread may set or move meanwhile.
    package func wait() {
        var count: UInt64 = 0
        _ = try? systemCall { read(descriptor.raw, &count, MemoryLayout.size(ofValue: count)) }
    }
}
#endif
