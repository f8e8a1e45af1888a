import SliderCore
import SliderSystem
import Synchronization

/// The one loop that serves all sections. A turn costs what is ready, and not what exists.
package final class EventLoop {
    fileprivate struct Registration {
        weak var watch: Watch?
    }

    /// Where another thread leaves its result.
    private final class Slot<Value: Sendable>: Sendable {
        let value = Mutex<Value?>(nil)
    }

    package let agenda = Agenda { .now }

    fileprivate var epoll: Epoll
    fileprivate var registrations: [Int32: Registration] = [:]
    private var alarm: Alarm
    private let workers: Workers
    /// What follows each job that is under way, by its number.
    private var sequels: [Int: () -> Void] = [:]
    private var nextJob: Int = 0

    package init() throws(SystemError) {
        epoll = try Epoll()
        alarm = try Alarm()
        workers = try Workers()
        try epoll.add(alarm.descriptor, for: [.readable, .edges])
        try epoll.add(workers.doorbell.descriptor.borrowed, for: [.readable, .edges])
    }

    deinit { workers.close() }

    /// Waits for anything to happen, and deals with it. Timers come last, when all the news has been heard.
    package func turn() {
        let now: Instant = .now
        let isDue: Bool = agenda.deadline.map { $0 <= now } == true
        if !isDue { alarm.set(to: agenda.deadline, now: now, isIdle: true) }
        for index in 0..<epoll.wait(blocking: !isDue) {
            let (descriptor, events): (Int32, Epoll.Events) = epoll[index]
            if descriptor == workers.doorbell.descriptor.raw {
                for job in workers.takeFinished() { sequels.removeValue(forKey: job)?() }
            }
            registrations[descriptor]?.watch?.onReady(events)
        }
        agenda.fireDue()
    }

    /// Turns until `isDone`, and returns false if `patience` runs out first.
    @discardableResult
    package func run(for patience: Duration, until isDone: () -> Bool) -> Bool {
        let limit = Timer(on: agenda)
        limit.deadline = .now + patience
        while !isDone() {
            guard limit.deadline != nil else { return false }
            turn()
        }
        return true
    }

    /// Runs a call that may block on another thread, so that a slow driver or a dead mount holds up nothing.
    package func offload<Value: Sendable>(
        _ work: @escaping @Sendable () -> Value, then finish: @escaping (Value) -> Void
    ) {
        let slot = Slot<Value>()
        nextJob += 1
        sequels[nextJob] = { slot.value.withLock { $0.take() }.map(finish) }
        workers.start(
            Workers.Job(number: nextJob) {
                let value: Value = work()
                slot.value.withLock { $0 = value }
            })
    }
}

/// Calls back whenever a descriptor is ready, until it is aimed elsewhere or let go of.
///
/// A call may find nothing to read, so the descriptor must not block. A hang-up is told again until it is dealt with.
package final class Watch {
    package var onReady: (Epoll.Events) -> Void

    private let loop: EventLoop
    private var aim: (descriptor: FileDescriptor, events: Epoll.Events)?

    package init(on loop: EventLoop, onReady: @escaping (Epoll.Events) -> Void = { _ in }) {
        self.loop = loop
        self.onReady = onReady
    }

    deinit { stop() }

    /// A negative descriptor stands for none. Between closing one and opening the next, which may get the same
    /// number, call `stop`.
    package func aim(at descriptor: FileDescriptor, for events: Epoll.Events = .readable) {
        guard aim?.descriptor != descriptor || aim?.events != events else { return }
        stop()
        guard descriptor.raw >= 0, !events.isEmpty, (try? loop.epoll.add(descriptor, for: events)) != nil else {
            return
        }
        loop.registrations[descriptor.raw]?.watch?.aim = nil
        loop.registrations[descriptor.raw] = EventLoop.Registration(watch: self)
        aim = (descriptor, events)
    }

    /// Aims at what a library would `poll` for.
    package func aim(at interest: pollfd) {
        // Linux gives these the same bits for both.
        aim(at: FileDescriptor(interest.fd), for: Epoll.Events(rawValue: UInt32(interest.events)))
    }

    package func stop() {
        guard let descriptor = aim.take()?.descriptor else { return }
        loop.registrations[descriptor.raw] = nil
        loop.epoll.remove(descriptor)
    }
}
