import SliderSystem
import Synchronization

/// Lets tasks wait for descriptors. The process has one thread for this, started on first use and asleep in `poll`.
final class Poller: Sendable {
    private struct Waiter {
        let interest: pollfd
        let continuation: CheckedContinuation<Void, Never>
    }

    private static let running: Mutex<Poller?> = Mutex(nil)

    private let waiters: Mutex<[Int: Waiter]> = Mutex([:])
    private let tickets: Atomic<Int> = Atomic(0)
    /// A byte written to the bell makes the thread look at `waiters` again.
    private let bell: Descriptor
    private let ear: Descriptor

    static func shared() throws(SystemError) -> Poller {
        try running.withLock { running throws(SystemError) in
            if let running { return running }
            let poller: Poller = try Poller()
            try poller.start()
            running = poller
            return poller
        }
    }

    private init() throws(SystemError) {
        var ends: [Int32] = [-1, -1]
        try systemCall { pipe(&ends) }
        ear = Descriptor(owning: ends[0])
        bell = Descriptor(owning: ends[1])
        for end in ends.map(Channel.init) {
            try end.makeCloseOnExec()
            try end.makeNonblocking()
        }
    }

    /// Returns once the descriptor is ready or the task is cancelled.
    func wait(for interest: pollfd) async {
        let ticket: Int = tickets.add(1, ordering: .relaxed).newValue
        await withTaskCancellationHandler {
            await withCheckedContinuation { continuation in
                waiters.withLock { $0[ticket] = Waiter(interest: interest, continuation: continuation) }
                if Task.isCancelled { resume(ticket) }
                ring()
            }
        } onCancel: {
            resume(ticket)
            // A socket stays open for as long as `poll` is looking at it.
            ring()
        }
    }

    private func resume(_ ticket: Int) {
        waiters.withLock { $0.removeValue(forKey: ticket) }?.continuation.resume()
    }

    /// A pipe that is too full to take the byte has rung already.
    private func ring() { _ = write(bell.raw, "!", 1) }

    private func start() throws(SystemError) {
        // The thread inherits this mask, and so never takes a signal that the program meant to handle elsewhere.
        var all: sigset_t = sigset_t()
        var usual: sigset_t = sigset_t()
        sigfillset(&all)
        pthread_sigmask(SIG_SETMASK, &all, &usual)
        defer { pthread_sigmask(SIG_SETMASK, &usual, nil) }

        #if canImport(Glibc)
        var thread: pthread_t = 0
        #else
        var thread: pthread_t?
        #endif
        // The thread finds its poller once `shared()` lets go of the lock.
        let code: Int32 = pthread_create(
            &thread, nil,
            { _ in
                Poller.running.withLock { $0 }?.run()
                return nil
            }, nil)
        guard code == 0 else { throw SystemError(code: code) }
    }

    private func run() {
        var rings: [UInt8] = [UInt8](repeating: 0, count: 256)
        while true {
            let watched: [(ticket: Int, interest: pollfd)] = waiters.withLock { $0.map { ($0.key, $0.value.interest) } }
            var interests: [pollfd] = watched.map(\.interest) + [ear.channel.interest(in: POLLIN)]
            // Only a shortage of memory or descriptors makes it fail, and that may pass.
            if (try? poll(&interests, until: nil)) == nil { usleep(10_000) }
            if interests[watched.count].revents != 0 { _ = try? ear.channel.read(into: &rings) }
            for (waiter, outcome) in zip(watched, interests) where outcome.revents != 0 { resume(waiter.ticket) }
        }
    }
}
