import SliderCore

/// The way from the sliders that the configuration file owned to those that it has now, a slider or a pair at a time.
///
/// Making one takes as long as the file is, and needs no engine, so another thread can do it.
package struct Reconfiguration: Sendable {
    /// A pass through the roster has dealt with every slider before its cursor.
    private enum Stage {
        /// Letting go of the sliders that the file no longer has.
        case releasing(cursor: String)
        case takingOver
        /// Freeing the members that are not the file's, and for which its masters have no more room.
        case freeing(cursor: String)
    }

    private let names: Set<String>
    /// What is left, last first: each slider by itself, or a pair's two thumbs.
    private var units: [[ConfiguredSlider]]
    private var stage: Stage = .releasing(cursor: "")

    /// The file's pairs and masters have been checked.
    package init(_ sliders: [ConfiguredSlider]) {
        let uppers = Set(sliders.compactMap { $0.definition[.below] })
        let byName: [String: ConfiguredSlider] = .init(
            uniqueKeysWithValues: sliders.lazy.filter { uppers.contains($0.name) }.map { ($0.name, $0) })
        names = Set(sliders.map(\.name))
        // With each master in its place before its members, no step on the way makes a cycle.
        let ordered: [ConfiguredSlider] = sliders.mastersFirst { ($0.name, $0.definition[.master]) }
        units = ordered.reversed().filter { !uppers.contains($0.name) }.map { slider in
            [slider, slider.definition[.below].flatMap { byName[$0] }].compactMap(\.self)
        }
    }

    func checkRoom(in roster: Roster, limit: Int) throws(Refusal) {
        guard roster.count + names.count > limit else { return }
        try roster.checkRoom(for: names.count { roster[$0] == nil }, limit: limit)
    }

    /// The file's sliders that the next piece takes over.
    var upcoming: [ConfiguredSlider] { if case .takingOver = stage { units.last ?? [] } else { [] } }

    /// Plans the next piece, from the sliders as they are now. Nil after the last.
    mutating func next(in roster: Roster) -> [Transition]? {
        switch stage {
        case .releasing(let cursor):
            let slider: Slider? = roster.ordered[roster.index(from: cursor)...].first
            stage = slider.map { .releasing(cursor: $0.name + " ") } ?? .takingOver
            guard let slider, slider.isConfigured, !names.contains(slider.name) else { return [] }
            return [roster.planRelease(of: slider)]
        case .takingOver:
            if let unit = units.popLast() { return roster.planTakeover(of: unit) }
            stage = .freeing(cursor: "")
            return []
        case .freeing(let cursor):
            guard let slider = roster.ordered[roster.index(from: cursor)...].first(where: { $0.master != nil }) else {
                return nil
            }
            stage = .freeing(cursor: slider.name + " ")
            return !slider.isConfigured && slider.breaksMasterRules ? [roster.planFreeing(slider)] : []
        }
    }
}
