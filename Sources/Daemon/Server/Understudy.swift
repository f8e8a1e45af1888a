import SliderCore
import SliderSystem
import Synchronization

/// A thread that runs the loop while the loop's own thread is away for long, as on a slow disk.
///
/// A short absence hands nothing over. Whichever of the two has the baton may touch the loop's state.
final class Understudy {
    private final class Stage: @unchecked Sendable {
        /// The loop's own thread has it, but during an errand.
        let baton = Semaphore()
        let cue: TimerDescriptor
        let isWanted = Atomic(false)
        let isDismissed = Atomic(false)
        /// Belongs to whoever has the baton.
        var part: (() -> Void)?

        init(cue: consuming TimerDescriptor) { self.cue = cue }

        @Sendable func standBy() {
            while !isDismissed.load(ordering: .acquiring) {
                cue.wait()
                guard baton.tryWait() else { continue }
                while isWanted.load(ordering: .acquiring) { part?() }
                baton.signal()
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
            stage.baton.signal()
            stage.cue.set(to: cue)
            let outcome: Outcome = errand()
            stage.isWanted.store(false, ordering: .releasing)
            if !stage.baton.tryWait() {
                doorbell.ring()
                stage.baton.wait()
            }
            stage.part = nil
            return outcome
        }
    }
}
