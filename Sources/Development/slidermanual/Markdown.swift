/// A page of the docs, as far as they use Markdown: enough to set it as a man page.
struct Markdown {
    enum Block {
        case heading(level: Int, String)
        case paragraph(String)
        case bullet(String)
        case code([String])
        /// The first row names the columns.
        case table([[String]])
    }

    private var blocks: [Block] = []

    init(_ text: String) {
        var lines: ArraySlice<Substring> = text.split(separator: "\n", omittingEmptySubsequences: false)[...]
        while let line = lines.popFirst() {
            if !line.isEmpty { blocks.append(Self.block(startingWith: line, rest: &lines)) }
        }
    }

    /// What stands between the page's title and its first section, without pictures.
    var introduction: [Block] { blocks.dropFirst().prefix { !$0.startsSection }.filter { !$0.isPicture } }

    /// The whole page, with its title as one more section's.
    var chapter: [Block] { Array(blocks.prefix(1)) + introduction + sections }

    /// Everything after the introduction.
    var sections: [Block] { Array(blocks.dropFirst().drop { !$0.startsSection }) }

    /// What stands under a second-level heading.
    func section(_ title: String) throws(Failure) -> [Block] {
        let start: Int? = blocks.firstIndex { if case .heading(2, title) = $0 { true } else { false } }
        guard let start else { throw Failure("the docs have no section \"\(title)\"") }
        return Array(blocks[(start + 1)...].prefix { !$0.startsSection })
    }

    private static func block(startingWith line: Substring, rest: inout ArraySlice<Substring>) -> Block {
        func take(while belongs: (Substring) -> Bool) -> [Substring] {
            let taken: ArraySlice<Substring> = rest.prefix(while: belongs)
            rest.removeFirst(taken.count)
            return Array(taken)
        }

        if line.hasPrefix("```") {
            defer { rest = rest.dropFirst() }
            return .code(take { !$0.hasPrefix("```") }.map(String.init))
        }
        if line.hasPrefix("#") {
            let level: Int = line.prefix { $0 == "#" }.count
            return .heading(level: level, line.dropFirst(level).trimmed)
        }
        if line.hasPrefix("|") {
            return .table(([line] + take { $0.hasPrefix("|") }.dropFirst()).map(cells))
        }
        let wrapped: [Substring] = take { !$0.isEmpty && !$0.hasPrefix("- ") && !$0.hasPrefix("```") }
        let text: String = ([line] + wrapped).map(\.trimmed).joined(separator: " ")
        return line.hasPrefix("- ") ? .bullet(String(text.dropFirst(2))) : .paragraph(text)
    }

    private static func cells(of row: Substring) -> [String] {
        var cells: [Substring] = [""]
        for character in row.dropFirst() {
            if character == "|", cells[cells.count - 1].last != "\\" {
                cells.append("")
            } else {
                if character == "|" { cells[cells.count - 1].removeLast() }
                cells[cells.count - 1].append(character)
            }
        }
        return cells.dropLast().map(\.trimmed)
    }
}

extension Markdown.Block {
    fileprivate var isPicture: Bool {
        if case .paragraph(let text) = self { text.hasPrefix("![") } else { false }
    }

    fileprivate var startsSection: Bool {
        if case .heading(level: 2, _) = self { true } else { false }
    }
}

extension Substring {
    fileprivate var trimmed: String { String(drop { $0 == " " }.reversed().drop { $0 == " " }.reversed()) }
}
