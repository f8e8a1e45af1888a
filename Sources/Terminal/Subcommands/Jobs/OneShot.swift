import SliderCore
import SliderLink
import SliderProtocol

/// One request of the protocol, and its answer printed.
struct OneShot {
    private static let unreadable = Failure(.noDaemon, "the answer is not one that sliderd gives")

    let request: Request
    private let command: Command
    private let style: OutputStyle
    private let operands: [String]

    init(_ command: Command, _ arguments: Arguments) throws(Failure) {
        // A drag that belonged to this connection would end with it, at once.
        let detaches: Bool = command == .dragBegin && arguments["detach"] == nil
        self.command = command
        request = try arguments.request(command, adding: detaches ? ["detach=true"] : [])
        style = try OutputStyle(arguments)
        operands = arguments.operands
    }

    func run(against endpoint: Endpoint) throws(Failure) {
        switch command.reply {
        case .done:
            try printReply(from: endpoint) { _ in "" }
        case .state:
            // Whoever defines a slider has not asked for its value.
            try printReply(from: endpoint) { command == .define ? "" : SliderState($0).map { "\($0.value)\n" } }
        case .facts:
            try printReply(from: endpoint) { Table.text($0.entries.map { [$0.key, $0.value] }) }
        case .sliders:
            try printRows(from: endpoint, SliderDescription.init, Table.text(of:), none: Self.noMatch(for: operands))
        case .ticks:
            try printRows(from: endpoint, Tick.init, Table.text(of:), none: "there are no ticks")
        case .scenes:
            let none: String = "there are no scenes yet; sliderctl scene-save SCENE makes one"
            try printRows(from: endpoint, \.self, Table.text(ofScenes:), none: none)
        case .levels:
            try printRows(from: endpoint, \.self, Table.text(ofLevels:), none: "the scene is empty")
        case .history:
            try printRows(from: endpoint, \.self, Table.text(ofHistory:), none: "the history has no such change")
        case .reports:
            try printRows(from: endpoint, \.self, Table.text(ofReports:), none: "nothing has reported on such a slider")
        case .clients:
            try printRows(from: endpoint, \.self, Table.text(ofClients:), none: "nobody is connected")
        case .changes:
            var changes = Changes(style: style)
            try endpoint.ask([request]) { changes.take($0) }
            try changes.print()
        }
    }

    static func noMatch(for patterns: [String]) -> String {
        patterns.isEmpty
            ? "there are no sliders yet; sliderctl define NAME makes one"
            : "no slider matches \(patterns.map(\.cited).joined(separator: " or "))"
    }

    private func printRows<Row>(
        from endpoint: Endpoint, _ read: (Fields) -> Row?, _ table: ([Row]) -> String, none: String
    ) throws(Failure) {
        var rows: [Row] = []
        var text: String = ""
        try endpoint.ask([request]) { fields in
            switch style {
            case .plain: if let row = read(fields) { rows.append(row) }
            case .json: text += JSON(fields).text + "\n"
            case .template(let template):
                text += SliderDescription(fields).map { template.filled(with: $0) + "\n" } ?? ""
            }
        }
        if style == .plain, rows.isEmpty { return Console.report(none) }
        try Console.print(style == .plain ? table(rows) : text)
    }

    private func printReply(from endpoint: Endpoint, plainly: (Fields) -> String?) throws(Failure) {
        // A hold would end with the connection anyway, but then nobody would wait for it to be saved.
        let requests: [Request] = command == .holdBegin ? [request, .dragEnd(operands[0])] : [request]
        let lookUp: [Request] = if case .template = style { [.describe(operands[0])] } else { [] }
        let replies: [Fields] = try endpoint.ask(requests + lookUp)
        let reply: Fields = replies[requests.count - 1]
        switch style {
        case .plain:
            guard let text = plainly(reply) else { throw Self.unreadable }
            try Console.print(text)
        case .json:
            try Console.print(reply.pairs.isEmpty ? "" : JSON(reply).text + "\n")
        case .template(let template):
            guard var slider = replies.last.flatMap(SliderDescription.init) else { throw Self.unreadable }
            slider.state = SliderState(reply) ?? slider.state
            let writer: String? = command == .get || command == .describe ? nil : endpoint.client
            try Console.print(template.filled(with: slider, by: writer) + "\n")
        }
        if reply.flag("clamped") {
            let slider: SliderDescription? = try? endpoint.ask([.describe(operands[0])]).first.flatMap(
                SliderDescription.init)
            if let note = request.clampingNote(for: reply, on: slider) { Console.report(note) }
        }
        var faults = FaultNotes()
        if command.movesSlider { faults.note(on: reply) }
        if command == .holdBegin {
            Console.report("a hold cannot outlive its command, so that was one step; sliderctl hold keeps it pressed")
        }
    }
}
