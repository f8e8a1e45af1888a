import SliderProtocol

/// The sliders, the one that is selected, and the part of their page that the window shows.
struct Board {
    let isRightToLeft: Bool
    private(set) var sliders: [String: SliderDescription] = [:]
    /// These follow changes only at `arrange()`, so that a burst of new sliders is laid out once.
    private(set) var layout: Layout
    private(set) var selection: Int = 0
    /// The row of the page that is at the top of the window.
    private(set) var scroll: Int = 0
    private var isArranged: Bool = true

    var window: Size {
        didSet { if window != oldValue { isArranged = false } }
    }

    init(window: Size, isRightToLeft: Bool) {
        self.window = window
        self.isRightToLeft = isRightToLeft
        layout = Layout([], window: window, isRightToLeft: isRightToLeft)
    }

    private var selectedCard: Card? { layout.cards.indices.contains(selection) ? layout.cards[selection] : nil }
    var selected: SliderDescription? { selectedCard.flatMap { sliders[$0.name] } }

    /// The sliders in the order that the selection visits them.
    var ordered: [SliderDescription] { layout.cards.compactMap { sliders[$0.name] } }

    /// How far the page can scroll.
    var overflow: Int { max(layout.height - window.height, 0) }

    /// The cards that show, with their frames counted from the top of the window.
    var visibleCards: [Card] {
        layout.cards(in: scroll..<scroll + window.height).map { card in
            var shifted: Card = card
            shifted.frame.top -= scroll
            return shifted
        }
    }

    mutating func replace(with all: [String: SliderDescription]) {
        sliders = all
        isArranged = false
    }

    mutating func apply(_ event: Event) {
        sliders.apply(event)
        switch event {
        case .defined, .removed: isArranged = false
        case .value, .editingChanged: break
        }
    }

    /// Lays the page out again if it has changed, keeping the same slider selected and where it was on screen.
    mutating func arrange() {
        guard !isArranged else { return }
        isArranged = true
        let earlier: Card? = selectedCard
        layout = Layout(sliders.values, window: window, isRightToLeft: isRightToLeft)
        selection = earlier.flatMap { layout.index(of: $0.name) } ?? max(min(selection, layout.cards.count - 1), 0)
        let shift: Int = (selectedCard?.frame.top ?? 0) - (earlier?.frame.top ?? 0)
        scroll(to: scroll == 0 ? 0 : scroll + shift)
    }

    /// Selects a card, or the nearest that there is, and brings it into view.
    mutating func select(_ index: Int) {
        selection = max(min(index, layout.cards.count - 1), 0)
        guard let frame = selectedCard?.frame else { return }
        let headroom: Int = window.height > frame.height ? 1 : 0
        scroll(to: min(max(scroll, frame.bottom - window.height), frame.top - headroom))
    }

    /// Selects a card without scrolling, which would move it from under the pointer.
    mutating func selectInPlace(_ card: Card) { selection = layout.index(of: card.name) ?? selection }

    mutating func scroll(to row: Int) { scroll = row.clamped(to: 0...overflow) }
}

extension [String: SliderDescription] {
    mutating func apply(_ event: Event) {
        switch event {
        case .defined(let slider): self[slider.name] = slider
        case .removed(let name, _, _): self[name] = nil
        case .value, .editingChanged: self[event.name]?.apply(event)
        }
    }
}
