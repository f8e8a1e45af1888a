import SliderCore

/// Where to send someone who has typed another tool's word, or the right word after the wrong command.
enum Signposts {
    private static let table: [(words: [String], usage: String)] = [
        (["up", "raise", "increase", "inc"], "step NAME up"),
        (["down", "lower", "decrease", "dec"], "step NAME down"),
        (["mute"], "mute NAME on"),
        (["unmute"], "mute NAME off"),
        (["toggle"], "mute NAME toggle"),
        (["fade"], "set NAME VALUE --over DURATION"),
        (["ls"], "list"),
        (["show", "info"], "describe NAME"),
        (["create", "add", "new"], "define NAME"),
        (["delete", "del", "rm"], "remove NAME"),
        (["monitor", "follow"], "watch"),
        (["scene", "scenes"], "scene-list"),
        (["save"], "scene-save SCENE"),
        (["recall"], "scene-recall SCENE"),
        (["backup"], "export"),
        (["import", "restore"], "batch FILE"),
        (["version"], "--version"),
    ]

    /// An ending for the message that refuses the word.
    static func hint(for word: String) -> String? {
        table.first { $0.words.contains(word.lowercased()) }.map { "; did you mean: sliderctl \($0.usage)" }
    }
}

extension Arguments {
    /// The failure with a hint, if it refuses a value that another command would take.
    func signposting(_ failure: Failure) -> Failure {
        guard case .request(let command) = subcommand?.action, [.set, .step, .mute].contains(command),
            let word = operands.dropFirst().first, failure.message.split(separator: " ").contains(word.cited[...])
        else { return failure }
        let isDistance: Bool = command == .step && word.contains(where: \.isNumber)
        let hint: String? = isDistance ? "; to move by a distance: sliderctl set NAME 5%+" : Signposts.hint(for: word)
        return Failure(failure.status, failure.message + (hint ?? ""))
    }
}
