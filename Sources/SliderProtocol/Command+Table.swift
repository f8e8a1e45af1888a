import SliderCore

extension Command {
    private typealias Argument = Syntax.Argument
    private typealias Option = Syntax.Option

    private static let slider: Argument = Argument(.slider)
    private static let patterns: Argument = Argument(.pattern, .repeated)
    private static let force: Option = Option("force", .flag, "End someone else's drag or hold first")
    private static let timeout: Option = Option("timeout", .duration, "End the edit after this long without a write")

    package var syntax: Syntax { Self.syntax(of: self) }

    private static func syntax(of command: Command) -> Syntax {
        switch command {
        case .set:
            Syntax(
                "Move a slider to a value, or by a distance", [slider, Argument(.value)],
                options: [
                    Option("over", .duration, "Fade there over this long"),
                    Option("if", .number, "Only if this is the value now"), force,
                ])
        case .step: Syntax("Move a slider by increments", [slider, Argument(.count, .optional)], options: [force])
        case .get: Syntax("Show a slider's value", [slider])
        case .mute:
            Syntax(
                "Park a slider at its minimum, or bring its level back",
                [slider, Argument(.keyword(Muting.allCases.map(\.rawValue)), .optional)], options: [force])
        case .define:
            Syntax("Create a slider, or change its keys", [slider], options: DefinitionKey.allCases.map(option))
        case .remove: Syntax("Delete a slider", [slider])
        case .describe: Syntax("Show a slider's state and definition", [slider])
        case .list: Syntax("Show all sliders, or those that match", [patterns])
        case .ticks: Syntax("Show a slider's ticks", [slider])
        case .dragBegin:
            Syntax(
                "Begin a drag, which keeps other writers out", [slider],
                options: geometry + [
                    Option("detach", .flag, "Let the drag outlive the connection"), timeout, force,
                ])
        case .dragMove: Syntax("Move a drag's pointer to a coordinate", [slider, Argument(.number)])
        case .dragEnd: Syntax("End a drag, keeping the value", [slider], options: [force])
        case .dragCancel: Syntax("End a drag, going back to where it began", [slider], options: [force])
        case .holdBegin:
            Syntax(
                "Press a button that steps until it is released", [slider, Argument(.keyword(["up", "down"]))],
                options: [
                    Option("delay", .duration, "The pause before it repeats (400ms)"),
                    Option("every", .duration, "The time between repeats (80ms)"), timeout, force,
                ])
        case .holdEnd: Syntax("Release a held button", [slider], options: [force])
        case .subscribe:
            Syntax(
                "Hear the current values, then every change", [patterns],
                options: [Option("definitions", .flag, "Hear of definitions too")])
        case .unsubscribe: Syntax("Drop some patterns, or all", [patterns])
        case .hello:
            Syntax("Show the daemon's version", options: [Option("client", .client, "Name this connection")])
        case .status: Syntax("Show how the daemon is doing")
        case .sync: Syntax("Wait until everything is on disk")
        case .ping: Syntax("Check that the daemon answers")
        case .help: Syntax("List the commands")
        case .quit: Syntax("Close the connection")
        }
    }

    private static let geometry: [Option] = [
        Option("track", .number, "The track's length, in any unit; needed for drag-move"),
        Option("thumb", .number, "The thumb's length (0)"),
        Option("at", .number, "Where the pointer went down"),
        option(for: .tracking), option(for: .direction),
        Option("rtl", .flag, "Leading is on the right"),
    ]

    private static func option(for key: DefinitionKey) -> Option {
        let (kind, summary): (Syntax.Kind, String) =
            switch key {
            case .min: (.number, "The lowest value (0)")
            case .max: (.number, "The highest value (1)")
            case .step: (.number, "The distance between stops (0.001); 0 is continuous")
            case .increment: (.increment, "How far one step moves (a given step, else 1%)")
            case .default: (.number, "The first value (min)")
            case .scale: (.scale, "How position maps to value (linear)")
            case .label: (.text, "What to call the slider")
            case .unit: (.text, "What follows the value")
            case .minLabel: (.text, "What stands at the low end")
            case .maxLabel: (.text, "What stands at the high end")
            case .style: (.keyword(SliderStyle.known.map(\.rawValue)), "How to draw it (thumb)")
            case .color: (.color, "The colour of the fill: #rrggbb or a name")
            case .trackColor: (.color, "The colour of the rest of the track")
            case .direction: (.keyword(SliderDirection.known.map(\.rawValue)), "The way that the value grows")
            case .tracking: (.keyword(Tracking.known.map(\.rawValue)), "How a drag follows the pointer")
            }
        return Option(key.rawValue, kind, summary)
    }
}
