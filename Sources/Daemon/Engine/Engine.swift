import SliderCore
import SliderProtocol

/// What must hold between any two steps, by its name.
typealias Invariants = [String: Bool]

/// All of the daemon's behaviour, with no socket, clock or database. It wires together parts that keep their own state.
///
/// Its caller hands it the time, each client's bytes and the outcome of each commit. It hands back bytes to send,
/// changes to save and its next deadline.
package final class Engine {
    package let limits: Limits

    let roster = Roster()
    let clock = WallClock()
    let clients: Clients
    let subscriptions: Subscriptions
    let publisher: Publisher
    let saves: SaveQueue
    let history: History
    let sliders: SliderTable
    let scenes: Scenes
    let reports: Reports

    private let started: Instant
    private(set) var now: Instant
    private var isShuttingDown: Bool = false
    /// The fades from the database, until all else has been restored.
    private var savedFades: [(Slider, SavedFade)] = []
    private var reconfiguration: Reconfiguration?

    package init(durability: Durability, limits: Limits = .init(), now: Instant) {
        (self.limits, self.now, started) = (limits, now, now)
        clients = Clients(limits: limits)
        subscriptions = Subscriptions(roster: roster, limits: limits)
        publisher = Publisher(subscriptions: subscriptions, clients: clients, limits: limits)
        history = History(clock: clock, limits: limits)
        saves = SaveQueue(durability: durability, history: history, clock: clock)
        reports = Reports(publisher: publisher, clock: clock, limits: limits)
        sliders = SliderTable(
            roster: roster, subscriptions: subscriptions, publisher: publisher, history: history, reports: reports,
            saves: saves, limits: limits)
        scenes = Scenes(publisher: publisher, saves: saves, limits: limits)
    }

    /// The number of the latest change to any slider.
    package var sequence: Int { publisher.sequence }

    /// The bytes that all clients together take.
    package var clientMemory: Int { clients.memory + publisher.memory }

    package var status: Status {
        Status(
            sliders: roster.count, connections: clients.count, subscribers: subscriptions.count,
            commits: saves.commitCount, durability: saves.durability, isStorageFailing: saves.isFailing,
            uptime: now - started)
    }

    /// The names of the invariants that do not hold. It looks at everything, so it is for tests.
    package var brokenInvariants: [String] {
        [
            clients.invariants, subscriptions.invariants, publisher.invariants, saves.invariants, sliders.invariants,
            history.invariants, scenes.invariants, roster.invariants(betweenFiles: isReconfiguring),
        ]
        .joined().filter { !$0.value }.map(\.key).sorted()
    }

    // MARK: Starting, time and stopping

    /// Takes in a slider from the database, before any client connects.
    package func restore(_ saved: SavedSlider, track: Track) {
        var turn: Turn = newTurn()
        let slider = Slider(saved, track: track)
        roster.insert(slider, in: &turn)
        if let fade = saved.fade { savedFades.append((slider, fade)) }
    }

    package func restore(_ saved: SavedScene) { scenes.restore(saved) }

    /// Entries come in order, after the sliders.
    package func restore(_ entry: HistoryEntry) { history.restore(entry, of: roster[entry.name], at: now) }

    /// Comes once all has been restored.
    package func finishRestoring(calendarTime: Int64) {
        clock.set(to: calendarTime, at: now)
        var turn: Turn = newTurn()
        for transition in roster.restoreMasters() { sliders.apply(transition, in: &turn) }
        for transition in roster.restorePairs() { sliders.apply(transition, in: &turn) }
        sliders.resume(savedFades, calendarTime: calendarTime, in: &turn)
        savedFades = []
    }

    /// Starts to give the configuration file its sliders, which `advance(to:)` goes on with.
    package func reconfigure(_ new: consuming Reconfiguration) throws(Refusal) {
        try new.checkRoom(in: roster, limit: limits.sliders)
        reconfiguration = new
    }

    package var isReconfiguring: Bool { reconfiguration != nil }

    /// When time alone next gives the engine something to do; nil while idle.
    package var deadline: Instant? { isBusy || hasOverdueEdits ? now : earlier(sliders.deadline, commitDeadline) }

    /// Whether `advance(to:)` has left work for its next call.
    package var isBusy: Bool {
        isReconfiguring || subscriptions.needsTidying || sliders.hasExpiredEdits
            || sliders.deadline.map { $0 <= now } == true
    }

    /// Moves the clock, and with it fades and holds. `calendarTime` is in milliseconds since 1970.
    package func advance(to instant: Instant, calendarTime: Int64? = nil) {
        now = instant
        if let calendarTime { clock.set(to: calendarTime, at: now) }
        var turn: Turn = newTurn()
        subscriptions.tidy(in: &turn)
        turn = newTurn()
        sliders.advance(in: &turn)
        turn = newTurn()
        while turn.mayGoOn, isReconfiguring {
            turn.spend(.request)
            let upcoming: [ConfiguredSlider] = reconfiguration?.upcoming ?? []
            guard upcoming.allSatisfy({ subscriptions.prepare(for: $0.name, in: &turn) }) else { return }
            guard let plan = reconfiguration?.next(in: roster) else {
                reconfiguration = nil
                return
            }
            for transition in plan { sliders.apply(transition, in: &turn) }
        }
    }

    package var hasOverdueEdits: Bool { sliders.hasOverdueEdits }

    /// Ends the edits that have timed out. Input that has arrived counts before a timeout does, so serve that first.
    package func endOverdueEdits() {
        var turn: Turn = newTurn()
        sliders.endOverdueEdits(in: &turn)
    }

    /// Ends every edit, runs no more requests and asks for a last commit.
    package func shutDown() {
        (isShuttingDown, reconfiguration) = (true, nil)
        for slider in roster.ordered {
            var turn: Turn = newTurn()
            sliders.stop(slider, in: &turn)
        }
        history.hurry(at: now)
        hurryCommit()
    }

    // MARK: Clients

    package func connect(token: Int, peer: Credentials = .init(), isReadOnly: Bool = false) throws(Refusal) -> Client {
        try clients.admit(token: token, peer: peer, isReadOnly: isReadOnly)
    }

    /// Whether `serve(_:)` has something to do for this client now.
    package func hasWork(for client: Client) -> Bool {
        canAnswer(client) || publisher.canCatchUp(client) || client.abandonedSlider != nil
            || client.abandonedReport != nil
    }

    /// Gives a client one turn: some of its catch-up, and as many of its requests as are its fair share.
    /// A turn that is shared with others is shorter, and leaves all that may be long for a whole one.
    package func serve(_ client: Client, sharedBy count: Int = 1) {
        var turn = Turn(of: client, sharedBy: count, at: now, limits: limits)
        if publisher.canCatchUp(client) {
            var own = Turn(sharedBy: count, at: now, limits: limits)
            publisher.catchUp(client, in: &own)
        }
        while turn.hasTime, canAnswer(client), turn.isWhole || client.continuation == nil {
            takeStep(for: client, in: &turn)
        }
        sliders.endAbandonedEdits(of: client, in: &turn)
        reports.withdrawAbandoned(of: client, in: &turn)
        publisher.flush(in: &turn)
        if client.isDeaf { stopSending(to: client) }
        if client.isDeaf, isShuttingDown { client.endInput() }
        client.settleAccount()
        clients.markReady(client)
    }

    /// Swaps `ready`, which is emptied, for the clients that may have something new to send or do.
    package func takeReadyClients(into ready: inout [Client]) { clients.takeReady(into: &ready) }

    /// The client can no longer be sent anything. What it has sent still runs.
    package func stopSending(to client: Client) {
        endSubscription(of: client)
        client.outbox.removeAll()
        client.isDeaf = true
        if client.continuation?.purpose != .change { client.continuation = nil }
    }

    /// Forgets a client whose connection is being closed.
    package func disconnect(_ client: Client) {
        stopSending(to: client)
        client.endInput()
        // One that `isFinished` has none left.
        while client.abandonedSlider != nil || client.abandonedReport != nil { serve(client) }
        client.continuation = nil
        clients.remove(client)
    }

    func endSubscription(of client: Client) {
        client.subscription.map(publisher.forget)
        subscriptions.abandon(client)
    }

    private func newTurn() -> Turn { Turn(at: now, limits: limits) }

    private func canAnswer(_ client: Client) -> Bool {
        guard !client.isPaused else { return false }
        return switch client.continuation?.purpose {
        case nil: client.mayHaveLines && !isShuttingDown
        case .listing: true
        case .snapshot: !client.isBehind
        case .change: !isShuttingDown
        }
    }

    private func takeStep(for client: Client, in turn: inout Turn) {
        turn.spend(.request)
        turn.spend(.matches(client.permissions.scope?.cost ?? 0))
        if let continuation = client.continuation {
            do {
                guard let answer = try continuation.proceed(&turn) else { return }
                client.continuation = nil
                return clients.answer(client, with: answer)
            } catch {
                client.continuation = nil
                return clients.answer(client, with: .refusal(error))
            }
        }
        switch client.nextArrival() {
        case .line(let line) where !RequestParser.ignores(line):
            do {
                let request: Request = try RequestParser.parse(line, with: client.permissions)
                clients.answer(client, with: try run(request, for: client, in: &turn))
            } catch {
                if error.code == .unknownSlider {
                    turn.spend(.items(min(roster.count, Roster.hintCandidates) * (client.permissions.scope?.cost ?? 1)))
                }
                client.noteRefusal(error, of: Command(on: line))
                clients.answer(client, with: .refusal(error))
            }
        case .end(let remainder):
            if let remainder, !RequestParser.ignores(remainder) {
                let fault: String = "the last line has no newline and may have been cut short, so it was not run"
                clients.answer(client, with: .refusal(Refusal(.syntax, fault)))
            }
            client.endInput()
        case .line, .nothing:
            break
        }
    }
}
