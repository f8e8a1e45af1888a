import SliderProtocol

extension Subcommand {
    private static let patterns: [Argument] = [.init(.word(.pattern), .repeated)]
    private static let slider: [Argument] = [.init(.word(.slider))]
    private static let noReconnect = Flag("no-reconnect", nil, "Exit 3 when there is no daemon")
    private static let waits: String = "It waits for a daemon that is not up yet, and carries on after a restart."

    private static let pacing: [Flag] = [
        Flag("settled", nil, "Nothing during a drag, hold or fade, then the value it ended on"),
        Flag("every", .word(.duration), "At most this often for each slider; the last value always comes"),
        Flag("debounce", .word(.duration), "Only once the value has rested this long"),
        Flag("except", .word(.client), "Skip this client's changes, which breaks feedback loops"),
        Flag("no-initial", nil, "Only changes, not the value at the start"),
        noReconnect,
    ]

    static let scripting: [Subcommand] = [
        Subcommand(
            "watch", .watch, aliases: [.subscribe], in: .scripting, "Print the current values, then each change",
            details: [
                """
                The lines are "value NAME VALUE", "editing-changed NAME true|false" and "removed NAME". In a \
                PATTERN, * stands for any run of characters. It exits as soon as its reader has gone.
                """, waits,
            ], arguments: patterns,
            flags: [
                Flag("format", .template, "Print this for each value, and nothing else"),
                Flag("waybar", nil, "Print JSON for a Waybar custom module; --format shapes its text"),
                Flag("count", .lineCount, "Exit after this many lines"),
                Flag("definitions", nil, "Print definitions too"),
            ] + pacing,
            examples: [
                Example("Everything", "sliderctl watch"),
                Example("An on-screen display", "sliderctl watch volume --no-initial --format '{percent}' | wob"),
                Example("A Waybar module", "sliderctl watch volume --waybar --format 'vol {percent}%'"),
                Example("Wait for the next change", "sliderctl watch volume --no-initial --count 1"),
            ]),
        Subcommand(
            "bind", .bind, in: .scripting, "Run a command, or write a file, now and after each change",
            details: [
                """
                Templates are filled into the command's arguments, and no shell is involved. Each slider has one \
                run at a time, and its newest value always runs last. A run that fails is reported and tried again, \
                since devices wake late. In a PATTERN, * stands for any run of characters.
                """, waits,
            ], arguments: [Argument(.word(.pattern))] + patterns,
            flags: [
                Flag("file", .path, "Write the value to this file, in place of running a command"),
                Flag("format", .template, "What to write to the file ({value})"),
                Flag("jobs", .word(.wholeNumber), "The most commands that run at once (\(Bind.usualJobs))"),
            ] + pacing,
            examples: [
                Example("A file that another program reads", "sliderctl bind fan --file ~/fan-speed"),
                Example("A slow monitor", "sliderctl bind monitor --settled -- ddcutil setvcp 10 '{value}'"),
                Example("One command for every light", "sliderctl bind 'lights/*' -- set-light '{name}' '{value}'"),
            ]),
        Subcommand(
            "feed", .feed, in: .scripting, "Set a slider from each line of standard input",
            details: [
                """
                A line is whatever may follow "set NAME". A bad line is reported with its number and skipped, and \
                the exit status is then 1.
                """, waits,
            ], arguments: slider,
            flags: [
                Flag("range", .range, "Lines are numbers from A to B, laid on the whole track; M is its middle"),
                Flag("pickup", nil, "Ignore the input until it reaches the slider, and again once others move that"),
                noReconnect,
            ],
            examples: [
                Example("From a program", "seq 0 10 100 | sliderctl feed volume"),
                Example("A MIDI fader with a centre", "fader | sliderctl feed pan --range 0:64:127 --pickup"),
                Example("From MQTT", "mosquitto_sub -t home/lamp/set | sliderctl --as mqtt feed lamp"),
            ]),
        Subcommand(
            "batch", .batch, in: .scripting, "Send requests from a file or standard input",
            details: [
                """
                Each line is a request of the protocol, sent as soon as it comes. Errors and clamped values are \
                reported with their line number. The lines after an error still run, and the exit status is then 1.
                """,
                """
                With --atomic the lines are set, step and mute, and all of them apply or none. --over, --force and \
                --skip-held go with it.
                """,
            ], arguments: [Argument(.path, .optional)],
            flags: [
                Flag("quiet", nil, "Print no replies"),
                Flag("reconnect", nil, "Wait for the daemon, and carry on after a restart"),
                Flag("atomic", nil, "Apply the input as one transaction"),
            ] + flags(of: .commit),
            examples: [
                Example("Restore a backup", "sliderctl batch --quiet sliders.txt"),
                Example("Fade to a preset", "sliderctl batch --quiet --atomic --over 2s evening.txt"),
                Example("Two requests", #"printf 'set lamp 20\nmute volume\n' | sliderctl batch"#),
            ]),
        Subcommand(
            "export", .export, aliases: [.dump], in: .scripting,
            "Print requests that batch turns back into the sliders",
            details: [
                """
                It covers definitions, values, muting, pairs, masters and scenes, all as of one moment. A fading \
                slider gives its target, and a slider from the configuration file gives no definition.
                """
            ], arguments: patterns,
            flags: [Flag("values", nil, "Leave out definitions and scenes, which makes a preset")],
            examples: [
                Example("A backup", "sliderctl export > sliders.txt"),
                Example("A preset", "sliderctl export --values 'lamp.*' > evening.txt"),
            ]),
        Subcommand(
            "panel", .panel, in: .scripting, "Show the sliders live in the terminal, for mouse and keys",
            details: ["Without a terminal it prints the sliders once, and exits."], arguments: patterns,
            flags: [
                Flag("compact", nil, "One row for each slider, and narrow faders; the default for a long page"),
                Flag("roomy", nil, "Each slider in its own style, however many there are"),
                Flag("read-only", nil, "Show the sliders, and change nothing"),
                Flag("rtl", nil, "Lay it out from right to left"),
                Flag("plain", nil, "For screen readers: the same keys, and a line for each change"),
            ],
            examples: [
                Example("Every slider", "sliderctl panel"), Example("Some, spoken", "sliderctl panel 'lamp.*' --plain"),
            ]),
    ]
}
