import SliderCore
import SliderProtocol

/// Sliders coming, changing and going.
extension Engine {
    /// Makes these the sliders that the configuration file owns. Any that it owned before become ordinary ones.
    package mutating func configure(_ sliders: [(name: String, definition: Definition, track: Track)]) throws(Refusal) {
        try checkRoom(forSliders: sliders.count { roster[$0.name] == nil })
        let names: Set<String> = Set(sliders.map(\.name))
        for slider in roster.ordered where slider.isConfigured && !names.contains(slider.name) {
            redefine(slider, as: slider.definition, track: slider.track, isConfigured: false, by: nil)
        }
        for (name, definition, track) in sliders {
            if let slider = roster[name] {
                redefine(slider, as: definition, track: track, isConfigured: true, by: nil)
            } else {
                create(name, definition, track: track, isConfigured: true, by: nil)
            }
        }
    }

    mutating func define(_ name: String, _ settings: [Definition.Setting], by client: Client) throws(Refusal) -> Slider
    {
        let existing: Slider? = roster[name]
        var definition: Definition = existing?.definition ?? Definition()
        definition.apply(settings)
        guard let slider = existing else {
            let track: Track = try Track(definition)
            try checkRoom(forSliders: 1)
            return create(name, definition, track: track, isConfigured: false, by: client.name)
        }
        if slider.isConfigured {
            // A start-up script may say again what the file says.
            guard let track = try? Track(definition), slider.behaves(like: definition, track: track) else {
                throw Self.belongsToFile(name)
            }
        } else {
            redefine(slider, as: definition, track: try Track(definition), isConfigured: false, by: client.name)
        }
        return slider
    }

    mutating func remove(_ name: String, by client: Client) throws(Refusal) -> Slider {
        let slider: Slider = try roster.slider(named: name)
        guard !slider.isConfigured else { throw Self.belongsToFile(name) }
        endEdit(of: slider, reason: .removed)
        setActivity(of: slider, to: .idle)
        slider.isRemoved = true
        roster.remove(slider)
        ledger.noteDefinition(of: slider, at: now)
        announce(about: slider) { .removed(name: name, sequence: $0.sequence, by: client.name) }
        return slider
    }

    @discardableResult
    private mutating func create(
        _ name: String, _ definition: Definition, track: Track, isConfigured: Bool, by clientName: String?
    ) -> Slider {
        let first: SavedSlider = SavedSlider(name: name, definition: definition, level: Level(value: track.default))
        let slider: Slider = Slider(first, track: track, audience: subscriptions.audience(for: name))
        slider.isConfigured = isConfigured
        slider.mayBeOnDisk = false
        roster.insert(slider)
        workLeft -= subscriptions.wildcardCount
        ledger.noteDefinition(of: slider, at: now)
        announceDefinition(of: slider, withValue: true, by: clientName)
        return slider
    }

    private mutating func redefine(
        _ slider: Slider, as definition: Definition, track: Track, isConfigured: Bool, by clientName: String?
    ) {
        guard definition != slider.definition || isConfigured != slider.isConfigured else { return }
        // Spelling out a default, or a change of owner, is no reason to interrupt anyone.
        let isRealChange: Bool = !slider.behaves(like: definition, track: track)
        if isRealChange { endEdit(of: slider, reason: .redefined) }
        let before: SliderState = slider.state
        if isRealChange { setActivity(of: slider, to: .idle) }
        if definition != slider.definition { ledger.noteDefinition(of: slider, at: now) }
        slider.definition = definition
        slider.track = track
        slider.level = slider.level.snapped(to: track)
        slider.isConfigured = isConfigured
        announceDefinition(of: slider, withValue: slider.state != before, by: clientName)
    }

    private mutating func announceDefinition(of slider: Slider, withValue: Bool, by clientName: String?) {
        announce(about: slider) { .defined($0.description) }
        slider.definitionSequence = slider.sequence
        if withValue { publish(about: slider) { .value($0.state, cause: .define, by: clientName) } }
    }

    private func checkRoom(forSliders count: Int) throws(Refusal) {
        guard count == 0 || roster.count + count <= limits.sliders else {
            throw Refusal(.limit, "there is room for \(limits.sliders) sliders at most; remove some")
        }
    }

    private static func belongsToFile(_ name: String) -> Refusal {
        Refusal(.configured, "\(name.cited) belongs to the configuration file; change it there, and reload the daemon")
    }
}

extension Slider {
    fileprivate func behaves(like other: Definition, track otherTrack: Track) -> Bool {
        other == definition || other.filledIn(from: otherTrack) == definition.filledIn(from: track)
    }
}
