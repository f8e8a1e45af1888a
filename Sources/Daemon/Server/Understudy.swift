import SliderCore
import SliderSystem
import Synchronization

/// A thread that runs the loop while the loop's own thread is away for long, as on a slow disk.
///
/// A short absence wakes no thread. Whichever of the two has the baton may touch the loop's state.
final class Understudy {
    private final class Stage: @unchecked Sendable {
        let baton = Baton()
        let cue: TimerDescriptor
        let isWanted = Atomic(false)
        let isDismissed = Atomic(false)
        /// Belongs to whoever has the baton.
        var part: (() -> Void)?

        init(cue: consuming TimerDescriptor) { self.cue = cue }

        @Sendable func standBy() {
            while !isDismissed.load(ordering: .acquiring) {
                cue.wait()
                guard baton.tryToPickUp() else { continue }
                while isWanted.load(ordering: .acquiring) { part?() }
                baton.putDown()
            }
        }
    }

    private let stage: Stage
    private let thread: BackgroundThread
    private let doorbell: Doorbell

    /// The `doorbell` ends any wait of the loop's.
    init(doorbell: Doorbell) throws(SystemError) {
        let stage = Stage(cue: try TimerDescriptor())
        (self.stage, self.doorbell, thread) = (stage, doorbell, try BackgroundThread(running: stage.standBy))
    }

    deinit {
        stage.isDismissed.store(true, ordering: .releasing)
        stage.cue.set(to: .now)
        thread.join()
    }

    /// Runs `errand` on this thread. From `cue` until that has ended, the other thread runs `step` over and over.
    ///
    /// The two must touch nothing in common. No step is under way when this returns.
    func cover<Outcome>(from cue: Instant, with step: () -> Void, during errand: () -> Outcome) -> Outcome {
        withoutActuallyEscaping(step) { step in
            stage.part = step
            stage.isWanted.store(true, ordering: .releasing)
            stage.baton.putDown()
            stage.cue.set(to: cue)
            let outcome: Outcome = errand()
            stage.isWanted.store(false, ordering: .releasing)
            if !stage.baton.tryToPickUp() {
                doorbell.ring()
                stage.baton.pickUp()
            }
            stage.part = nil
            return outcome
        }
    }
}

/// What one thread at a time can have. The thread that makes it has it first.
private struct Baton: ~Copyable {
    private let semaphore: UnsafeMutablePointer<sem_t> = .allocate(capacity: 1)

    init() { sem_init(semaphore, 0, 0) }

    deinit {
        sem_destroy(semaphore)
        semaphore.deallocate()
    }

    func putDown() { sem_post(semaphore) }
    func pickUp() { _ = try? systemCall { sem_wait(semaphore) } }
    func tryToPickUp() -> Bool { sem_trywait(semaphore) == 0 }
}
