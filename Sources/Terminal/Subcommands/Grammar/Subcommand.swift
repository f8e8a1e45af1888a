import SliderCore
import SliderProtocol

/// One of `sliderctl`'s commands. Parsing, help, the man page and the completions all read `Subcommand.all`.
package struct Subcommand: Sendable {
    package enum Action: Hashable, Sendable {
        /// Sends this one request, and prints its answer.
        case request(Command)
        case watch, hold, bind, feed, batch, export, doctor, panel, help
        /// A request that only makes sense on a connection that lasts.
        case batchOnly(Command)
    }

    /// The headings that commands are listed under, in order.
    package enum Group: String, CaseIterable, Sendable {
        case values = "Values"
        case scripting = "Following and scripting"
        case sliders = "Sliders"
        case scenes = "Scenes and history"
        case edits = "Drags and holds"
        case daemon = "The daemon"
        case batchOnly = "Only in a batch"
    }

    /// The kind of word that an argument or a flag takes.
    package enum Kind: Hashable, Sendable {
        case word(WordKind)
        case path, template, lineCount, range, subcommand

        package var placeholder: String {
            switch self {
            case .word(let kind): kind.placeholder
            case .path: "PATH"
            case .template: "TEMPLATE"
            case .lineCount: "N"
            case .range: "A:B|A:M:B"
            case .subcommand: "COMMAND"
            }
        }
    }

    package struct Argument: Sendable {
        package let kind: Kind
        package let presence: Syntax.Argument.Presence

        init(_ kind: Kind, _ presence: Syntax.Argument.Presence = .required) {
            self.kind = kind
            self.presence = presence
        }

        package var usage: String { presence.usage(of: kind.placeholder) }
    }

    /// Typed as `--name value`, `--name=value` or, unless it is global, `name=value`.
    package struct Flag: Sendable {
        package let name: String
        /// Nil for a flag that stands alone, such as `--force`.
        package let kind: Kind?
        package let summary: String

        init(_ name: String, _ kind: Kind?, _ summary: String) {
            self.name = name
            self.kind = kind
            self.summary = summary
        }

        package var usage: String { kind.map { "--\(name) \($0.placeholder)" } ?? "--\(name)" }
        package var meaning: String {
            if case .word(let word) = kind { summary + word.unlistedKeywords } else { summary }
        }
    }

    package struct Example: Sendable {
        package let purpose: String
        /// A whole line for a shell.
        package let line: String

        init(_ purpose: String, _ line: String) {
            self.purpose = purpose
            self.line = line
        }
    }

    package let name: String
    package let aliases: [String]
    package let action: Action
    package let group: Group
    /// One line, without a full stop.
    package let summary: String
    /// Paragraphs, not wrapped.
    package let details: [String]
    package let arguments: [Argument]
    package let flags: [Flag]
    package let examples: [Example]

    /// Whether the words after `--` are a program to run and its arguments.
    package var takesProgram: Bool { action == .bind }

    /// What follows `sliderctl`, as in `set NAME VALUE [FLAG...]`.
    package var usage: String {
        let tail: [String] = (flags.isEmpty ? [] : ["[FLAG...]"]) + (takesProgram ? ["[-- COMMAND...]"] : [])
        return ([name] + arguments.map(\.usage) + tail).joined(separator: " ")
    }
}

extension Subcommand {
    init(
        _ name: String, _ action: Action, aliases: [Command] = [], in group: Group, _ summary: String,
        details: [String] = [], arguments: [Argument], flags: [Flag] = [], examples: [Example]
    ) {
        self.init(
            name: name, aliases: aliases.map(\.rawValue), action: action, group: group, summary: summary,
            details: details, arguments: arguments, flags: flags, examples: examples)
    }

    /// One of the protocol's commands, with its keys as flags.
    init(_ command: Command, in group: Group, details: [String] = [], flags: [Flag] = [], examples: [Example]) {
        self.init(
            command.rawValue, .request(command), in: group, command.syntax.summary, details: details,
            arguments: Self.arguments(of: command), flags: Self.flags(of: command) + flags, examples: examples)
    }

    static func arguments(of command: Command) -> [Argument] {
        command.syntax.arguments.map { Argument(.word($0.kind), $0.presence) }
    }

    /// A connection's `fault` is left out, since it would be gone before anyone saw it.
    static func flags(of command: Command) -> [Flag] {
        command.syntax.options.filter { $0.key != "fault" }.map {
            Flag($0.key, $0.kind == .flag ? nil : .word($0.kind), $0.summary)
        }
    }

    static func named(_ word: String) throws(Failure) -> Subcommand {
        let name: String = word.lowercased()
        if let found = all.first(where: { $0.name == name || $0.aliases.contains(name) }) { return found }
        let hint: String = Signposts.hint(for: word) ?? NearMiss.hint(for: word, among: all.map(\.name))
        throw .usage("no command \(word.cited)\(hint.isEmpty ? "; sliderctl --help lists them" : hint)")
    }
}

extension WordKind {
    /// The keywords that the placeholder has no room for, to end a summary with.
    package var unlistedKeywords: String {
        keywords.isEmpty || placeholder.contains("|") ? "" : " [\(keywords.joined(separator: ", "))]"
    }
}
