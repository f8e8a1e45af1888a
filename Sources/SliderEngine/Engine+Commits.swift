import SliderCore

/// Saving. All that changes during one commit goes into the next, one change a slider.
extension Engine {
    private static let quorumPatience: Duration = .microseconds(500)

    /// Busy clients write again as soon as they are answered, and a commit for the first few would keep all the rest
    /// waiting for a whole sync. So the next one gives half of them a moment to come back.
    var commitDeadline: Instant? {
        ledger.deadline.map { awaitingCommit.count < quorum.clients ? max($0, quorum.until) : $0 }
    }

    /// Whether everything is on disk, and no commit is wanted.
    package var isSaved: Bool { ledger.isSettled }

    package var isStorageFailing: Bool { ledger.isFailing }

    /// The changes to save now, if any are due and no commit is under way. `finishCommit(_:)` must follow.
    package mutating func startCommit() -> [Change]? {
        guard let commitDeadline, commitDeadline <= now else { return nil }
        return ledger.start()
    }

    /// Makes the next commit due at once.
    package mutating func hurryCommit() { _ = ledger.hurry(at: now) }

    /// Lets go of the replies that waited for the commit, as they are or as `ERR unsaved`.
    package mutating func finishCommit(_ outcome: SaveOutcome) {
        quorum = (awaitingCommit.count / 2, now + Self.quorumPatience)
        let commit: Int = ledger.finish(outcome, all: roster.ordered, at: now)
        let refusal: Refusal? = outcome.refusal
        for client in awaitingCommit {
            if let refusal {
                waitingBytes -= client.outbox.bytes.count
                client.outbox.refuse(commit: commit, with: refusal)
                waitingBytes += client.outbox.bytes.count
            } else {
                client.outbox.release(commit: commit)
            }
            markReady(client)
        }
        awaitingCommit.removeAll { !$0.outbox.isHolding }
    }
}

extension SaveOutcome {
    fileprivate var refusal: Refusal? {
        switch self {
        case .saved: nil
        case .failed(let reason), .lost(let reason):
            Refusal(.unsaved, "in force but not saved yet, and the daemon keeps trying: \(reason.onOneLine)")
        }
    }
}
