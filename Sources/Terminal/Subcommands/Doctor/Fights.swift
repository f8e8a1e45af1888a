import SliderCore
import SliderProtocol

/// Finds in the history the sliders whose writers keep taking back each other's changes.
enum Fights {
    /// How far back it looks, in milliseconds.
    static let window: Int64 = 60_000
    /// Fewer may be two people who disagree for a moment.
    private static let fewestReversals: Int = 4

    /// The entries are oldest first.
    static func find(in entries: [Fields], at now: Int64) -> [Diagnosis] {
        let recent: [Fields] = entries.filter { now - ($0.time("at") ?? 0) <= window && $0["cause"] != "undo" }
        return Dictionary(grouping: recent) { $0.word(0) }.sorted { $0.key < $1.key }.compactMap { name, entries in
            let reversals: [(Fields, Fields)] = zip(entries, entries.dropFirst()).filter {
                $0.writer != $1.writer && $0.rises != $1.rises
            }
            guard reversals.count >= fewestReversals else { return nil }
            let writers: [String] = Set(reversals.flatMap { [$0.writer, $1.writer] }).sorted()
            return Diagnosis(
                .problem, "fight",
                "\(name): \(writers.joined(separator: " and ")) reversed each other \(reversals.count) times in the last minute",
                advice: "stop one, or have it skip the other's changes with --except; see: sliderctl history \(name)",
                sliders: [name])
        }
    }
}

extension Fields {
    /// What to call the client of an `ENTRY` or a `CLIENT` row.
    var writer: String {
        switch (self["by"] ?? self["name"], self["program"]) {
        case (let name?, let program?) where name != program: "\(name) (\(program))"
        case (let name?, _), (nil, let name?): name
        case (nil, nil): "a program of user \(self["uid"] ?? "?")"
        }
    }

    /// Whether an entry unmutes, or else raises the level.
    fileprivate var rises: Bool {
        flag("was-muted") != flag("muted") ? flag("was-muted") : number("to") ?? 0 > number("from") ?? 0
    }
}
