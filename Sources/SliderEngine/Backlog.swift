import SliderProtocol

/// What a slow subscriber has missed.
///
/// Changed values cost nothing to note, since each slider knows the number of its latest change.
struct Backlog {
    /// Each change up to this number has been sent or is lined up.
    private var covered: Int
    /// The last change before the subscriber fell behind.
    private let lastLive: Int
    /// In the order of their removal.
    private var removed: [Slider] = []
    /// The sliders that the subscriber wrongly believes are, or are not, being edited.
    private var editingOutdated: Set<Slider> = []
    /// The next to be brought up to date is last.
    private var linedUp: [Slider] = []

    init(firstMissed: Int) {
        lastLive = firstMissed - 1
        covered = lastLive
    }

    var removalCount: Int { removed.count }

    mutating func note(_ event: Event, about slider: Slider) {
        switch event {
        case .editingChanged: editingOutdated.formSymmetricDifference([slider])
        case .removed: removed.append(slider)
        case .value, .defined: break
        }
    }

    /// The next slider to bring up to date, in the order of their latest changes; nil once there is none.
    mutating func next(for client: Client, roster: Roster, latest: Int, lineUpAtMost limit: Int) -> Slider? {
        while true {
            // One that has changed again since it was lined up now belongs further back.
            while let slider = linedUp.popLast() {
                if slider.sequence <= covered, client.hears(slider) { return slider }
            }
            guard covered < latest else { return nil }
            let changed: [Slider] = roster.ordered.filter { $0.sequence > covered && client.hears($0) } + removed
            linedUp = changed.sorted { $0.sequence < $1.sequence }.prefix(limit).reversed()
            covered = changed.count > limit ? linedUp[0].sequence : latest
            removed.removeAll { [covered] in $0.sequence <= covered }
        }
    }

    /// The events that make the subscriber's view of `slider` current.
    mutating func events(for slider: Slider, withDefinition: Bool) -> [Event] {
        var events: [Event] = []
        if withDefinition, !slider.isRemoved, slider.definitionSequence > lastLive {
            events.append(.defined(slider.description))
        }
        if editingOutdated.remove(slider) != nil {
            events.append(slider.editingEvent(reason: nil, by: slider.edit?.clientName))
        }
        return events + [
            slider.isRemoved
                ? .removed(name: slider.name, sequence: slider.sequence, by: nil)
                : .value(slider.state, cause: .catchUp, by: nil)
        ]
    }
}

extension Slider {
    func editingEvent(reason: EndReason?, by holder: String?) -> Event {
        .editingChanged(
            name: name, isEditing: isEditing, value: level.value, sequence: sequence, reason: reason, by: holder)
    }
}
