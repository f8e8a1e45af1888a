import SliderLink

/// The text of `--help`.
enum Help {
    private static let width: Int = 80

    static var overview: String {
        let column: Int = Subcommand.all.map(\.name.count).max() ?? 0
        let groups: [String] = Subcommand.Group.allCases.map { group in
            let members: [Subcommand] = Subcommand.all.filter { $0.group == group }
            return section(group.rawValue, members.map { ($0.name, $0.summary) }, column: column)
        }
        return page(
            ["\(Subcommand.purpose).", "Usage: sliderctl [FLAG...] COMMAND [ARGUMENT...]"] + groups + [
                section("Flags, before or after the command", Subcommand.globalFlags.map { ($0.usage, $0.summary) }),
                section("Common uses", Subcommand.commonUses),
                section("Exit status", ExitStatus.allCases.map { (String($0.rawValue), $0.summary) }),
            ])
    }

    static func page(for subcommand: Subcommand) -> String {
        var parts: [String] = ["\(subcommand.summary).", "Usage: sliderctl \(subcommand.usage)"]
        parts += (subcommand.details + subcommand.aliases.map { "It is also called \($0)." }).map { wrapped($0) }
        if !subcommand.flags.isEmpty {
            parts.append(section("Flags, also written KEY=VALUE", subcommand.flags.map { ($0.usage, $0.meaning) }))
        }
        if subcommand.flags.contains(where: { $0.kind == .template }) {
            parts.append(section("Template fields", TemplateField.allCases.map { ("{\($0.rawValue)}", $0.summary) }))
            parts.append(wrapped(TemplateField.notation))
        }
        return page(parts + [section("Examples", subcommand.examples)])
    }

    private static func page(_ parts: [String]) -> String { parts.joined(separator: "\n\n") + "\n" }

    private static func section(_ title: String, _ examples: [Subcommand.Example]) -> String {
        (["\(title):"] + examples.map { "  # \($0.purpose)\n  \($0.line)" }).joined(separator: "\n")
    }

    private static func section(_ title: String, _ rows: [(term: String, text: String)], column: Int? = nil) -> String {
        let column: Int = column ?? rows.map(\.term.count).filter { $0 <= width / 3 }.max() ?? 0
        let indent = String(repeating: " ", count: column + 4)
        let lines: [String] = rows.map { term, text in
            let gap: String = term.count > column ? "\n" + indent : String(indent.dropFirst(term.count + 2))
            return "  " + term + gap + wrapped(text, indent: indent)
        }
        return (["\(title):"] + lines).joined(separator: "\n")
    }

    /// The first line is taken to stand at the indent already.
    private static func wrapped(_ text: String, indent: String = "") -> String {
        var lines: [String] = []
        for word in text.split(separator: " ") {
            if let last = lines.last, indent.count + last.count + 1 + word.count <= width {
                lines[lines.count - 1] += " " + word
            } else {
                lines.append(String(word))
            }
        }
        return lines.joined(separator: "\n" + indent)
    }
}
