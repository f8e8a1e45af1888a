import SliderCore

extension Request {
    /// The request as a line, without its newline.
    ///
    /// Throws what the daemon would answer if the line does not read back, so no text can smuggle in a request.
    package func line() throws(Refusal) -> String {
        let words: [String] = words
        // A name with `=` in it reads back as an option, and the next word as the name.
        if try Request(words: words).words.prefix(2) != words.prefix(2) { _ = try Spelling.name(words[1]) }
        return try Words.line(words)
    }

    private var words: [String] {
        switch self {
        case .define(let name, let settings):
            Self.words(.define, [name]) + settings.map { "\($0.key.rawValue)=\($0.value)" }
        case .remove(let name): Self.words(.remove, [name])
        case .get(let name): Self.words(.get, [name])
        case .describe(let name): Self.words(.describe, [name])
        case .list(let patterns): Self.words(.list, patterns.map(\.text))
        case .ticks(let name): Self.words(.ticks, [name])
        case .set(let name, let adjustment, let over, let expected, let force):
            Self.words(
                .set, [name, adjustment.description], ["over": over?.spelling, "if": expected?.description],
                force: force)
        case .step(let name, let count, let force): Self.words(.step, [name, String(count)], force: force)
        case .mute(let name, let muting, let force): Self.words(.mute, [name, muting.rawValue], force: force)
        case .dragBegin(let name, let drag):
            Self.words(
                .dragBegin, [name],
                [
                    "track": drag.geometry?.track.description, "thumb": drag.geometry?.thumb.description,
                    "at": drag.geometry?.start?.description, "tracking": drag.geometry?.tracking?.rawValue,
                    "direction": drag.geometry?.direction?.rawValue, "rtl": drag.geometry?.isRightToLeft.description,
                    "detach": drag.detach ? "true" : nil, "timeout": drag.timeout?.spelling,
                ], force: drag.force)
        case .dragMove(let name, let coordinate): Self.words(.dragMove, [name, coordinate.description])
        case .dragEnd(let name, let force): Self.words(.dragEnd, [name], force: force)
        case .dragCancel(let name, let force): Self.words(.dragCancel, [name], force: force)
        case .holdBegin(let name, let hold):
            Self.words(
                .holdBegin, [name, hold.isUp ? "up" : "down"],
                ["delay": hold.delay.spelling, "every": hold.every.spelling, "timeout": hold.timeout?.spelling],
                force: hold.force)
        case .subscribe(let patterns, let definitions):
            Self.words(.subscribe, patterns.map(\.text), ["definitions": definitions?.description])
        case .unsubscribe(let patterns): Self.words(.unsubscribe, patterns.map(\.text))
        case .hello(let client): Self.words(.hello, [], ["client": client])
        case .status: Self.words(.status)
        case .sync: Self.words(.sync)
        case .ping: Self.words(.ping)
        case .help: Self.words(.help)
        case .quit: Self.words(.quit)
        }
    }

    private static func words(
        _ command: Command, _ arguments: [String] = [], _ options: KeyValuePairs<String, String?> = [:],
        force: Bool = false
    ) -> [String] {
        let given: [String] = options.compactMap { key, value in value.map { "\(key)=\($0)" } }
        return [command.rawValue] + arguments + given + (force ? ["force=true"] : [])
    }
}
