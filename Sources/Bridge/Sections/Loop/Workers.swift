import SliderSystem
import Synchronization

/// The threads for work that may block. No job waits for another: it gets the spare thread, or else a new one.
///
/// Starting a thread costs more than reading a small file does, so one that is done stays as the spare, asleep.
final class Workers: Sendable {
    struct Job: Sendable {
        let number: Int
        let work: @Sendable () -> Void
    }

    private struct State {
        var hasSpare: Bool = false
        var isClosed: Bool = false
        /// Those that a spare has been woken for.
        var handedOver: [Job] = []
        var finished: [Int] = []
    }

    /// Rings when a job has finished.
    let doorbell: Doorbell

    private let state = Mutex(State())
    private let wakeUps = Semaphore()

    init() throws(SystemError) { doorbell = try Doorbell() }

    func start(_ job: Job) {
        let isHandedOver: Bool = state.withLock { state in
            guard exchange(&state.hasSpare, with: false) else { return false }
            state.handedOver.append(job)
            return true
        }
        guard !isHandedOver else { return wakeUps.signal() }
        do {
            try BackgroundThread { self.serve(from: job) }.detach()
        } catch {
            // With no thread to be had, late is better than never.
            run(job, mayStay: false)
        }
    }

    /// The numbers of the jobs that have finished since the last call.
    func takeFinished() -> [Int] { state.withLock { exchange(&$0.finished, with: []) } }

    /// Ends the spare now, and any other thread when its job is done.
    func close() {
        let hadSpare: Bool = state.withLock { state in
            state.isClosed = true
            return exchange(&state.hasSpare, with: false)
        }
        if hadSpare { wakeUps.signal() }
    }

    private func serve(from first: Job) {
        var next: Job? = first
        while next.take().map({ run($0, mayStay: true) }) == true {
            wakeUps.wait()
            next = state.withLock { $0.handedOver.popLast() }
        }
    }

    /// Returns whether this thread is now the spare. It becomes that before it rings, to be there for what follows.
    @discardableResult
    private func run(_ job: Job, mayStay: Bool) -> Bool {
        job.work()
        defer { doorbell.ring() }
        return state.withLock { state in
            state.finished.append(job.number)
            return mayStay && !state.isClosed && !exchange(&state.hasSpare, with: true)
        }
    }
}
