import SliderCore
import SliderProtocol

/// A slider as a look has drawn it, and what the pointer can take hold of.
struct Face {
    var canvas: Canvas
    var rail: Rail
    var buttons: [Button: Rectangle] = [:]
    /// Whether a press goes to the nearest tick.
    var jumpsToTicks: Bool = false
    /// Whether the value is part of the drawing, so that the caption need not give it.
    var showsValue: Bool = false

    /// A blank face, with its rail along `row` if it lies flat.
    init(on stage: Stage, direction: SliderDirection, row: Int = 0) {
        canvas = Canvas(stage.size)
        rail = Rail(across: stage, direction: direction, row: row)
    }

    /// Writes labels at the ends, and shortens the rail to lie between them. A short rail keeps its room instead.
    mutating func drawEnds(low: String?, high: String?) {
        guard rail.length >= (rail.isVertical ? 7 : 20) else { return }
        let (lowRoom, highRoom): (Int, Int) = (drawEnd(low, at: 0), drawEnd(high, at: rail.length - 1))
        rail.shorten(low: lowRoom, high: highRoom)
    }

    private mutating func drawEnd(_ label: String?, at index: Int) -> Int {
        guard let label else { return 0 }
        let end: Point = rail.point(at: index)
        let alignment: Alignment = rail.isVertical ? .center : end.column == 0 ? .left : .right
        let shown: String = rail.isVertical ? label : label.fitted(to: rail.length / 5)
        let taken: Rectangle = canvas.write(shown, .faint, in: canvas.bounds.row(end.row), alignment)
        return rail.isVertical ? 1 : taken.width + 1
    }

    /// Draws the track as a line, filled up to the value.
    mutating func drawLine(of slider: SliderDescription, theme: Theme) {
        let (heavy, light): (Character, Character) = rail.isVertical ? ("┃", "│") : ("━", "─")
        let fill: Cell = Cell(heavy, Pen(color: theme.fill(of: slider)))
        let track: Cell = Cell(theme.isSolid ? heavy : light, Pen(color: theme.track(of: slider)))
        let thumb: Int = rail.index(of: slider.state.position)
        for index in 0..<rail.length { canvas.put(index < thumb ? fill : track, at: rail.point(at: index)) }
    }

    /// Draws the thumb, and a ring where a fade or unmuting will take it.
    mutating func drawThumb(of slider: SliderDescription, theme: Theme) {
        let pen: Pen = Pen(color: theme.fill(of: slider))
        if let destination = slider.state.target ?? slider.state.restore {
            canvas.put(Cell("○", pen), at: rail.point(of: slider.position(of: destination)))
        }
        let thumb: Point = rail.point(of: slider.state.position)
        let isLit: Bool = !theme.isGrayedOut && !slider.state.isMuted
        canvas.put(slider.state.isEditing ? Cell("◉", pen) : Cell("●", isLit ? .plain : .faint), at: thumb)
    }
}
