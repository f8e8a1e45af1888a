import SliderCore
import SliderEngine
import SliderStore
import SliderSystem

/// When a commit starts, and which thread makes it.
extension Server {
    /// How long a commit may keep the loop standing. Waking another thread would be much of a quick commit's time.
    private static let commitPatience: Duration = .milliseconds(1)
    /// How long a commit that is due is put off while requests keep arriving.
    private static let timeToJoinCommit: Duration = .milliseconds(1)

    mutating func commitOrStep() {
        guard engine.isCommitDue else { return step() }
        // Those who were answered last are just coming back, and would otherwise wait out a whole commit.
        let lastCall: Instant = now + Self.timeToJoinCommit
        var hadInput: Bool = true
        while hadInput, mayStandStill, now < lastCall {
            hadInput = turn(mayWait: false)
            sendOutput()
        }
        if let changes = engine.startCommit() { commit(changes) }
    }

    /// Whether the loop has little to do besides a commit.
    private var mayStandStill: Bool { scheduler.isEmpty && engine.sequence - sequenceAtCommit < Self.manyChanges }

    private mutating func commit(_ changes: [Change]) {
        let (store, understudy, isQuick): (Store, Understudy, Bool) = (store, understudy, mayStandStill && !isDiskSlow)
        sequenceAtCommit = engine.sequence
        let patienceEnd: Instant = .now + Self.commitPatience
        var ending: (outcome: SaveOutcome, time: Instant)?
        func save() { ending = (store.save(changes), .now) }
        if isQuick {
            understudy.cover(from: patienceEnd, with: { step() }, during: save)
        } else {
            understudy.run(save) { step() }
        }
        guard let ending else { preconditionFailure("the commit has been run") }
        if !changes.isEmpty { isDiskSlow = ending.time > patienceEnd }
        now = .now
        finishCommit(ending.outcome)
        sendOutput()
    }

    private mutating func finishCommit(_ outcome: SaveOutcome) {
        let wasFailing: Bool = engine.isStorageFailing
        engine.finishCommit(outcome, at: now)
        switch outcome {
        case .saved:
            if wasFailing { log(.info, "saving works again") }
        case .failed(let reason), .lost(let reason):
            failedCommits += 1
            log(wasFailing ? .debug : .error, "cannot save, and will keep trying: \(reason)")
        }
    }
}
