import SliderCore
import SliderProtocol

/// Which part does each request.
extension Engine {
    /// A refusal has changed nothing.
    @inline(__always)
    func run(_ request: Request, for client: Client, in turn: inout Turn) throws(Refusal) -> Answer {
        if client.isInTransaction { return try runInTransaction(request, for: client, in: &turn) }
        if case .write(let write) = request { return try run(write, for: client, in: &turn) }
        return try runOther(request, for: client, in: &turn)
    }

    /// Most requests are writes, so theirs is a short way.
    private func run(_ write: Write, for client: Client, in turn: inout Turn) throws(Refusal) -> Answer {
        let slider: Slider = try roster.slider(named: write.name, for: client)
        if write.hasWord { return try run(slider.resolved(write), for: client, in: &turn) }
        if turn.isTooShort(toMove: slider) { return later(.write(write), for: client) }
        turn.spend(on: write, to: slider)
        guard let goal = try slider.goal(of: write, by: client) else { return answer(about: slider, at: turn.now) }
        try sliders.perform(slider.plan(goal, of: write, by: client, at: turn.now), in: &turn)
        return answer(about: slider, isClamped: goal.isClamped, at: turn.now)
    }

    @inline(never)
    private func later(_ request: Request, for client: Client) -> Answer {
        inWholeTurn { [self] turn throws(Refusal) in try runOther(request, for: client, in: &turn) }
    }

    /// Writes inside an edit are not saved, and so do not wait.
    @inline(__always)
    private func answer(about slider: Slider, isClamped: Bool = false, at now: Instant) -> Answer {
        let commit: Int? = slider.isEditing ? nil : saves.commitToAwait(for: slider, at: now)
        return .state(of: slider, isClamped: isClamped, after: commit)
    }

    @inline(never)
    private func runOther(_ request: Request, for client: Client, in turn: inout Turn) throws(Refusal) -> Answer {
        let now: Instant = turn.now

        func slider(_ name: String) throws(Refusal) -> Slider { try roster.slider(named: name, for: client) }

        func change(_ name: String, by plan: (Slider) throws(Refusal) -> [Transition]) throws(Refusal) -> Answer {
            let slider: Slider = try slider(name)
            if turn.isTooShort(toMove: slider) { return later(request, for: client) }
            try sliders.perform(plan(slider), in: &turn)
            if request.beginsEdit { client.mayRestrict = false }
            return answer(about: slider, at: now)
        }

        switch request {
        case .write(let write): return try run(write, for: client, in: &turn)
        case .fadeEnd(let name): return try change(name) { $0.planFadeEnd(by: client) }
        case .dragBegin(let name, let options):
            return try change(name) { slider throws(Refusal) in try slider.planDrag(options, by: client, at: now) }
        case .dragMove(let name, let coordinate):
            let slider: Slider = try slider(name)
            if turn.isTooShort(toMove: slider) { return later(request, for: client) }
            sliders.apply(try slider.planDragMove(to: coordinate, by: client, at: now), in: &turn)
            return answer(about: slider, at: now)
        case .holdBegin(let name, let options):
            return try change(name) { slider throws(Refusal) in try slider.planHold(options, by: client, at: now) }
        case .dragEnd(let name, let force):
            return try change(name) { slider throws(Refusal) in try slider.planEnd(.end, by: client, force: force) }
        case .dragCancel(let name, let force):
            return try change(name) { slider throws(Refusal) in try slider.planEnd(.cancel, by: client, force: force) }

        case .define(let name, let settings):
            guard subscriptions.prepare(for: name, in: &turn) else { return later(request, for: client) }
            defer { subscriptions.endPreparing(for: name) }
            try sliders.perform(roster.planDefine(name, settings, by: client, limit: limits.sliders), in: &turn)
            return try .state(of: slider(name), after: saves.commitToAwait(for: slider(name), at: now))
        case .remove(let name):
            let slider: Slider = try slider(name)
            sliders.apply(try roster.planRemoval(of: slider, by: client), in: &turn)
            return .reply(.done, after: saves.commitToAwait(for: slider, at: now))
        case .part(let name, let freesMembers):
            let slider: Slider = try slider(name)
            let plan: [Transition] = try roster.planPart(of: slider, freesMembers: freesMembers, by: client)
            try sliders.perform(plan, in: &turn)
            let commits: [Int] = ([slider] + plan.map(\.slider)).compactMap { saves.commitToAwait(for: $0, at: now) }
            return .reply(.done, after: commits.max())
        case .dump: return .later(try dump(for: client))
        case .get(let name): return .state(of: try slider(name))
        case .describe(let name): return .reply(.description(try slider(name).description(for: client)))
        case .list(let patterns): return .later(.list(try matching(patterns, for: client), in: roster, for: client))
        case .ticks(let name): return .later(try .ticks(of: slider(name).description(for: client), for: client))

        case .begin:
            (client.transaction, client.mayRestrict) = (Transaction(), false)
            return .reply(.done)
        case .commit, .discard: throw Refusal(.invalid, "no transaction is under way; begin starts one")
        case .sceneRecall(let name, let patterns, let only, let options):
            let patterns: PatternSet? = patterns.isEmpty ? nil : try matching(patterns, for: client)
            return recall(
                try scenes.scene(named: name, for: client, in: &turn), patterns, only: only, options, for: client)
        case .undo(let name, let options): return undo(name, options, for: client)
        case .undoable: return .later(undoable(for: client))
        case .history(let patterns, let limit):
            return .later(history.listing(try matching(patterns, for: client), limit: limit, for: client))

        case .sceneSave(let name, let patterns):
            let walk = Walk(try matching(patterns, for: client), through: roster)
            let saving: Continuation = scenes.saving(name, from: walk, among: roster.count)
            try client.account.checkRoom(for: saving.footprint, "the scene")
            return .later(saving)
        case .scenePut(let name, let member, let value, let isMuted, let isExact):
            let level: Number =
                if isExact { try .init(parsing: value.description) } else { try slider(member).stop(forScene: value) }
            let part = SceneLevel(name: member, level: KeptLevel(value: level, isMuted: isMuted))
            return try scenes.put(part, inSceneNamed: name, in: &turn)
        case .sceneDefine(let name, let settings):
            return try scenes.define(scenes.scene(named: name, for: client, in: &turn), settings, in: &turn)
        case .sceneRemove(let name):
            return scenes.remove(try scenes.scene(named: name, for: client, in: &turn), in: &turn)
        case .sceneShow(let name): return .later(try scenes.levels(ofSceneNamed: name, for: client, in: &turn))
        case .sceneList: return .later(scenes.listing(for: client) { client.append(.scene($0)) })

        case .report(let name, let status, let text):
            try reports.put(status, text: text, on: slider(name), by: client, in: &turn)
            return .reply(.done)
        case .reports(let patterns):
            let walk = Walk(try matching(patterns, for: client), through: roster, for: client)
            return .later(reports.listing(from: walk) { client.append(.report($0.report, time: $0.time)) })
        case .clients: return .later(clients.listing(for: client))

        case .subscribe(let patterns, let definitions, let wantsScenes, let wantsReports):
            guard !client.isDeaf else { return .reply(.done) }
            // Its own earlier writes are no news to it.
            publisher.flush(in: &turn)
            let values: Continuation = try subscriptions.add(
                patterns, definitions: definitions, scenes: wantsScenes, reports: wantsReports, for: client)
            client.mayRestrict = false
            return .later(snapshot(values, of: patterns, for: client))
        case .unsubscribe(let patterns):
            guard let subscription = client.subscription else { return .reply(.done) }
            defer { if !subscription.isActive { publisher.forget(subscription) } }
            return .later(subscriptions.remove(patterns, from: subscription))
        case .restrict(let patterns, let access):
            try client.restrict(to: patterns.isEmpty ? nil : matching(patterns, for: client), access: access)
            return .reply(.done)
        case .hello(let name, let fault):
            if let fault { client.fault = fault.isEmpty ? nil : fault }
            if let name { client.author = Author(name: name, user: client.author.user, program: client.author.program) }
            return .reply(.hello)
        case .status: return .reply(.status(status))
        case .sync: return .reply(.done, after: saves.hurry(at: now))
        case .ping: return .reply(.done)
        case .help:
            turn.spend(.items(Command.allCases.count))
            for command in Command.allCases { client.append(.help(command)) }
            return .reply(.done)
        case .quit:
            client.endInput()
            return leave(client, in: &turn) ?? inWholeTurn { [self] turn in leave(client, in: &turn) }
        }
    }

