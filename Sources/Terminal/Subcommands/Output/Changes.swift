import SliderProtocol

/// What a commit, a recall or an undo has done: a line for each slider that changed, and a note for each that it skipped.
struct Changes {
    private let style: OutputStyle
    private let sliders: [String: SliderDescription]
    private let client: String?
    private var text: String = ""
    private var faults = FaultNotes()

    /// A template needs the sliders, and the client that changed them.
    init(style: OutputStyle, sliders: [SliderDescription] = [], client: String? = nil) {
        self.style = style
        self.sliders = Dictionary(sliders.map { ($0.name, $0) }) { $1 }
        self.client = client
    }

    static func note(on row: Fields) -> String? {
        guard row.kind == "SKIPPED", let name = row.words.first else { return row.clampingNote }
        return "\(name) is \(row["reason"] ?? "left out"), so it was skipped"
    }

    mutating func take(_ row: Fields) {
        if let note = Self.note(on: row) { Console.report(note) }
        guard row.kind == "CHANGED", let state = SliderState(row) else { return }
        faults.note(on: row)
        switch style {
        case .plain: text += "\(state.name) \(state.value)\n"
        case .json: text += JSON(row).text + "\n"
        case .template(let template):
            guard var slider = sliders[state.name] else { return }
            slider.state = state
            text += template.filled(with: slider, by: client) + "\n"
        }
    }

    func print() throws(Failure) { try Console.print(text) }
}
