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

    package init(parsing word: String) throws(Refusal) { self = try word.withWord(Self.entry).command }

    static func entry(for word: Word) throws(Refusal) -> Entry {
        if let entry = table.first(where: { word.spells($0.word) }) { return entry }
        let hint: String = NearMiss.hint(for: word.text, among: allCases.map(\.rawValue))
        throw Refusal(.unknownCommand, "no command \(word.text.cited)\(hint.isEmpty ? "; try help" : hint)")
    }

    /// The command and all that may follow it, as in `get NAME`.
    package var usage: String {
        ([rawValue] + syntax.arguments.map(\.usage) + syntax.options.map(\.usage)).joined(separator: " ")
    }

    /// What parsing needs of a command's syntax, worked out once.
    struct Entry {
        let word: String
        let command: Command
        let arity: ClosedRange<Int>
        let keys: [String]
    }

    private static let table: [Entry] = allCases.map { command in
        let syntax: Syntax = command.syntax
        return Entry(word: command.rawValue, command: command, arity: syntax.arity, keys: syntax.options.map(\.key))
    }
}
