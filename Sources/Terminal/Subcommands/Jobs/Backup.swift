import SliderCore
import SliderLink
import SliderProtocol

/// What an export is made from: the daemon's sliders and scenes, and the requests that it takes.
struct Backup {
    typealias Scene = (row: Fields, levels: [Fields])

    /// The keys of each of the daemon's commands, since it may be older or newer than this program.
    private(set) var usages: [String: [String]] = [:]
    /// Those that match.
    private(set) var sliders: [SliderDescription] = []
    /// The upper thumbs of those that do not.
    private(set) var othersUppers: Set<String> = []
    private(set) var scenes: [Scene] = []

    init(of patterns: [NamePattern], withScenes: Bool, from endpoint: Endpoint) throws(Failure) {
        try endpoint.ask([.help]) { usages[$0.word(0)] = $0.pairs.map { String($0.key.dropFirst()) } }
        let wanted = PatternSet(orEverything: patterns)
        if takes(.dump) {
            try endpoint.ask([.dump]) { take($0, keeping: wanted, withScenes: withScenes) }
            return
        }
        // Before an upgrade, a backup is made of a daemon that can tell of them only one after another.
        sliders = try endpoint.rows(of: .list(patterns), as: SliderDescription.init)
        guard withScenes, takes(.sceneList) else { return }
        for row in try endpoint.rows(of: .sceneList, as: \.self) {
            scenes.append((row, try endpoint.rows(of: .sceneShow(row.word(0)), as: \.self)))
        }
    }

    func takes(_ command: Command) -> Bool { usages[command.name] != nil }

    private mutating func take(_ row: Fields, keeping wanted: PatternSet, withScenes: Bool) {
        switch row.kind {
        case "SLIDER" where wanted.matches(row.word(0)):
            if let slider = SliderDescription(row) { sliders.append(slider) }
        case "SLIDER": if let upper = row[DefinitionKey.below.name] { othersUppers.insert(upper) }
        case "SCENE" where withScenes: scenes.append((row, []))
        case "LEVEL" where !scenes.isEmpty: scenes[scenes.count - 1].levels.append(row)
        default: break
        }
    }
}
