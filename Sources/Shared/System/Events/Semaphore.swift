#if os(Linux)
/// Lets a thread sleep until another has something for it. Each `signal` ends one `wait`, whichever comes first.
package final class Semaphore: @unchecked Sendable {
    private let handle: UnsafeMutablePointer<sem_t> = .allocate(capacity: 1)

    package init() { sem_init(handle, 0, 0) }

    deinit {
        sem_destroy(handle)
        handle.deallocate()
    }

    package func signal() { sem_post(handle) }
    package func wait() { _ = try? systemCall { sem_wait(handle) } }

    /// Takes a signal if there is one, and never sleeps.
    package func tryWait() -> Bool { sem_trywait(handle) == 0 }
}
#endif
