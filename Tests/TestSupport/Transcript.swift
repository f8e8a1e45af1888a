import SliderCore
import SliderProtocol

/// Something that a transcript can be played against: the engine by itself, or the real daemon.
package protocol Stage {
    func send(_ line: String, from client: String) throws
    func nextLine(for client: String) throws -> String
    /// Does what a line such as `a! close` or `! kill` says. The client is empty in the second kind.
    func act(_ action: String, client: String) throws
    /// Throws if any client has a line left to read.
    func checkAllIsRead() throws
}

extension Stage {
    /// Plays a transcript, and throws at the first line that differs.
    ///
    ///     a> set volume 5      client `a` sends this line
    ///     a< OK volume 5 k=v   its next line has these words and keys; `k=` means absent, and others are ignored
    ///     a< ERR busy panel    the code is this, and the message contains the rest
    ///     a! close             an action of the stage's own
    package func play(_ transcript: String, exactly isExact: Bool = false) throws {
        for (index, line) in transcript.split(separator: "\n", omittingEmptySubsequences: false).enumerated() {
            guard !line.isEmpty, !line.hasPrefix("#") else { continue }
            let head: Substring = line.prefix { $0 != " " }
            let (client, text): (String, String) = (String(head.dropLast()), String(line.dropFirst(head.count + 1)))
            do {
                switch head.last {
                case ">": try send(text, from: client)
                case "!": try act(text, client: client)
                case "<":
                    let got: String = try nextLine(for: client)
                    guard isExact ? got == text : try Self.line(got, matches: text) else {
                        throw TestFailure("got `\(got)`")
                    }
                default: throw TestFailure("not a line of a transcript")
                }
            } catch {
                throw TestFailure("line \(index + 1), `\(line)`: \(error)")
            }
        }
        try checkAllIsRead()
    }

    private static func line(_ got: String, matches wanted: String) throws -> Bool {
        if wanted.hasPrefix("ERR ") {
            let parts: [Substring] = wanted.split(separator: " ", maxSplits: 2)
            return got.hasPrefix("ERR \(parts[1]) ") && parts.dropFirst(2).allSatisfy { got.contains($0) }
        }
        guard !got.hasPrefix("ERR ") else { return false }
        let gotWords: [String] = try Words.split(ArraySlice(got.utf8))
        let wantedWords: [String] = try Words.split(ArraySlice(wanted.utf8))
        let keys: [String: String] = Dictionary(gotWords.compactMap(Words.option)) { first, _ in first }
        return gotWords.filter { Words.option($0) == nil } == wantedWords.filter { Words.option($0) == nil }
            && wantedWords.compactMap(Words.option).allSatisfy { keys[$0.key, default: ""] == $0.value }
    }
}
