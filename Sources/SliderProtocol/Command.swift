import SliderCore

/// The protocol's commands. Parsing, help, man pages and completions all read `Command.syntax`.
package enum Command: String, CaseIterable, Sendable {
    // Those that come most often are first, since a word is looked up in this order.
    case set, step, get
    case dragMove = "drag-move"
    case mute, define, remove, describe, list, ticks
    case dragBegin = "drag-begin"
    case dragEnd = "drag-end"
    case dragCancel = "drag-cancel"
    case holdBegin = "hold-begin"
    case holdEnd = "hold-end"
    case subscribe, unsubscribe, hello, status, sync, ping, help, quit

    package init(parsing word: String) throws(Refusal) {
        guard let command = Command(rawValue: word) ?? Command(rawValue: word.lowercased()) else {
            let hint: String = NearMiss.hint(for: word, among: Self.allCases.map(\.rawValue))
            throw Refusal(.unknownCommand, "no command \(word.cited)\(hint.isEmpty ? "; try help" : hint)")
        }
        self = command
    }

    /// The command and all that may follow it, as in `get NAME`.
    package var usage: String {
        ([rawValue] + syntax.arguments.map(\.usage) + syntax.options.map(\.usage)).joined(separator: " ")
    }

    package var syntax: Syntax { Self.table[self] ?? Syntax("") }
}
