import SliderCore
import SliderProtocol

/// A reply of many lines, rendered only as fast as its client reads, so that unread ones cost little memory.
indirect enum Listing {
    case sliders(Walk)
    /// Before a snapshot. Each new pattern is matched against the sliders, so they are added one at a time.
    case joining(Walk, joined: Set<Topic>, next: Int)
    /// The topics that are `joining` bring no live events for a slider until the walk has passed it.
    case snapshot(Walk, joining: Set<Topic>)
    case ticks(of: SliderDescription, sent: Int)
}

/// A walk through the sliders that match some patterns, in name order, which can pause while sliders come and go.
struct Walk {
    let patterns: [NamePattern]
    /// Every name before this one has been passed.
    private(set) var cursor: String = ""
    private(set) var matchCount: Int = 0

    init(_ patterns: [NamePattern]) { self.patterns = patterns.isEmpty ? [.everything] : patterns }

    /// Calls `visit` with each slider that might match, and whether it does, until `visit` returns false.
    /// Returns whether the walk has ended.
    mutating func proceed(through roster: Roster, visit: (Slider, _ isMatch: Bool) -> Bool) -> Bool {
        var index: Int = roster.index(from: cursor)
        var mayGoOn: Bool = true
        for range in patterns.map(roster.candidates).sorted(by: { $0.lowerBound < $1.lowerBound }) {
            index = max(index, range.lowerBound)
            while index < range.upperBound {
                let slider: Slider = roster.ordered[index]
                guard mayGoOn else {
                    cursor = slider.name
                    return false
                }
                let isMatch: Bool = patterns.contains { $0.matches(slider.name) }
                if isMatch { matchCount += 1 }
                mayGoOn = visit(slider, isMatch)
                index += 1
            }
        }
        return true
    }
}
