import SliderProtocol

/// Where each slider lies on a page that is as tall as it must be.
///
/// Flat sliders make a list. Upright ones stand side by side: next to the list, or beneath it in a narrow window.
struct Layout {
    static let narrowestWithMargins: Int = 12
    private static let widestList: Int = 100
    private static let narrowestList: Int = 32
    private static let uprightWidth: Int = 13
    private static let uprightHeights: ClosedRange<Int> = 12...22

    /// The flat cards and then the upright ones, each in order of name. The selection moves in this order.
    private(set) var cards: [Card] = []
    private(set) var height: Int = 0
    private var flatCount: Int = 0

    init(_ sliders: some Collection<SliderDescription>, window: Size, isRightToLeft: Bool) {
        let all: [(name: String, rows: Int?)] = sliders.map { ($0.name, Card.flatHeight(of: $0)) }.sorted {
            $0.0 < $1.0
        }
        let upright: [String] = all.filter { $0.rows == nil }.map(\.name)
        flatCount = all.count - upright.count

        let margin: Int = window.width >= 40 ? 3 : window.width >= Self.narrowestWithMargins ? 2 : 0
        let room: Int = max(window.width - 2 * margin, 1)
        let spare: Int = max(room - Self.narrowestList - margin, 0) / Self.uprightWidth
        let beside: Int = flatCount == 0 ? 0 : min(upright.count, spare, max(room * 3 / 5 / Self.uprightWidth, 1))
        let bay: Int = beside == 0 ? 0 : margin + beside * Self.uprightWidth
        let listWidth: Int = min(room - bay, Self.widestList)
        let perRow: Int = beside > 0 ? beside : max(min(room / Self.uprightWidth, upright.count), 1)
        let uprightWidth: Int = min(Self.uprightWidth, room)
        let used: Int = max(flatCount == 0 ? 0 : listWidth + bay, perRow * uprightWidth)
        let left: Int = (window.width - used) / 2

        var top: Int = 1
        for case (let name, let rows?) in all {
            cards.append(Card(name: name, frame: Rectangle(left: left, top: top, width: listWidth, height: rows)))
            top += rows + 1
        }

        let wanted: Int = (beside > 0 ? top : window.height).clamped(to: Self.uprightHeights)
        let uprightHeight: Int = max(min(wanted, window.height - 1), Card.shortestUpright)
        let corner: Point =
            beside > 0
            ? Point(column: left + listWidth + margin, row: 1)
            : Point(column: (window.width - perRow * uprightWidth) / 2, row: top)
        for (index, name) in upright.enumerated() {
            let origin: Point = corner.moved(right: index % perRow * uprightWidth, down: index / perRow * uprightHeight)
            let frame: Rectangle = Rectangle(
                left: origin.column, top: origin.row, width: uprightWidth, height: uprightHeight)
            cards.append(Card(name: name, frame: frame, isUpright: true))
        }

        height = max(top - 1, cards.last?.frame.bottom ?? 0)
        if isRightToLeft {
            for index in cards.indices { cards[index].frame.left = window.width - cards[index].frame.right }
        }
    }

    func index(of name: String) -> Int? {
        runs.lazy.compactMap { run in
            let index: Int = run.partitionPoint { $0.name >= name }
            return index < run.endIndex && run[index].name == name ? index : nil
        }.first
    }

    /// The cards that touch these rows of the page.
    func cards(in rows: Range<Int>) -> [Card] {
        runs.flatMap { run in
            run[run.partitionPoint { $0.frame.bottom > rows.lowerBound }...].prefix { $0.frame.top < rows.upperBound }
        }
    }

    /// Each run is in order both of name and of row, so that it can be searched by either.
    private var runs: [ArraySlice<Card>] { [cards[..<flatCount], cards[flatCount...]] }
}
