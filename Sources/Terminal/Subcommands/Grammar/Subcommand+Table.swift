import SliderProtocol

extension Subcommand {
    /// In the order that help lists them.
    package static let all: [Subcommand] = values + scripting + sliders + scenes + edits + daemon + batchOnly

    /// What `sliderctl` is for, in one line.
    package static let purpose: String = "Read, move and follow the sliders that sliderd keeps"

    /// These may stand before or after any command.
    package static let globalFlags: [Flag] = [
        Flag("socket", .path, "The daemon's socket, if it is not in the usual place"),
        Flag("system", nil, "Use the system service's socket"),
        Flag("as", .word(.client), "The name that others see for this client"),
        Flag("json", nil, "Print one JSON object a line"),
        Flag("wait", .word(.duration), "How long to wait for an answer (10s)"),
        Flag("help", nil, "Show help for sliderctl, or for the command"),
        Flag("version", nil, "Show the version"),
    ]

    /// The uses that people come for, shown before any command is chosen.
    package static let commonUses: [Example] = [
        Example("Make a slider", "sliderctl define volume max=100 step=1 increment=5"),
        Example("A volume key", "sliderctl step volume up"),
        Example("An on-screen display", "sliderctl watch volume --no-initial --format '{percent}' | wob"),
        Example("A Waybar module", "sliderctl watch volume --waybar"),
        Example("A slow monitor", "sliderctl bind monitor --settled -- ddcutil setvcp 10 '{value}'"),
        Example("Lights that dim at night", "sliderctl set lamp 10% --over 30m --only down"),
        Example("Save a scene", "sliderctl scene-save evening 'light/*'"),
        Example("Fade to it", "sliderctl scene-recall evening --over 2s"),
        Example("Take back a slip", "sliderctl undo"),
        Example("Why does it not work?", "sliderctl doctor"),
    ]

    private static let takesPattern: String =
        "With * in NAME it changes all the matches as one, and prints NAME VALUE for each that changed."

    static let format = Flag("format", .template, "Print this in place of the value")

    private static let values: [Subcommand] = [
        Subcommand(
            .get, in: .values, flags: [format],
            examples: [
                Example("The value alone", "sliderctl get volume"),
                Example("For people", "sliderctl get volume --format '{label} {bar} {percent}%'"),
            ]),
        Subcommand(
            .set, in: .values,
            details: [
                """
                VALUE is a number (40, -6dB), a position (40%), a mark's name, min, max or default; or a move by an \
                amount (5+, 5-) or along the track (5%+, 5%-, +5%, -5%). The slider goes to the nearest stop in its \
                range, and its value is printed. A fade goes on in the daemon until it ends or something else moves \
                the slider.
                """, takesPattern,
            ], flags: [format],
            examples: [
                Example("Go to a value", "sliderctl set volume 40"),
                Example("Lower it by five", "sliderctl set volume 5-"),
                Example("Fade", "sliderctl set lamp 10% --over 30m"),
                Example("Dim, and never brighten", "sliderctl set 'light/*' 20% --only down"),
                Example("Prepare a level in silence", "sliderctl set mic 80 --muted"),
                Example("A device under a master was moved by hand", "sliderctl set ch/1 30 --output"),
                Example("Only if nobody has moved it", "sliderctl set volume 50 --if 40"),
            ]),
        Subcommand(
            .step, in: .values,
            details: ["COUNT is a whole number of increments, signed, and 1 if left out.", takesPattern],
            flags: [format],
            examples: [
                Example("A volume key", "sliderctl step volume up"),
                Example("Three increments down", "sliderctl step volume -3"),
                Example("A key that cycles", "sliderctl step fan --wrap"),
            ]),
        Subcommand(
            .mute, in: .values,
            details: ["Without a keyword it mutes.", takesPattern + " toggle then mutes all, unless all are muted."],
            flags: [format],
            examples: [
                Example("A mute key", "sliderctl mute volume toggle"),
                Example("A group", "sliderctl mute 'ch/*' toggle"),
            ]),
        Subcommand(
            .fadeEnd, in: .values, flags: [format], examples: [Example("Stay here", "sliderctl fade-end lamp")]),
    ]

