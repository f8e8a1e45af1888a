import SliderCore
import SliderSystem
import Synchronization

/// A second thread that keeps the loop going through an errand, such as a commit, by taking over either of the two.
///
/// The errand and the loop's steps must touch nothing in common. Neither is under way once a call has returned.
final class Understudy {
    private final class Stage: @unchecked Sendable {
        /// The loop's own thread has it, except during an errand.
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
    /// So an errand that ends before its cue hands nothing over.
    func cover(from cue: Instant, with step: () -> Void, during errand: () -> Void) {
        offer(step, from: cue) {
            errand()
            stage.isWanted.store(false, ordering: .releasing)
            guard !stage.baton.tryWait() else { return }
            doorbell.ring()
            stage.baton.wait()
        }
    }

    /// Runs `errand` on the other thread. Until that has ended, this one runs `step` over and over.
    func run(_ errand: () -> Void, beside step: () -> Void) {
        func runOnce() {
            errand()
            stage.isWanted.store(false, ordering: .releasing)
            doorbell.ring()
        }
        offer(runOnce, from: .now) {
            while stage.isWanted.load(ordering: .acquiring) { step() }
            stage.baton.wait()
        }
    }

    /// Puts the baton down, and `meanwhile` ends by having it again.
    private func offer(_ part: () -> Void, from cue: Instant, meanwhile: () -> Void) {
        withoutActuallyEscaping(part) { part in
            stage.part = part
            stage.isWanted.store(true, ordering: .releasing)
            stage.baton.signal()
            stage.cue.set(to: cue)
            meanwhile()
            stage.part = nil
        }
    }
}
