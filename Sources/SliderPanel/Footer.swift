/// The foot of the window: a row for news, and the line of help.
struct Footer {
    private typealias Hint = (keys: String, meaning: String)

    static let waiting: String = "waiting for the daemon to come back"
    static let spokenHelp: String =
        "Up and Down select, Left and Right adjust, Page Up and Page Down go further, Home and End go to the ends, "
        + "m mutes, digits fade, Space repeats, q quits."

    let notice: String?
    /// Which slider of how many is selected.
    let place: String?
    let isEditing: Bool

    /// What the footer leaves of a window. In a low one it takes one row or none.
    static func room(above window: Size) -> Size {
        Size(width: window.width, height: window.height - (window.height >= 8 ? 2 : window.height >= 4 ? 1 : 0))
    }

    func draw(on canvas: inout Canvas, theme: Theme, isRightToLeft: Bool) {
        let top: Int = Self.room(above: canvas.bounds.size).height
        let area: Rectangle = Rectangle(
            left: 1, top: top, width: canvas.bounds.width - 2, height: canvas.bounds.height - top)
        if let notice {
            canvas.write(notice, Pen(color: theme.alert, isBold: true), in: area, .center)
        } else if let place, area.height > 1 {
            canvas.write(place, .faint, in: area, .trailing(isRightToLeft: isRightToLeft))
        }
        guard area.height > (notice == nil ? 0 : 1) else { return }

        var hints: [Hint] = hints(isUnicode: theme.isUnicode)
        while hints.count > 1, Self.width(of: hints) > area.width { hints.remove(at: hints.count - 2) }
        var rest: Rectangle = area.row(area.height - 1)
        rest.left += max(area.width - Self.width(of: hints), 0) / 2
        for hint in isRightToLeft ? hints.reversed() : hints {
            rest.left = canvas.write(hint.keys, .plain, in: rest).right + 1
            rest.left = canvas.write(hint.meaning, .faint, in: rest).right + 2
        }
    }

    /// The last always shows. The others go from the end when the window is narrow.
    private func hints(isUnicode: Bool) -> [Hint] {
        if isEditing { return [("Esc", "cancel")] }
        return [
            (isUnicode ? "↑↓" : "j/k", "select"), (isUnicode ? "←→" : "h/l", "adjust"), ("m", "mute"), ("0-9", "fade"),
            ("PgUp/Dn", "page"), ("Home/End", "ends"), ("d", "default"), ("q", "quit"),
        ]
    }

    private static func width(of hints: [Hint]) -> Int {
        hints.map { "\($0.keys) \($0.meaning)" }.joined(separator: "  ").displayWidth
    }
}