    private static let sliders: [Subcommand] = [
        Subcommand(
            .list, in: .sliders, details: ["In a PATTERN, * stands for any run of characters."],
            flags: [Flag("format", .template, "Print this for each slider in place of the table")],
            examples: [
                Example("A table with bars", "sliderctl list"),
                Example("Some names", "sliderctl list 'lamp.*' --format '{name}'"),
            ]),
        Subcommand(
            .define, in: .sliders,
            details: [
                """
                Only the keys given change, and an empty value (label=) puts a key back to its default. The value \
                is kept, and snapped to the new stops.
                """
            ],
            examples: [
                Example("Whole numbers, five a step", "sliderctl define volume max=100 step=1 increment=5"),
                Example("Finer at the dark end", "sliderctl define screen max=255 step=1 scale=power:2 increment=5%"),
                Example("Named stops", "sliderctl define fan max=3 step=1 marks=off,low,medium,high"),
                Example("Two thumbs", "sliderctl define low below=high gap=1"),
                Example("Under a master", "sliderctl define ch/1 master=main order=1"),
                Example("A sunrise that outlasts a restart", "sliderctl define dawn max=100 fades=resume"),
                Example("Change one key", "sliderctl define lamp --label 'Living room'"),
            ]),
        Subcommand(.remove, in: .sliders, examples: [Example("Forget a slider", "sliderctl remove lamp")]),
        Subcommand(
            .describe, in: .sliders, flags: [Flag("format", .template, "Print this in place of the keys")],
            examples: [Example("Every key", "sliderctl describe volume")]),
        Subcommand(
            .part, in: .sliders, details: ["It works from either thumb, where define NAME below= needs the lower."],
            examples: [Example("Two sliders again", "sliderctl part high")]),
        Subcommand(.ticks, in: .sliders, examples: [Example("Where the marks are", "sliderctl ticks volume")]),
    ]

    private static let edits: [Subcommand] = [
        Subcommand(
            .dragBegin, in: .edits,
            details: [
                """
                The drag outlives this command. It belongs to the name given with --as, and all clients without a \
                name count as one. It ends with drag-end or drag-cancel, or after 30s without a write, and is \
                saved only then.
                """
            ], flags: [format],
            examples: [
                Example("Keep other scripts out", "sliderctl --as knob drag-begin volume"),
                Example("Follow a pointer", "sliderctl --as bar drag-begin volume --track 200 --at 80"),
            ]),
        Subcommand(
            .dragMove, in: .edits, details: ["The drag must have been begun with --track. In any other, use set."],
            flags: [format], examples: [Example("The pointer is at 120", "sliderctl --as bar drag-move volume 120")]),
        Subcommand(
            .dragEnd, in: .edits, flags: [format],
            examples: [Example("Let go", "sliderctl --as knob drag-end volume")]),
        Subcommand(
            .dragCancel, in: .edits, flags: [format],
            examples: [Example("Undo the drag", "sliderctl --as knob drag-cancel volume")]),
        Subcommand(
            "hold", .hold, in: .edits, "Keep a button pressed, printing each value",
            details: ["It steps once, pauses, and then repeats until the time is up or it is interrupted."],
            arguments: arguments(of: .holdBegin),
            flags: [Flag("for", .word(.duration), "Let go after this long")] + flags(of: .holdBegin) + [format],
            examples: [Example("Turn it up for two seconds", "sliderctl hold volume up --for 2s")]),
        Subcommand(
            .holdBegin, in: .edits,
            details: ["A hold ends with its connection, so here it makes one step. To keep it pressed, use hold."],
            flags: [format], examples: [Example("One press", "sliderctl hold-begin volume up")]),
        Subcommand(
            .holdEnd, in: .edits, flags: [format],
            examples: [Example("Stop a hold that runs elsewhere", "sliderctl hold-end volume --force")]),
    ]

    private static let onlyInABatch: String =
        "It concerns only its own connection, so it changes nothing except as a line in a batch."

    private static let daemon: [Subcommand] = [
        Subcommand(
            "doctor", .doctor, in: .daemon, "Find out why something does not work",
            details: [
                """
                It shows the socket, the versions, the storage, who is connected, each fault, the bridge's sections \
                that are not at work, sliders that programs are fighting over and those that are held, with what to \
                do. It exits 1 if something is wrong, also when there is no daemon.
                """
            ], arguments: [], examples: [Example("The lamp does not follow", "sliderctl doctor")]),
        Subcommand(.status, in: .daemon, examples: [Example("Is everything being saved?", "sliderctl status")]),
        Subcommand(
            .reports, in: .daemon, examples: [Example("Do the lamps work?", "sliderctl reports 'light/*'")]),
        Subcommand(.clients, in: .daemon, examples: [Example("Who is connected?", "sliderctl clients")]),
        Subcommand(.sync, in: .daemon, examples: [Example("Before the power is cut", "sliderctl sync")]),
        Subcommand(
            .ping, in: .daemon, details: ["It prints nothing; the exit status tells."],
            examples: [Example("In a script", "sliderctl ping --wait 1s && echo running")]),
        Subcommand(.hello, in: .daemon, examples: [Example("Which release is running?", "sliderctl hello")]),
        Subcommand(
            .unsubscribe, in: .daemon, details: [onlyInABatch],
            examples: [Example("No effect", "sliderctl unsubscribe")]),
        Subcommand(.quit, in: .daemon, details: [onlyInABatch], examples: [Example("No effect", "sliderctl quit")]),
        Subcommand(
            "help", .help, in: .daemon, "Show this, or a command's flags and examples",
            arguments: [Argument(.subcommand, .optional)], examples: [Example("About watch", "sliderctl help watch")]),
    ]
}
