import SliderCore

/// All the sliders, by name and in byte order of name.
struct Roster {
    /// How many of a mistyped name's neighbours are searched for a near one.
    static let hintCandidates: Int = 500

    private var byName: [String: Slider] = [:]
    /// A drag or a fader sends many requests in a row about one slider, and hashing its name is a tenth of each.
    private var recent: Slider?
    private(set) var ordered: [Slider] = []

    var count: Int { ordered.count }

    subscript(name: String) -> Slider? { byName[name] }

    mutating func slider(named name: String) throws(Refusal) -> Slider {
        if let recent, recent.name == name { return recent }
        guard let slider = byName[name] else { throw unknown(name) }
        recent = slider
        return slider
    }

    mutating func insert(_ slider: Slider) {
        byName[slider.name] = slider
        // The database hands them over in order, which makes loading linear.
        let isLast: Bool = ordered.last.map { $0.name < slider.name } ?? true
        ordered.insert(slider, at: isLast ? count : index(from: slider.name))
    }

    mutating func remove(_ slider: Slider) {
        byName[slider.name] = nil
        recent = nil
        ordered.remove(at: index(from: slider.name))
    }

    /// The places in `ordered` outside which nothing matches `pattern`.
    func candidates(for pattern: NamePattern) -> Range<Int> {
        let prefix: String = pattern.prefix
        // A tilde sorts after, and a space before, every byte that a name can hold.
        return index(from: prefix)..<index(from: prefix + (pattern.isPlainName ? " " : "~"))
    }

    /// The place of the first slider whose name is `name` or a later one.
    func index(from name: String) -> Int { ordered.partitionPoint { $0.name >= name } }

    private func unknown(_ name: String) -> Refusal {
        let first: Int = max(min(index(from: name) - Self.hintCandidates / 2, count - Self.hintCandidates), 0)
        let hint: String = NearMiss.hint(
            for: name, among: ordered[first...].prefix(Self.hintCandidates).lazy.map(\.name))
        return Refusal(.unknownSlider, "no slider \(name.cited)\(hint)")
    }
}
