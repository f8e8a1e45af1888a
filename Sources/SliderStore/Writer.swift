import SliderCore
import SliderSystem
import Synchronization

/// Commits on a thread of its own, so that a slow disk delays only those who wait for it.
package final class Writer {
    private let desk: Desk
    private var thread: BackgroundThread?

    /// Takes over a loaded store. `onFinish` runs on the writer's thread after each commit, once its outcome is ready.
    package init(store: Store, onFinish: @escaping @Sendable () -> Void) throws(StoreError) {
        desk = Desk(store: store, onFinish: onFinish)
        do {
            thread = try BackgroundThread(running: desk.work)
        } catch {
            throw StoreError(.noThread(error), path: store.path)
        }
    }

    deinit { stop() }

    /// Starts a commit, without waiting. The outcome of the one before must have been taken.
    package func submit(_ changes: [Change]) {
        desk.tray.withLock { tray in
            guard case .empty = tray else { preconditionFailure("a commit is already in flight") }
            tray = .submitted(changes)
        }
        desk.ring()
    }

    /// How the commit turned out, once; nil while it is under way. Never waits.
    package func takeOutcome() -> SaveOutcome? {
        desk.tray.withLock { tray in
            guard case .finished(let outcome) = tray else { return nil }
            tray = .empty
            return outcome
        }
    }

    /// Waits for the commit in flight, whose outcome can still be taken, and closes the database.
    package func stop() {
        guard let thread = thread.take() else { return }
        desk.ring()
        thread.join()
    }
}

/// What the two threads share. Only the writer's thread touches the store.
private final class Desk: @unchecked Sendable {
    enum Tray {
        case empty
        case submitted([Change])
        case finished(SaveOutcome)
    }

    let tray: Mutex<Tray> = Mutex(.empty)
    private let bell: UnsafeMutablePointer<sem_t> = .allocate(capacity: 1)
    private let store: Store
    private let onFinish: @Sendable () -> Void

    init(store: Store, onFinish: @escaping @Sendable () -> Void) {
        self.store = store
        self.onFinish = onFinish
        sem_init(bell, 0, 0)
    }

    deinit {
        sem_destroy(bell)
        bell.deallocate()
    }

    /// Wakes the thread. If it finds nothing submitted, it ends.
    func ring() { sem_post(bell) }

    func work() {
        while let changes = nextCommit() {
            let outcome: SaveOutcome = store.save(changes)
            tray.withLock { $0 = .finished(outcome) }
            onFinish()
        }
        store.close()
    }

    private func nextCommit() -> [Change]? {
        _ = try? systemCall { sem_wait(bell) }
        return tray.withLock { if case .submitted(let changes) = $0 { changes } else { nil } }
    }
}
