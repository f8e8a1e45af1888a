import SliderCore
import SliderProtocol

/// One request of the protocol, and its answer printed.
struct OneShot {
    let command: Command
    let request: Request
    let style: Style
    private let operands: [String]

    init(_ command: Command, _ arguments: Arguments) throws(Failure) {
        // A drag that belonged to this connection would end with it, at once.
        let detaches: Bool = command == .dragBegin && arguments["detach"] == nil
        self.command = command
        request = try arguments.request(command, adding: detaches ? ["detach=true"] : [])
        style = try Style(arguments)
        operands = arguments.operands
    }

    func run(against daemon: Daemon) throws(Failure) {
        if case .template(let template) = style { return try print(template, from: daemon) }
        let answer: Daemon.Answer = try daemon.ask([request])[0]
        try Console.print(style == .json ? json(of: answer) : text(of: answer))
        if let note = request.clampingNote(for: answer.closing) { Console.report(note) }
        if command == .list, style == .plain, answer.rows.isEmpty { Console.report(Self.noMatch(for: operands)) }
    }

    static func noMatch(for patterns: [String]) -> String {
        patterns.isEmpty
            ? "there are no sliders yet; sliderctl define NAME makes one"
            : "no slider matches \(patterns.map(\.cited).joined(separator: " or "))"
    }

    private func print(_ template: Template, from daemon: Daemon) throws(Failure) {
        var sliders: [SliderDescription]
        if command == .list {
            sliders = try daemon.ask([request])[0].rows.compactMap(SliderDescription.init)
        } else {
            let answers: [Daemon.Answer] = try daemon.ask([request, .describe(operands[0])])
            guard var slider = SliderDescription(answers[1].closing) else { throw Self.unreadable }
            slider.state = SliderState(answers[0].closing) ?? slider.state
            sliders = [slider]
            if let note = request.clampingNote(for: answers[0].closing) { Console.report(note) }
        }
        try Console.print(sliders.map { template.filled(with: $0) + "\n" }.joined())
    }

    private static let unreadable: Failure = Failure(.noDaemon, "the answer is not one that sliderd gives")

    private func json(of answer: Daemon.Answer) -> String {
        let lines: [Fields] = command == .list || command == .ticks ? answer.rows : [answer.closing]
        return lines.filter { !$0.pairs.isEmpty }.map { JSON($0).text + "\n" }.joined()
    }

    private func text(of answer: Daemon.Answer) throws(Failure) -> String {
        switch command {
        case .list:
            return Self.table(of: answer.rows.compactMap(SliderDescription.init))
        case .ticks:
            return Table.text(
                answer.rows.compactMap(Tick.init).map {
                    [$0.value.description, $0.position.description, $0.isPassed ? "passed" : ""]
                })
        case .describe, .status, .hello:
            return Table.text(answer.closing.entries.map { [$0.key, $0.value] })
        case .define, .remove, .sync, .ping:
            return ""
        default:
            guard let state = SliderState(answer.closing) else { throw Self.unreadable }
            return state.value.description + "\n"
        }
    }

    private static func table(of sliders: [SliderDescription]) -> String {
        guard !sliders.isEmpty else { return "" }
        let rows: [[String]] = sliders.map { slider in
            [
                slider.name, slider.reading, Bar.local.drawn(at: slider.state.position),
                "\(slider.bounds.lowerBound) to \(slider.bounds.upperBound)", slider.label ?? "",
                slider.remarks.joined(separator: ", "),
            ]
        }
        let hasLabels: Bool = sliders.contains { $0.label != nil }
        return Table.text([["NAME", "VALUE", "POSITION", "RANGE", hasLabels ? "LABEL" : "", ""]] + rows)
    }
}

extension Request {
    /// What to tell someone whose `set` was out of range. Whoever writes `-5` often means to go down by five.
    func clampingNote(for reply: Fields) -> String? {
        guard case .set(_, let adjustment, _, _, _) = self, let note = reply.clampingNote else { return nil }
        guard case .value(let value) = adjustment, value < 0, SliderState(reply).map({ $0.destination >= 0 }) == true
        else { return "\(adjustment) is \(note)" }
        return "\(value) is \(note); to lower it by \(-value), write \(-value)-"
    }
}

extension Fields {
    var clampingNote: String? {
        guard flag("clamped"), let state = SliderState(self) else { return nil }
        return "out of range, so \(state.name) goes to \(state.destination)"
    }
}
