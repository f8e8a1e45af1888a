import SliderProtocol

/// One slider's place on the page: its face, and the caption around that.
struct Card: Hashable {
    /// An upright card has its value above the face, and its title and two rows for a remark beneath.
    private static let uprightCaptionHeight: Int = 4
    static let shortestUpright: Int = uprightCaptionHeight + 4

    let name: String
    var frame: Rectangle
    var isUpright: Bool = false

    /// The rows that a slider's card takes, or nil if it stands upright.
    static func flatHeight(of slider: SliderDescription) -> Int? {
        slider.direction.isVertical ? nil : 1 + slider.style.look.height
    }

    var faceFrame: Rectangle {
        let caption: Int = isUpright ? Self.uprightCaptionHeight : 1
        return Rectangle(left: frame.left, top: frame.top + 1, width: frame.width, height: frame.height - caption)
    }

    func face(of slider: SliderDescription, on stage: Stage) -> Face {
        slider.style.look.init(stage: stage).draw(slider)
    }

    func draw(_ slider: SliderDescription, remark: Remark?, isSelected: Bool, stage: Stage, on canvas: inout Canvas) {
        let face: Face = face(of: slider, on: stage)
        canvas.put(face.canvas, at: faceFrame.origin)

        let value: String = face.showsValue ? "" : slider.reading(of: slider.state.value)
        let remarkPen: Pen = remark?.isWarning == true ? Pen(color: stage.theme.alert) : .faint
        let titleArea: Rectangle
        if isUpright {
            canvas.write(value, .bold, in: frame, .center)
            canvas.write(remark?.lead ?? "", remarkPen, in: frame.row(frame.height - 2), .center)
            canvas.write(remark?.detail ?? "", remarkPen, in: frame.row(frame.height - 1), .center)
            titleArea = Rectangle(left: frame.left + 1, top: faceFrame.bottom, width: frame.width - 2, height: 1)
        } else {
            var rest: Rectangle = frame
            writeTrailing(value, .bold, in: &rest, isRightToLeft: stage.isRightToLeft, on: &canvas)
            let room: Int = max(rest.width - slider.title.displayWidth - 2, rest.width / 2)
            let text: String = remark?.text.fitted(to: room) ?? ""
            writeTrailing(text, remarkPen, in: &rest, isRightToLeft: stage.isRightToLeft, on: &canvas)
            titleArea = rest
        }

        let alignment: Alignment = isUpright ? .center : .leading(isRightToLeft: stage.isRightToLeft)
        let title: Rectangle = canvas.write(slider.title, isSelected ? .bold : .plain, in: titleArea, alignment)
        guard isSelected else { return }
        let marker: Cell = Cell(stage.isRightToLeft ? "◂" : "▸", Pen(color: stage.theme.fill(of: slider)))
        canvas.put(marker, at: title.origin.moved(right: stage.isRightToLeft ? title.width + 1 : -2))
    }

    /// Writes at the trailing end of `area`, and takes the text and a gap off it.
    private func writeTrailing(
        _ text: String, _ pen: Pen, in area: inout Rectangle, isRightToLeft: Bool, on canvas: inout Canvas
    ) {
        guard !text.isEmpty else { return }
        let taken: Int = canvas.write(text, pen, in: area, .trailing(isRightToLeft: isRightToLeft)).width + 2
        area.width -= taken
        if isRightToLeft { area.left += taken }
    }
}
