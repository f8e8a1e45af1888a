import SliderCore
import SliderProtocol

/// All of the daemon's behaviour, with no socket, clock or database.
///
/// Its caller hands it the time, each client's bytes and the outcome of each commit. It hands back bytes to send,
/// changes to save and its next deadline.
package struct Engine: ~Copyable {
    package let limits: Limits
    /// The number of the latest change to any slider.
    package internal(set) var sequence: Int = 0

    var now: Instant
    let started: Instant
    var isShuttingDown: Bool = false

    var roster: Roster = Roster()
    var subscriptions: Subscriptions = Subscriptions()
    var journal: Journal = Journal()
    var timers: Timers = Timers()
    var ledger: Ledger
    /// The fades and holds under way.
    var motionCount: Int = 0

    var clientCount: Int = 0
    /// The bytes in all outboxes.
    var waitingBytes: Int = 0
    /// The clients that have been given something to send or do since the caller last asked.
    var ready: [Client] = []
    /// The clients with replies that wait for a commit.
    var awaitingCommit: [Client] = []
    /// How many of those the next commit waits for, and how long.
    var quorum: (clients: Int, until: Instant)

    /// The client whose request is running, and the work that it has left in this turn.
    var requester: Client?
    var workLeft: Int = 0

    var parser: RequestParser = RequestParser()
    var burst: Burst = Burst()

    package init(durability: Durability, limits: Limits = Limits(), now: Instant) {
        self.limits = limits
        self.now = now
        started = now
        quorum = (0, now)
        ledger = Ledger(durability: durability)
    }

    /// Takes in a slider from the database, before any client connects.
    package mutating func restore(_ saved: SavedSlider, track: Track) {
        roster.insert(Slider(saved, track: track, audience: subscriptions.audience(for: saved.name)))
    }

    package var status: Status {
        var status: Status = Status()
        status.sliders = roster.count
        status.connections = clientCount
        status.subscribers = subscriptions.subscriberCount
        status.commits = ledger.commitCount
        status.durability = ledger.durability
        status.isStorageFailing = ledger.isFailing
        status.uptime = now - started
        return status
    }

    /// When `advance(to:)` or `startCommit()` next has something to do; nil while idle.
    package var deadline: Instant? { subscriptions.needsTidying ? now : earlier(timers.earliest, commitDeadline) }

    /// Moves the clock, and with it fades, holds and timeouts.
    package mutating func advance(to instant: Instant) {
        now = instant
        subscriptions.tidy(roster: roster)
        while let slider = timers.due(at: now) {
            switch slider.activity {
            case .editing(let edit): advance(edit, of: slider)
            case .fading(let fade): advance(fade, of: slider)
            case .idle: preconditionFailure("an idle slider has no deadline")
            }
        }
    }

    /// Ends every edit, runs no more requests and asks for a last commit. A fade stays saved at its target.
    package mutating func shutDown() {
        isShuttingDown = true
        for slider in roster.ordered {
            endEdit(of: slider, reason: .shutdown)
            timers.schedule(slider, at: nil)
        }
        hurryCommit()
    }

    /// The one way that a slider's activity changes, which keeps all that depends on it in step.
    mutating func setActivity(of slider: Slider, to activity: Slider.Activity) {
        let previousHolder: Client? = slider.edit?.connection
        if slider.activity.isMotion { motionCount -= 1 }
        slider.activity = activity
        if activity.isMotion { motionCount += 1 }
        timers.schedule(slider, at: activity.deadline)
        let holder: Client? = slider.edit?.connection
        guard holder !== previousHolder else { return }
        previousHolder?.held.remove(slider)
        holder?.held.insert(slider)
    }

    func checkRoomForMotion(of slider: Slider) throws(Refusal) {
        guard motionCount < limits.motions || slider.activity.isMotion else {
            throw Refusal(.limit, "\(limits.motions) fades and holds are under way already; wait for one to end")
        }
    }
}
