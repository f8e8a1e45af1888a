import SliderProtocol

extension Subcommand {
    private static let printsChanges: String =
        "It prints NAME VALUE for each slider that changed, and names any that it skipped on standard error."

    static let scenes: [Subcommand] = [
        Subcommand(
            .sceneSave, in: .scenes,
            details: ["The scene becomes the levels and mutings of the sliders that match, or of all."],
            examples: [Example("The lights as they are", "sliderctl scene-save evening 'light/*'")]),
        Subcommand(
            .scenePut, in: .scenes, details: ["It makes the scene if need be, and moves nothing."],
            examples: [Example("Quiet in the evening", "sliderctl scene-put evening volume 20%")]),
        Subcommand(
            .sceneDefine, in: .scenes, details: ["Only the keys given change, and an empty value (over=) drops one."],
            examples: [Example("A name and a fade", "sliderctl scene-define evening --label 'Good evening' --over 3s")]),
        Subcommand(
            .sceneRecall, in: .scenes, details: ["The sliders change together or not at all.", printsChanges],
            examples: [
                Example("A crossfade", "sliderctl scene-recall evening --over 2s"),
                Example("Dim, and never brighten", "sliderctl scene-recall night 'light/*' --only down"),
            ]),
        Subcommand(.sceneShow, in: .scenes, examples: [Example("What it holds", "sliderctl scene-show evening")]),
        Subcommand(.sceneList, in: .scenes, examples: [Example("Every scene", "sliderctl scene-list")]),
        Subcommand(.sceneRemove, in: .scenes, examples: [Example("Forget one", "sliderctl scene-remove evening")]),
        Subcommand(
            .history, in: .scenes, details: ["A table in local time, oldest first. --json gives the time in UTC."],
            examples: [Example("Who turned it up?", "sliderctl history heating --limit 10")]),
        Subcommand(
            .undo, in: .scenes,
            details: [
                "Each undo goes further back. With no name it takes back a whole commit or recall.", printsChanges,
            ],
            examples: [Example("The last change", "sliderctl undo"), Example("One slider's", "sliderctl undo volume")]),
    ]

    static let batchOnly: [Subcommand] = [
        Subcommand(inBatch: .begin, "Two sliders as one", #"begin\nset low 18\nset high 22\ncommit"#),
        Subcommand(inBatch: .commit, "A crossfade", #"begin\nset a min\nset b max\ncommit over=2s"#),
        Subcommand(inBatch: .discard, "Change nothing after all", #"begin\nset volume max\ndiscard"#),
        Subcommand(
            inBatch: .report, "A fault, for as long as the batch runs", #"report lamp fault text=unplugged\nreports"#),
        Subcommand(inBatch: .restrict, "Only look, and only at lights", #"restrict light/* access=read\nlist"#),
    ]

    private init(inBatch command: Command, _ purpose: String, _ lines: String) {
        self.init(
            command.name, .batchOnly(command), in: .batchOnly, command.syntax.summary,
            details: ["It concerns only its own connection, so it is a line in a batch, with its flags as KEY=VALUE."],
            arguments: Self.arguments(of: command), flags: Self.flags(of: command),
            examples: [Example(purpose, #"printf '\#(lines)\n' | sliderctl batch"#)])
    }
}
