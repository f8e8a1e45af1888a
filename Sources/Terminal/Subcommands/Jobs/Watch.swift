import SliderCore
import SliderLink
import SliderProtocol
import SliderSystem

/// Prints the current values, then each change.
struct Watch {
    enum Output {
        case events(OutputStyle)
        case waybar(Waybar)
    }

    private(set) var pacing: Pacing
    private let patterns: [NamePattern]
    private let output: Output
    private let count: Int?
    private let showsDefinitions: Bool
    private let reconnects: Bool
    private let followsFaults: Bool

    init(_ arguments: Arguments) throws(Failure) {
        patterns = try arguments.patterns()
        pacing = try Pacing(arguments)
        showsDefinitions = try arguments.isOn("definitions")
        reconnects = try !arguments.isOn("no-reconnect")
        let template: Template? = try arguments.template()
        followsFaults = try arguments.isOn("waybar") || template?.has(.fault) == true
        count = try arguments.value("count") { word throws(Refusal) in
            guard let count = Number(word)?.whole, count > 0 else {
                throw Refusal(.invalid, "\(word.cited) is not a whole number above 0")
            }
            return count
        }
        if try arguments.isOn("waybar") {
            guard !pacing.skipsInitial else { throw .usage("--waybar needs the current value, so drop --no-initial") }
            output = .waybar(Waybar(template: template))
            pacing.pacesEverything = true
        } else {
            output = .events(try OutputStyle(arguments))
        }
    }

    func run(against endpoint: Endpoint) throws(Failure) {
        signal(SIGPIPE, SIG_IGN)
        var follower = try Follower(
            patterns, pacing: pacing, at: endpoint, reconnects: reconnects, followsFaults: followsFaults)
        var remaining: Int = count ?? .max
        var shown: String?
        while remaining > 0 {
            // Asking for no event leaves the hang-up and the error, which is how a reader's going shows while idle.
            var reader: [pollfd] = [FileDescriptor.standardOutput.interest(in: 0)]
            var text: String = ""
            for line in try follower.wait(for: &reader).compactMap(line) where remaining > 0 && line != shown {
                text += line + "\n"
                remaining -= 1
                // A bar need not be told what it shows already.
                if case .waybar = output { shown = line }
            }
            guard reader[0].revents == 0, try Console.offer(text) else { return }
        }
    }

    func line(for news: Follower.News) -> String? {
        switch (output, news) {
        case (.events(let style), .paced(.deliver(let update))):
            return line(for: update, in: style)
        case (.waybar(let waybar), .paced(.deliver(let update))):
            if case .removed = update.event { return Waybar.hidden }
            return waybar.line(for: update.slider, by: update.client)
        case (.waybar, .nothingMatches):
            return Waybar.hidden
        case (.waybar, .disconnected):
            return Waybar.disconnected
        case (.events, _), (.waybar, .paced(.withdraw)):
            return nil
        }
    }

    private func line(for update: Update, in style: OutputStyle) -> String? {
        switch (style, update.event) {
        case (_, .defined) where !showsDefinitions: nil
        case (.json, _): update.json.text
        case (.template(let template), .value): template.filled(with: update)
        case (.template, _): nil
        case (.plain, .value(let state, _, _)): "value \(state.name) \(state.value)"
        case (.plain, .editingChanged(let name, let isEditing, _, _, _, _)): "editing-changed \(name) \(isEditing)"
        case (.plain, .removed(let name, _, _)): "removed \(name)"
        case (.plain, .defined(let slider)):
            (["defined", slider.name] + slider.definition.settings.map(\.text) + slider.laterKeys.map(\.text)).joined(
                separator: " ")
        }
    }
}
