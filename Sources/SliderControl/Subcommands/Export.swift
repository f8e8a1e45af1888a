import SliderCore
import SliderProtocol

/// Prints the requests that bring sliders back as they are now.
struct Export {
    let patterns: [NamePattern]
    let isValuesOnly: Bool

    init(_ arguments: Arguments) throws(Failure) {
        patterns = try arguments.patterns()
        isValuesOnly = try arguments.isOn("values")
    }

    func run(against daemon: Daemon) throws(Failure) {
        var text: String = ""
        try daemon.list(patterns) { slider in
            for line in lines(for: slider) { text += line + "\n" }
        }
        if text.isEmpty { Console.report(OneShot.noMatch(for: patterns.map(\.text))) }
        try Console.print(text)
    }

    func lines(for slider: SliderDescription) -> [String] {
        let name: String = slider.name
        let level: Number = slider.state.restore ?? slider.state.destination
        var lines: [String] = []
        if !isValuesOnly, !slider.isConfigured {
            lines.append((["define", name] + slider.definition.settings.map(\.text)).joined(separator: " "))
        }
        // A slider that is muted when this is applied would take a `set` to its minimum for an echo, and ignore it.
        if level == slider.bounds.lowerBound { lines.append("mute \(name) off") }
        lines.append("set \(name) \(level)")
        if slider.state.isMuted { lines.append("mute \(name) on") }
        return lines
    }
}
