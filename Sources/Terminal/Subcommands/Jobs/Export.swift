import SliderCore
import SliderLink
import SliderProtocol

/// Prints the requests that bring sliders, pairs and scenes back as they are now, whatever has become of them.
struct Export {
    private let patterns: [NamePattern]
    private let isValuesOnly: Bool

    init(_ arguments: Arguments) throws(Failure) {
        patterns = try arguments.patterns()
        isValuesOnly = try arguments.isOn("values")
    }

    func run(against endpoint: Endpoint) throws(Failure) {
        let backup = try Backup(of: patterns, withScenes: !isValuesOnly, from: endpoint)
        let wanted = PatternSet(orEverything: patterns)
        let lines: [String] =
            partings(in: backup) + sliderLines(in: backup) + pairings(in: backup)
            + backup.scenes.flatMap { Self.lines(for: $0, keeping: wanted) }
        if lines.isEmpty { Console.report(OneShot.noMatch(for: patterns.map(\.text))) }
        try Console.print(lines.map { $0 + "\n" }.joined())
    }

    /// A pair stands in the way of a change of range or level, so all are parted first and joined last.
    private func partings(in backup: Backup) -> [String] {
        guard backup.usages[Command.define.name]?.contains(DefinitionKey.below.name) == true else { return [] }
        let names: [String] = backup.sliders.filter(isDefined).map(\.name)
        // A slider may have become the upper thumb of one that the export does not know.
        let uppers: [String] = backup.takes(.part) ? names.filter { !backup.othersUppers.contains($0) } : []
        return names.map { "define \($0) below=" } + uppers.map { "part \($0)" }
    }

    /// Masters come first, so that no step makes a cycle, and no member is ever without its master on the way.
    private func sliderLines(in backup: Backup) -> [String] {
        let sliders: [SliderDescription] = backup.sliders.mastersFirst { ($0.name, $0.master) }
        let keys: [String] = backup.usages[Command.define.name] ?? []
        // In a pair that stays, the upper makes room, the lower moves, and the upper follows.
        let uppers = Set(sliders.filter { !isDefined($0) }.compactMap(\.below))
        let last: [SliderDescription] = sliders.filter { uppers.contains($0.name) }
        return last.map { "set \($0.name) \($0.state.unmutedDestination) only=up" }
            + (sliders.filter { !uppers.contains($0.name) } + last).flatMap { slider in
                (isDefined(slider) ? Self.definition(of: slider, keys: keys) : []) + Self.writes(for: slider)
            }
    }

    private func pairings(in backup: Backup) -> [String] {
        let defined: [SliderDescription] = backup.sliders.filter(isDefined)
        let names = Set(defined.map(\.name))
        return defined.flatMap { lower -> [String] in
            guard let upper = lower.below else { return [] }
            // A thumb may have become the master of a slider that the export does not know.
            let thumbs: [String] = backup.takes(.part) ? [lower.name, upper].filter(names.contains) : []
            let pairing: [String] = lower.definition.settings.filter(\.key.isOfPair).map(\.text)
            return thumbs.map { "part \($0) members=true" } + [
                (["define", lower.name] + pairing).joined(separator: " ")
            ]
        }
    }

    /// Levels are put `exact`, since a slider may have gone or changed since its scene was saved.
    private static func lines(for scene: Backup.Scene, keeping wanted: PatternSet) -> [String] {
        let name: String = scene.row.word(0)
        let puts: [String] = scene.levels.filter { wanted.matches($0.word(0)) }.map {
            "scene-put \(name) \($0.word(0)) \($0.word(1)) muted=\($0.flag("muted")) exact=true"
        }
        guard let first = puts.first else { return [] }
        // A whole scene loses any slider or key that has been given since. Only one that exists can be removed.
        let clearing: [String] = puts.count == scene.levels.count ? [first, "scene-remove \(name)"] : []
        let settings: [String] = scene.row.pairs.filter { $0.key != "count" }.map(\.text)
        return clearing + puts + (settings.isEmpty ? [] : [(["scene-define", name] + settings).joined(separator: " ")])
    }

    private func isDefined(_ slider: SliderDescription) -> Bool { !isValuesOnly && !slider.isConfigured }

    /// Any other of the daemon's `keys` that has been given since goes back to its default. A master has a line of its
    /// own, since it may be missing.
    private static func definition(of slider: SliderDescription, keys: [String]) -> [String] {
        let given: [String] = slider.definition.unpaired.freed.settings.map(\.text) + slider.laterKeys.map(\.text)
        let joining: [String] = slider.definition.settings.filter { $0.key == .master }.map(\.text)
        let resets: [String] = keys.filter { DefinitionKey(name: $0)?.isOfPair != true }.map { "\($0)=" }
        let others: [String] = resets.filter { reset in !(given + joining).contains { $0.hasPrefix(reset) } }
        return [(["define", slider.name] + given + others).joined(separator: " ")]
            + joining.map { "define \(slider.name) \($0)" }
    }

    private static func writes(for slider: SliderDescription) -> [String] {
        let (name, state): (String, SliderState) = (slider.name, slider.state)
        // Where a plain `set` unmutes, a preset keeps to the lines that every release reads.
        guard slider.definition[.unmute] ?? "any" == "any" else {
            return ["set \(name) \(state.unmutedDestination) muted=\(state.endsMuted)"]
        }
        // A slider that is muted when this is applied would take a `set` to its minimum for an echo, and ignore it.
        return (state.unmutedDestination == slider.bounds.lowerBound ? ["mute \(name) off"] : []) + [
            "set \(name) \(state.unmutedDestination)"
        ]
            + (state.endsMuted ? ["mute \(name) on"] : [])
    }
}