    /// The values come first, then the reports, and then the scenes.
    private func snapshot(_ values: Continuation, of patterns: [NamePattern], for client: Client) -> Continuation {
        var snapshot: Continuation = values
        if client.subscription?.wantsReports == true {
            let walk = Walk(PatternSet(orEverything: patterns), through: roster, for: client)
            let rest: Continuation = reports.listing(from: walk) { record in
                client.outbox.appendReply { $0.append(record.event) }
            }
            snapshot = snapshot.followed(by: rest)
        }
        guard client.subscription?.wantsScenes == true else { return snapshot }
        let rest: Continuation = scenes.listing(for: client) { scene in
            client.outbox.appendReply { $0.append(SceneEvent.saved(scene)) }
            client.subscription?.learn(.saved(scene))
        }
        return snapshot.followed(by: rest)
    }

    /// A client hears of the end of its own edits before it goes. Nil while there are more.
    private func leave(_ client: Client, in turn: inout Turn) -> Answer? {
        sliders.endAbandonedEdits(of: client, in: &turn)
        guard client.abandonedSlider == nil else { return nil }
        endSubscription(of: client)
        return .reply(.done)
    }

    private func matching(_ patterns: [NamePattern], for client: Client) throws(Refusal) -> PatternSet {
        guard patterns.count <= limits.patterns else {
            throw Refusal(.limit, "a request can have \(limits.patterns) patterns at most; use * to cover more names")
        }
        let all = PatternSet(orEverything: patterns)
        try client.account.checkRoom(for: all.footprint, "the list of patterns")
        return all
    }
}

extension Turn {
    /// A master of many waits for a whole turn, as a commit does.
    @inline(__always)
    func isTooShort(toMove slider: Slider) -> Bool { slider.countBelow > 16 && !isWhole }

    /// A step by percentages works out each tick on its way.
    @inline(__always)
    mutating func spend(on write: Write, to slider: Slider) {
        if case .step(let count) = write.action, case .percent = slider.track.increment {
            spend(.items(min(abs(count), 1000)))
        }
    }
}
