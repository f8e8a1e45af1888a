import SliderClient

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
        var labels: [Rectangle] = []
        for tick in ticks {
            let index: Int = face.rail.index(of: slider.position(of: tick))
            let isPassed: Bool = tick <= slider.state.value
            let color: Color? = isPassed ? stage.theme.fill(of: slider) : stage.theme.track(of: slider)
            let mark: Character = !isPassed && !stage.theme.isSolid ? "┼" : face.rail.isVertical ? "╂" : "┿"
            face.canvas.put(Cell(mark, Pen(color: color)), at: face.rail.point(at: index))

            let text: String = slider.spelling(of: tick)
            guard let area = place(width: text.displayWidth, beside: index, on: face.rail),
                labels.allSatisfy({ $0.top != area.top || $0.right < area.left || area.right < $0.left })
            else { continue }
            labels.append(face.canvas.write(text, isPassed && color != nil ? Pen(color: color) : .faint, in: area))
        }
        face.drawThumb(of: slider, theme: stage.theme)
        return face
    }

    /// Every tick if there is room, or else every second, fifth, tenth and so on.
    private static func thin(_ ticks: [Number], to room: Int) -> [Number] {
        let strides: [Int] = [1, 10, 100, 1000].flatMap { [$0, 2 * $0, 5 * $0] }
        guard let every = strides.first(where: { (ticks.count - 1) / $0 <= room - 1 }) else { return [] }
        return stride(from: 0, to: ticks.count, by: every).map { ticks[$0] }
    }

    /// Where a tick's value goes, or nil if it would not fit whole.
    private func place(width: Int, beside index: Int, on rail: Rail) -> Rectangle? {
        let mark: Point = rail.point(at: index)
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
