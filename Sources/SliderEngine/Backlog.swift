import SliderProtocol

/// What one slow subscriber has missed. Which sliders changed is in the `Journal`, which all of them share.
struct Backlog {
    /// The last change before the subscriber fell behind.
    private let lastLive: Int
    /// It has been brought up to date with each change up to this number.
    private(set) var covered: Int
    private(set) var removalCount: Int = 0
    /// The sliders that the subscriber wrongly believes are, or are not, being edited.
    private var editingOutdated: Set<Slider> = []

    init(firstMissed: Int) {
        lastLive = firstMissed - 1
        covered = lastLive
    }

    mutating func noteRemoval() { removalCount += 1 }

    mutating func noteEditingChange(of slider: Slider) { editingOutdated.formSymmetricDifference([slider]) }

    /// The events that make the subscriber's view of `slider` current. Sliders come in the order of their last change.
    mutating func cover(_ slider: Slider, withDefinition: Bool) -> [Event] {
        covered = slider.sequence
        var events: [Event] = []
        if withDefinition, !slider.isRemoved, slider.definitionSequence > lastLive {
            events.append(.defined(slider.description))
        }
        if editingOutdated.remove(slider) != nil {
            events.append(slider.editingEvent(reason: nil, by: slider.edit?.clientName))
        }
        guard slider.isRemoved else { return events + [.value(slider.state, cause: .catchUp, by: nil)] }
        removalCount -= 1
        return events + [.removed(name: slider.name, sequence: slider.sequence, by: nil)]
    }
}
