import SliderCore

/// What the engine asks of whoever keeps the database.
extension Engine {
    /// Whether everything is on disk, and no commit is wanted.
    package var isSaved: Bool { saves.isSettled }
    package var isStorageFailing: Bool { saves.isFailing }
    /// Never while one is under way.
    package var isCommitDue: Bool { commitDeadline.map { $0 <= now } ?? false }

    /// The changes to save now, if a commit is due. `finishCommit(_:at:)` must follow.
    package func startCommit() -> [Change]? { isCommitDue ? saves.start(at: now) : nil }

    /// Makes the next commit due at once.
    package func hurryCommit() { _ = saves.hurry(at: now) }

    /// Lets go of the replies that waited for the commit, as they are or as `ERR unsaved`.
    package func finishCommit(_ outcome: SaveOutcome, at end: Instant) {
        let commit: Int = saves.finish(
            outcome, everything: { roster.ordered + scenes.ordered }, clientsWaiting: clients.countAwaitingCommit,
            at: end)
        switch outcome {
        case .saved: clients.release(commit: commit, refusal: nil)
        case .failed(let reason), .lost(let reason):
            let fault: String = "in force but not saved yet, and the daemon keeps trying: \(reason.onOneLine)"
            clients.release(commit: commit, refusal: Refusal(.unsaved, fault))
        }
    }

    var commitDeadline: Instant? { saves.deadline(clientsWaiting: clients.countAwaitingCommit) }
}
