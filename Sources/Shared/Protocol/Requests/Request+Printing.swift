import SliderCore

extension Request {
    /// The request as a line, without its newline.
    ///
    /// Throws what the daemon would answer if the line does not read back, so no text can smuggle in a request.
    package func line() throws(Refusal) -> String {
        let phrase: Phrase = phrase
        // It would read back as an option.
        if let faulty = phrase.arguments.first(where: { Words.option($0) != nil }) {
            throw Refusal(.invalid, "\(faulty.cited) is not a name or a value, since it has =")
        }
        let words: [String] = [phrase.command.name] + phrase.arguments + phrase.options
        _ = try Request(words: words)
        return try Words.line(words)
    }

    private var phrase: Phrase {
        switch self {
        case .define(let name, let settings):
            Phrase(.define, [name], options: settings.map { "\($0.key.name)=\($0.value)" })
        case .remove(let name): Phrase(.remove, [name])
        case .get(let name): Phrase(.get, [name])
        case .describe(let name): Phrase(.describe, [name])
        case .list(let patterns): Phrase(.list, patterns.map(\.text))
        case .ticks(let name): Phrase(.ticks, [name])
        case .part(let name, let freesMembers): Phrase(.part, [name]).flag("members", freesMembers)
        case .dump: Phrase(.dump)
        case .write(let write):
            Phrase(write).with("over", write.duration?.spelling).with("if", write.expected).with("since", write.since)
                .with("only", write.only?.name).with("muted", write.muted).flag("wrap", write.wraps)
                .flag("output", write.isOutput).flag("held", write.needsEdit).flag("force", write.force)
        case .fadeEnd(let name): Phrase(.fadeEnd, [name])
        case .dragBegin(let name, let drag):
            Phrase(.dragBegin, [name]).with("track", drag.geometry?.track).with("thumb", drag.geometry?.thumb)
                .with("at", drag.geometry?.start).with("tracking", drag.geometry?.tracking?.rawValue)
                .with("direction", drag.geometry?.direction?.rawValue).with("rtl", drag.geometry?.isRightToLeft)
                .flag("detach", drag.detach).with("timeout", drag.timeout?.spelling).flag("force", drag.force)
        case .dragMove(let name, let coordinate): Phrase(.dragMove, [name, coordinate.description])
        case .dragEnd(let name, let force): Phrase(.dragEnd, [name]).flag("force", force)
        case .dragCancel(let name, let force): Phrase(.dragCancel, [name]).flag("force", force)
        case .holdBegin(let name, let hold):
            Phrase(.holdBegin, [name, hold.isUp ? "up" : "down"]).with("delay", hold.delay.spelling)
                .with("every", hold.every.spelling).with("timeout", hold.timeout?.spelling).flag("force", hold.force)
        case .begin: Phrase(.begin)
        case .commit(let options): Phrase(.commit).with(options)
        case .discard: Phrase(.discard)
        case .sceneSave(let scene, let patterns): Phrase(.sceneSave, [scene] + patterns.map(\.text))
        case .scenePut(let scene, let name, let value, let isMuted, let isExact):
            Phrase(.scenePut, [scene, name, value.description]).flag("muted", isMuted).flag("exact", isExact)
        case .sceneDefine(let scene, let settings):
            Phrase(.sceneDefine, [scene], options: settings.map { "\($0.key.name)=\($0.value)" })
        case .sceneRecall(let scene, let patterns, let only, let options):
            Phrase(.sceneRecall, [scene] + patterns.map(\.text)).with("only", only?.name).with(options)
        case .sceneShow(let scene): Phrase(.sceneShow, [scene])
        case .sceneList: Phrase(.sceneList)
        case .sceneRemove(let scene): Phrase(.sceneRemove, [scene])
        case .history(let patterns, let limit): Phrase(.history, patterns.map(\.text)).with("limit", limit)
        case .undoable: Phrase(.history).flag("undoable", true)
        case .undo(let name, let options): Phrase(.undo, name.map { [$0] } ?? []).with(options)
        case .restrict(let patterns, let access): Phrase(.restrict, patterns.map(\.text)).with("access", access.name)
        case .report(let name, let status, let text): Phrase(.report, [name, status.name]).with("text", text)
        case .reports(let patterns): Phrase(.reports, patterns.map(\.text))
        case .clients: Phrase(.clients)
        case .subscribe(let patterns, let definitions, let scenes, let reports):
            Phrase(.subscribe, patterns.map(\.text)).with("definitions", definitions).with("scenes", scenes)
                .with("reports", reports)
        case .unsubscribe(let patterns): Phrase(.unsubscribe, patterns.map(\.text))
        case .hello(let client, let fault): Phrase(.hello).with("client", client).with("fault", fault)
        case .status: Phrase(.status)
        case .sync: Phrase(.sync)
        case .ping: Phrase(.ping)
        case .help: Phrase(.help)
        case .quit: Phrase(.quit)
        }
    }
}

/// A request's words, as they are put together.
private struct Phrase {
    let command: Command
    let arguments: [String]
    var options: [String]

    init(_ command: Command, _ arguments: [String] = [], options: [String] = []) {
        (self.command, self.arguments, self.options) = (command, arguments, options)
    }

    init(_ write: Write) {
        switch write.action {
        case .set(let adjustment): self.init(.set, [write.name, adjustment.description])
        case .step(let count): self.init(.step, [write.name, String(count)])
        case .mute(let muting): self.init(.mute, [write.name, muting.name])
        }
    }

    func with(_ key: String, _ value: (some CustomStringConvertible)?) -> Phrase {
        value.map { Phrase(command, arguments, options: options + ["\(key)=\($0.description)"]) } ?? self
    }

    func flag(_ key: String, _ isSet: Bool) -> Phrase { with(key, isSet ? true : nil) }

    func with(_ commit: CommitOptions) -> Phrase {
        with("over", commit.duration?.spelling).flag("force", commit.force).flag("skip-held", commit.skipsHeld)
    }
}
