import SliderCore
import SliderProtocol

/// One request of the protocol, and its answer printed.
struct OneShot {
    let command: Command
    let request: Request
    let style: OutputStyle
    private let operands: [String]

    init(_ command: Command, _ arguments: Arguments) throws(Failure) {
        // A drag that belonged to this connection would end with it, at once.
        let detaches: Bool = command == .dragBegin && arguments["detach"] == nil
        self.command = command
        request = try arguments.request(command, adding: detaches ? ["detach=true"] : [])
        style = try OutputStyle(arguments)
        operands = arguments.operands
    }

    func run(against daemon: Daemon) throws(Failure) {
        switch (request, style) {
        case (.list, .json), (.ticks, .json):
            var text: String = ""
            _ = try daemon.ask([request]) { text += JSON($0).text + "\n" }
            try Console.print(text)
        case (.list(let patterns), .template(let template)):
            var text: String = ""
            try daemon.list(patterns) { text += template.filled(with: $0) + "\n" }
            try Console.print(text)
        case (.list(let patterns), .plain):
            try printSliders(patterns, of: daemon)
        case (.ticks, _):
            var rows: [[String]] = []
            _ = try daemon.ask([request]) { fields in
                guard let tick = Tick(fields) else { return }
                rows.append([tick.value.description, tick.position.description, tick.isPassed ? "passed" : ""])
            }
            try Console.print(Table.text(rows))
        case (.holdBegin(let name, _), _):
            // The hold would end with the connection anyway, but then nobody would wait for it to be saved.
            try printReply(to: [request, .dragEnd(name)], from: daemon)
            Console.report("a hold cannot outlive its command, so that was one step; sliderctl hold keeps it pressed")
        default:
            try printReply(to: [request], from: daemon)
        }
    }

    static func noMatch(for patterns: [String]) -> String {
        patterns.isEmpty
            ? "there are no sliders yet; sliderctl define NAME makes one"
            : "no slider matches \(patterns.map(\.cited).joined(separator: " or "))"
    }

    private static let unreadable: Failure = Failure(.noDaemon, "the answer is not one that sliderd gives")

    /// Prints the reply to the last of the requests.
    private func printReply(to requests: [Request], from daemon: Daemon) throws(Failure) {
        let reply: Fields
        if case .template(let template) = style {
            let replies: [Fields] = try daemon.ask(requests + [.describe(operands[0])])
            reply = replies[requests.count - 1]
            guard var slider = SliderDescription(replies[requests.count]) else { throw Self.unreadable }
            slider.state = SliderState(reply) ?? slider.state
            try Console.print(template.filled(with: slider) + "\n")
        } else {
            reply = try daemon.ask(requests)[requests.count - 1]
            try Console.print(style == .json ? json(of: reply) : text(of: reply))
        }
        if let note = request.clampingNote(for: reply) { Console.report(note) }
    }

    private func json(of reply: Fields) -> String { reply.pairs.isEmpty ? "" : JSON(reply).text + "\n" }

    private func text(of reply: Fields) throws(Failure) -> String {
        switch command {
        case .describe, .status, .hello:
            return Table.text(reply.entries.map { [$0.key, $0.value] })
        case .define, .remove, .sync, .ping, .unsubscribe, .quit:
            return ""
        default:
            guard let state = SliderState(reply) else { throw Self.unreadable }
            return state.value.description + "\n"
        }
    }

    private func printSliders(_ patterns: [NamePattern], of daemon: Daemon) throws(Failure) {
        var rows: [[String]] = [["NAME", "VALUE", "POSITION", "RANGE", "", ""]]
        try daemon.list(patterns) { slider in
            if slider.label != nil { rows[0][4] = "LABEL" }
            rows.append([
                slider.name, slider.reading, Bar.local.drawn(at: slider.state.position),
                "\(slider.bounds.lowerBound) to \(slider.bounds.upperBound)", slider.label ?? "",
                slider.remarks.joined(separator: ", "),
            ])
        }
        if rows.count > 1 { try Console.print(Table.text(rows)) } else { Console.report(Self.noMatch(for: operands)) }
    }
}
