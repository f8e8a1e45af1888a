import SliderCore
import SliderProtocol

/// A track, a fill and a thumb, between the end labels or else the bounds.
struct ThumbLook: Look {
    static let height: Int = 1

    let stage: Stage

    func draw(_ slider: SliderDescription) -> Face {
        var face: Face = Face(on: stage, direction: direction(of: slider))
        // Above an upright track, a bound would be taken for the value.
        let bounds: ClosedRange<Number>? = face.rail.isVertical ? nil : slider.bounds
        face.drawEnds(
            low: slider.minLabel ?? bounds?.lowerBound.description,
            high: slider.maxLabel ?? bounds?.upperBound.description)
        face.drawLine(of: slider, theme: stage.theme)
        face.drawThumb(of: slider, theme: stage.theme)
        return face
    }
}
