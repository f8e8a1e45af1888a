import SliderCore
import SliderProtocol

/// A track with a mark at each tick, and the ticks' values beside it as far as they fit.
struct TicksLook: Look {
    static let height: Int = 2

    let stage: Stage

    func draw(_ slider: SliderDescription) -> Face {
        var face: Face = Face(on: stage, direction: direction(of: slider))
        face.jumpsToTicks = true
        face.drawEnds(low: slider.minLabel, high: slider.maxLabel)
        face.drawLine(of: slider, theme: stage.theme)

        let ticks: [Number] = Self.thin(slider.track.ticks ?? [], to: face.rail.length / (face.rail.isVertical ? 1 : 2))
        for tick in ticks {
            let isPassed: Bool = tick <= slider.state.value
            let color: Color? = isPassed ? stage.theme.fill(of: slider) : stage.theme.track(of: slider)
            let point: Point = face.rail.point(of: slider.position(of: tick))
            let mark: Character = mark(at: point, on: face.rail, isHeavy: isPassed || stage.theme.isSolid)
            face.canvas.put(Cell(mark, Pen(color: color)), at: point)
        }
        drawValues(of: ticks, slider: slider, on: &face)
        face.drawThumb(of: slider, theme: stage.theme)
        return face
    }

    private func drawValues(of ticks: [Number], slider: SliderDescription, on face: inout Face) {
        let widest: Int = face.rail.isVertical ? 0 : ticks.map { slider.spelling(of: $0).count }.max() ?? 0
        let passed: Pen = stage.theme.fill(of: slider).map { Pen(color: $0) } ?? .faint
        var written: [Rectangle] = []
        for tick in Self.thin(ticks, to: (face.rail.length - 1) / (widest + 1) + 1) {
            let text: String = slider.spelling(of: tick)
            // A scale that is not linear crowds its ticks at one end.
            guard let area = place(width: text.count, beside: slider.position(of: tick), on: face.rail),
                written.allSatisfy({ $0.top != area.top || $0.right < area.left || area.right < $0.left })
            else { continue }
            written.append(face.canvas.write(text, tick <= slider.state.value ? passed : .faint, in: area))
        }
    }

    /// A mark points to where its value goes, and is a corner at either end of the rail.
    private func mark(at point: Point, on rail: Rail, isHeavy: Bool) -> Character {
        let (heavy, light): (String, String) =
            !rail.isVertical ? ("┏┳┓", "┌┬┐") : stage.isRightToLeft ? ("┓┫┛", "┐┤┘") : ("┏┣┗", "┌├└")
        let offset: Int = rail.offset(of: point)
        return Array(isHeavy ? heavy : light)[offset == 0 ? 0 : offset == rail.length - 1 ? 2 : 1]
    }

    /// Every tick if there is room, or else every second, fifth, tenth and so on.
    private static func thin(_ ticks: [Number], to room: Int) -> [Number] {
        let strides: [Int] = [1, 10, 100, 1000].flatMap { [$0, 2 * $0, 5 * $0] }
        guard let every = strides.first(where: { (ticks.count - 1) / $0 <= room - 1 }) else { return [] }
        return stride(from: 0, to: ticks.count, by: every).map { ticks[$0] }
    }

    /// Where a tick's value goes, or nil if it would not fit whole.
    private func place(width: Int, beside position: Number, on rail: Rail) -> Rectangle? {
        let mark: Point = rail.point(of: position)
        var area: Rectangle = Rectangle(left: mark.column, top: mark.row, width: width, height: 1)
        if rail.isVertical {
            area.left += stage.isRightToLeft ? -1 - width : 2
        } else {
            area.left = max(min(area.left - (width - 1) / 2, stage.size.width - width), 0)
            area.top += 1
        }
        return area.left >= 0 && area.right <= stage.size.width ? area : nil
    }
}

extension SliderDescription {
    /// The tick nearest to a position from 0 to 1; nil if every stop is a tick, or the ticks are too many to list.
    func tick(nearest position: Double) -> Number? {
        guard track.increment != .amount(step) else { return nil }
        return ticks.min { abs(Double($0.position) - position) < abs(Double($1.position) - position) }?.value
    }
}
