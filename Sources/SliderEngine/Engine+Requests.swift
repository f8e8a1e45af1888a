import SliderCore
import SliderProtocol

extension Engine {
    /// Runs one request, and answers it or starts the listing that will. A refusal has changed nothing.
    mutating func run(_ request: Request, for client: Client) throws(Refusal) {
        switch request {
        case .set(let name, let adjustment, let duration, let expected, let force):
            let slider: Slider = try claim(name, for: client, force: force)
            try set(slider, adjustment, over: duration, expecting: expected, by: client)
            answerOnceSaved(client, about: slider, isClamped: slider.track.clamps(adjustment))
        case .step(let name, let count, let force):
            let slider: Slider = try claim(name, for: client, force: force)
            if case .percent = slider.track.increment { workLeft -= min(abs(count), 1000) * limits.workOfItem }
            write(slider.level(afterIncrements: count), to: slider, cause: .step, by: client)
            answerOnceSaved(client, about: slider)
        case .mute(let name, let muting, let force):
            let slider: Slider = try claim(name, for: client, force: force)
            let isMuted: Bool = muting == .toggle ? !slider.level.isMuted : muting == .on
            write(slider.level.muted(isMuted, on: slider.track), to: slider, cause: .mute, by: client)
            answerOnceSaved(client, about: slider)

        case .dragBegin(let name, let options):
            let slider: Slider = try claim(name, for: client, force: options.force)
            try beginDrag(of: slider, options, by: client)
            answer(client, .state(slider.state))
        case .dragMove(let name, let coordinate):
            let slider: Slider = try claim(name, for: client, force: false)
            try moveDrag(of: slider, to: coordinate, by: client)
            answer(client, .state(slider.state))
        case .holdBegin(let name, let options):
            let slider: Slider = try claim(name, for: client, force: options.force)
            try beginHold(of: slider, options, by: client)
            answer(client, .state(slider.state))
        case .dragEnd(let name, let force):
            let slider: Slider = try claim(name, for: client, force: force)
            endEdit(of: slider, reason: .end)
            answerOnceSaved(client, about: slider)
        case .dragCancel(let name, let force):
            let slider: Slider = try claim(name, for: client, force: force)
            cancelEdit(of: slider, by: client)
            answerOnceSaved(client, about: slider)

        case .define(let name, let settings):
            let slider: Slider = try define(name, settings, by: client)
            answer(client, .state(slider.state), after: ledger.commitToAwait(for: slider, at: now))
        case .remove(let name):
            let slider: Slider = try remove(name, by: client)
            answer(client, .done, after: ledger.commitToAwait(for: slider, at: now))

        case .get(let name): answer(client, .state(try roster.slider(named: name).state))
        case .describe(let name): answer(client, .description(try roster.slider(named: name).description))
        case .list(let patterns): try list(patterns, for: client)
        case .ticks(let name): try listTicks(of: roster.slider(named: name), for: client)

        case .subscribe(let patterns, let definitions): try subscribe(client, to: patterns, definitions: definitions)
        case .unsubscribe(let patterns):
            unsubscribe(client, from: patterns)
            answer(client, .done)

        case .hello(let name):
            client.name = name ?? client.name
            answer(client, .hello)
        case .status: answer(client, .status(status))
        case .sync: answer(client, .done, after: ledger.hurry(at: now))
        case .ping: answer(client, .done)
        case .help:
            for command in Command.allCases { client.outbox.bytes.append(Row.help(command)) }
            answer(client, .done)
        case .quit:
            endInput(of: client)
            unsubscribe(client, from: [])
            answer(client, .done)
        }
    }

    func answer(_ client: Client, _ reply: Reply) { client.outbox.bytes.append(reply) }

    private mutating func answer(_ client: Client, _ reply: Reply, after commit: Int?) {
        guard let commit, !client.isDeaf else { return answer(client, reply) }
        if !client.outbox.isHolding { awaitingCommit.append(client) }
        client.outbox.append(reply, heldFor: commit)
    }

    /// Writes inside an edit are not saved, and so do not wait.
    private mutating func answerOnceSaved(_ client: Client, about slider: Slider, isClamped: Bool = false) {
        let commit: Int? = slider.isEditing ? nil : ledger.commitToAwait(for: slider, at: now)
        answer(client, .state(slider.state, isClamped: isClamped), after: commit)
    }

    /// The slider, if `client` may change it. Anyone else's edit is left until the request's other checks have passed.
    private mutating func claim(_ name: String, for client: Client, force: Bool) throws(Refusal) -> Slider {
        let slider: Slider = try roster.slider(named: name)
        guard case .editing(let edit) = slider.activity, !force, !edit.isHeld(by: client) else { return slider }
        let holder: String = edit.clientName?.cited ?? "a client without a name"
        throw Refusal(.busy, "\(name.cited) is being edited by \(holder); wait, or take it with force=true")
    }
}
