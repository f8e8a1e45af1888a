/// A thread that takes no signal but for its own faults, so never one that the program meant to handle elsewhere.
package struct BackgroundThread {
    private final class Job {
        let run: @Sendable () -> Void

        init(_ run: @escaping @Sendable () -> Void) { self.run = run }
    }

    /// The signals of a trap or a crash.
    package static let faults: [Int32] = [SIGILL, SIGTRAP, SIGABRT, SIGSEGV]

    private let handle: pthread_t?

    /// Starts the thread.
    package init(running work: @escaping @Sendable () -> Void) throws(SystemError) {
        // The new thread inherits this mask.
        var all = sigset_t()
        var usual = sigset_t()
        sigfillset(&all)
        for fault in Self.faults { sigdelset(&all, fault) }
        pthread_sigmask(SIG_SETMASK, &all, &usual)
        defer { pthread_sigmask(SIG_SETMASK, &usual, nil) }

        let job: Unmanaged<Job> = .passRetained(Job(work))
        #if canImport(Glibc)
        var started: pthread_t = 0
        #else
        var started: pthread_t?
        #endif
        let code: Int32 = pthread_create(
            &started, nil,
            { (job: UnsafeMutableRawPointer?) in
                if let job { Unmanaged<Job>.fromOpaque(job).takeRetainedValue().run() }
                return nil
            }, job.toOpaque())
        guard code == 0 else {
            job.release()
            throw SystemError(code: code)
        }
        handle = started
    }

    /// Waits for the work to return. Call it once at most.
    package func join() {
        if let handle { pthread_join(handle, nil) }
    }

    /// Lets the thread clear itself away when its work returns, in place of `join`.
    package func detach() {
        if let handle { pthread_detach(handle) }
    }
}
