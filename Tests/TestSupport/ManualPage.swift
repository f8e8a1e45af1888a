import Foundation

/// A page in `docs`, whose examples a test runs as they stand.
package struct ManualPage {
    /// The names of all the pages.
    package static var names: [String] {
        get throws {
            try FileManager.default.contentsOfDirectory(atPath: "\(Scratch.project)/docs")
                .filter { $0.hasSuffix(".md") }.map { String($0.dropLast(".md".count)) }.sorted()
        }
    }

    package let text: String

    package init(_ name: String) throws {
        text = try String(contentsOfFile: "\(Scratch.project)/docs/\(name).md", encoding: .utf8)
    }

    /// The code blocks that are marked as this language.
    package func blocks(of language: String) -> [String] {
        text.components(separatedBy: "```\(language)\n").dropFirst().map { $0.components(separatedBy: "```")[0] }
    }

    /// One of the code blocks in the section whose heading starts with `heading`. The page's title heads the first.
    package func block(_ index: Int = 0, under heading: String) throws -> String {
        let sections: [Substring] = text.dropFirst("# ".count).split(separator: "\n## ")
        let blocks: [Substring] =
            sections.first { $0.hasPrefix(heading) }?.matches(of: /`{3}\w*\n(.*?)`{3}/.dotMatchesNewlines()).map(\.1)
            ?? []
        guard blocks.indices.contains(index) else { throw TestFailure("no block \(index) under \(heading)") }
        return String(blocks[index])
    }
}
