import SliderProtocol

extension Controller {
    /// The whole window.
    mutating func picture() -> Canvas {
        board.arrange()
        var page: Canvas = page(selecting: board.selected?.name)
        ScrollBar(board)?.draw(on: &page, theme: theme)
        if board.sliders.isEmpty {
            page.write("No sliders yet", .faint, in: page.bounds.row(board.window.height / 2), .center)
        }

        var canvas: Canvas = Canvas(window)
        canvas.put(page, at: canvas.bounds.origin)
        let place: String? = board.overflow > 0 ? "\(board.selection + 1)/\(board.sliders.count)" : nil
        Footer(notice: isLive ? notice : Footer.waiting, place: place, isEditing: grip?.name != nil)
            .draw(on: &canvas, theme: theme, isRightToLeft: board.isRightToLeft)
        return canvas
    }

    /// The whole page as text, made a windowful at a time so that a long one takes little memory.
    mutating func printPage<Failure>(isStyled: Bool, _ print: (String) throws(Failure) -> Void) throws(Failure) {
        board.arrange()
        for top in stride(from: 1, to: board.layout.height, by: board.window.height) {
            board.scroll(to: top)
            let rows: ArraySlice<[Cell]> = page(selecting: nil).rows.prefix(board.layout.height - board.scroll)
            let unseen: ArraySlice<[Cell]> = rows.dropFirst(top - board.scroll)
            try print(unseen.map { Screen.line($0, theme: theme, isStyled: isStyled) + "\n" }.joined())
        }
    }

    func stage(for card: Card) -> Stage {
        var stage: Stage = Stage(size: card.faceFrame.size, theme: theme, isRightToLeft: board.isRightToLeft)
        stage.theme.isGrayedOut = !isLive
        if case .button(card.name, let button) = grip { stage.pressed = button }
        return stage
    }

    private func page(selecting selection: String?) -> Canvas {
        var page: Canvas = Canvas(board.window)
        for card in board.visibleCards {
            guard let slider = board.sliders[card.name] else { continue }
            let remark: Remark? = isLive ? slider.remark(isOurs: holds(card.name)) : nil
            card.draw(slider, remark: remark, isSelected: card.name == selection, stage: stage(for: card), on: &page)
        }
        return page
    }
}
