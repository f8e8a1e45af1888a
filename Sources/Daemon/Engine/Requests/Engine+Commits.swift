import SliderCore
import SliderProtocol

/// The requests that move several sliders as one.
extension Engine {
    /// About what a row of a commit's reply takes.
    private static let rowBytes: Int = 100

    func runInTransaction(_ request: Request, for client: Client, in turn: inout Turn) throws(Refusal) -> Answer {
        switch request {
        case .write(let write):
            try client.transaction?.queue(
                write, isHidden: !client.permissions.sees(write.name), limit: limits.queuedWrites,
                account: client.account)
            return .reply(.queued(client.transaction?.count ?? 0))
        case .commit(let options):
            guard let transaction = client.transaction.take(), let writes = transaction.writes else {
                throw Refusal(.aborted, "a request since begin was refused, so none of the transaction was applied")
            }
            return inWholeTurn(keeping: transaction.footprint) { [self] turn throws(Refusal) in
                turn.spend(.items(writes.count))
                let plan: CommitPlan = try plan(writes, hiding: transaction.firstHidden, options, for: client)
                return try commit(
                    plan, cause: .set, occasion: .commit(group: history.nextNumber), for: client, in: &turn)
            }
        case .discard:
            client.transaction = nil
            return .reply(.done)
        case .quit:
            client.transaction = nil
            return try run(request, for: client, in: &turn)
        default: throw Refusal(.invalid, "after begin there can only be set, step and mute, and then commit or discard")
        }
    }

    /// Many sliders cannot move as one in pieces, so this waits until the clients with less to do have been served.
    func inWholeTurn(keeping footprint: Int = 0, _ work: @escaping (inout Turn) throws(Refusal) -> Answer?) -> Answer {
        .later(Continuation(purpose: .change, footprint: footprint, proceed: work))
    }

    /// Finding the scene's sliders that match may take many turns. They are all moved in the last.
    func recall(
        _ scene: Scene, _ patterns: PatternSet?, only: Way?, _ options: CommitOptions, for client: Client
    ) -> Answer {
        var options: CommitOptions = options
        options.duration = options.duration ?? scene.settings.duration
        var visible = Sieve(scene.levels, keeping: client.permissions.scope)
        var wanted: Sieve?
        let footprint: Int = (patterns?.footprint ?? 0) + scene.levels.footprint
        return inWholeTurn(keeping: footprint) { [self] turn throws(Refusal) in
            if wanted == nil {
                guard let seen = visible.proceed(in: &turn) else { return nil }
                guard !seen.isEmpty else { throw scenes.unknown(scene.name, to: client, in: &turn) }
                wanted = Sieve(seen, keeping: patterns)
            }
            guard let levels = wanted?.proceed(in: &turn) else { return nil }
            return try recall(levels, only: only, options, for: client, in: &turn)
        }
    }

    func undo(_ name: String?, _ options: CommitOptions, for client: Client) -> Answer {
        var search = UndoSearch(in: history, for: client)
        return inWholeTurn { [self] turn throws(Refusal) in
            let records: [History.Record]? =
                if let name {
                    try roster.slider(named: name, for: client).newestOpenRecord.map { [$0] } ?? []
                } else {
                    search.proceed(in: &turn)
                }
            guard let records else { return nil }
            return try undo(records, options, for: client, in: &turn)
        }
    }

    /// Lists what an undo with no name would take back, oldest first.
    func undoable(for client: Client) -> Continuation {
        var search = UndoSearch(in: history, for: client)
        return .after { turn in
            search.proceed(in: &turn).map { .rows($0.reversed().map(\.entry), for: client) { .entry($0) } }
        }
    }

    /// A refusal says which write it is about. The client sees the sliders of all before the one numbered `hidden`.
    private func plan(_ writes: [Write], hiding hidden: Int?, _ options: CommitOptions, for client: Client)
        throws(Refusal) -> CommitPlan
    {
        var plan = CommitPlan(of: writes, name: \.name, options: options, by: client)
        for (write, number) in zip(writes, 1...) {
            do throws(Refusal) {
                guard number != hidden, let slider = roster[write.name] else {
                    throw roster.unknown(write.name, to: client)
                }
                try plan.add(write, to: slider)
            } catch {
                throw error.about("request \(number)")
            }
        }
        return plan
    }

    private func recall(
        _ levels: [SceneLevel], only: Way?, _ options: CommitOptions, for client: Client, in turn: inout Turn
    ) throws(Refusal) -> Answer {
        turn.spend(.items(levels.count))
        var plan = CommitPlan(of: levels, name: \.name, options: options, by: client)
        var missing: [String] = []
        for part in levels {
            if let slider = roster[part.name] {
                try plan.add(Write(restoring: part.level, to: slider, only: only), to: slider)
            } else {
                missing.append(part.name)
            }
        }
        return try commit(
            plan, missing: missing, cause: .scene, occasion: .commit(group: history.nextNumber), for: client, in: &turn)
    }

    private func undo(_ records: [History.Record], _ options: CommitOptions, for client: Client, in turn: inout Turn)
        throws(Refusal) -> Answer
    {
        turn.spend(.items(records.count))
        var plan = CommitPlan(of: records, name: \.entry.name, options: options, by: client)
        // Oldest first, which for a group is mostly the name order that a plan is quickest with.
        for record in records.reversed() {
            try plan.add(Write(restoring: record.entry.from, to: record.slider), to: record.slider)
        }
        let answer: Answer = try commit(
            plan, cause: .undo, occasion: .undo(group: history.nextNumber), for: client, in: &turn)
        history.markUndone(records, at: turn.now)
        return answer
    }

    /// Nothing comes between the changes, so they all go into the same commit of the database.
    private func commit(
        _ plan: CommitPlan, missing: [String] = [], cause: ChangeCause, occasion: History.Occasion, for client: Client,
        in turn: inout Turn
    ) throws(Refusal) -> Answer {
        let now: Instant = turn.now
        let transitions: [Transition] = plan.transitions(cause: cause, occasion: occasion, at: now)
        let steps: Span<Transition> = transitions.span
        var changed: [Slider] = steps.indices.compactMap { steps[$0].isNews ? steps[$0].slider : nil }
        let skipped: [(name: String, reason: Row.SkipReason)] =
            (plan.skipped.map { ($0, .held) } + missing.map { ($0, .missing) }).sorted { $0.name < $1.name }
        // The rows are all rendered now, since they tell of this moment.
        try client.account.checkRoom(for: (changed.count + skipped.count) * Self.rowBytes, "the reply")
        try sliders.perform(transitions, in: &turn)
        turn.spend(.items(transitions.count + missing.count))

        changed.sort { $0.name < $1.name }
        client.outbox.appendReply { lines in
            var rest = skipped[...]
            for slider in changed {
                while let (name, reason) = rest.first, name < slider.name {
                    lines.append(Row.skipped(name: name, reason))
                    rest.removeFirst()
                }
                lines.append(changeTo: slider.state)
            }
            for (name, reason) in rest { lines.append(Row.skipped(name: name, reason)) }
        }
        let commit: Int? = steps.indices.compactMap { saves.commitToAwait(for: steps[$0].slider, at: now) }.max()
        return .reply(.changes(changed: changed.count, skipped: skipped.count), after: commit)
    }
}
