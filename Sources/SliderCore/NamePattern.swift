/// A name in which `*` stands for any run of characters.
package struct NamePattern: Hashable, Sendable {
    package static let everything: NamePattern = NamePattern(checked: "*")

    package let text: String
    /// The literal runs around the stars: one for a plain name, else at least two.
    private let runs: [[UInt8]]

    package init(parsing word: String) throws(Refusal) {
        guard word.withWord({ Spelling.isName($0, allowingStars: true) }) else {
            throw Spelling.notAName(word, kind: "pattern")
        }
        self.init(checked: word)
    }

    private init(checked text: String) {
        self.text = text
        let all: [[UInt8]] = text.utf8.split(separator: UInt8(ascii: "*"), omittingEmptySubsequences: false).map(
            Array.init)
        runs = all.indices.filter { $0 == 0 || $0 == all.count - 1 || !all[$0].isEmpty }.map { all[$0] }
    }

    package var isPlainName: Bool { runs.count == 1 }

    /// What every match starts with.
    package var prefix: String { String(decoding: runs[0], as: UTF8.self) }

    /// Takes each inner run at its first place, which is never wrong, so nothing is tried twice.
    package func matches(_ name: String) -> Bool {
        if isPlainName { return name == text }
        return name.withWord { bytes in
            let (head, tail): ([UInt8], [UInt8]) = (runs[0], runs[runs.count - 1])
            let end: Int = bytes.count - tail.count
            guard end >= head.count, bytes.starts(with: head), bytes[end...].starts(with: tail) else { return false }
            var start: Int = head.count
            for run in runs[1..<runs.count - 1] {
                while start < end, !bytes[start..<end].starts(with: run) { start += 1 }
                if start == end { return false }
                start += run.count
            }
            return true
        }
    }
}
