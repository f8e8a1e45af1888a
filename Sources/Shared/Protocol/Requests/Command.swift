import SliderCore

/// The protocol's commands. Those that come most often are first, since a word is looked up in this order.
package enum Command: String, NamedCase, Sendable {
    case set, step, get
    case dragMove = "drag-move"
    case mute, define, remove, describe, list, ticks, part, dump
    case dragBegin = "drag-begin"
    case dragEnd = "drag-end"
    case dragCancel = "drag-cancel"
    case holdBegin = "hold-begin"
    case holdEnd = "hold-end"
    case fadeEnd = "fade-end"
    case begin, commit, discard
    case sceneSave = "scene-save"
    case scenePut = "scene-put"
    case sceneDefine = "scene-define"
    case sceneRecall = "scene-recall"
    case sceneShow = "scene-show"
    case sceneList = "scene-list"
    case sceneRemove = "scene-remove"
    case history, undo, restrict, report, reports, clients
    case subscribe, unsubscribe, hello, status, sync, ping, help, quit

    func makeSpec() -> Spec {
        switch self {
        case .set:
            Spec(
                "Move a slider to a value, or by a distance", [.slider, Argument(.value)],
                [
                    .over, Option("if", .number, "Only if this is the value now"),
                    Option("since", .wholeNumber, "Only if it has not changed after this seq"), .only,
                    Option("muted", .flag, "Make VALUE the level, and this the muting"),
                    Option("output", .flag, "VALUE is the output that is wanted under its master"), .held, .force,
                ], needs: .move, reply: .state
            ) { .write(try Write(.set(Adjustment($0.operand)), $0)) }
        case .step:
            Spec(
                "Move a slider by increments", [.slider, Argument(.count, .optional)],
                [.over, Option("wrap", .flag, "From one end, go to the other"), .held, .force], needs: .move,
                reply: .state
            ) { .write(try Write(.step(count: $0.count()), $0)) }
        case .get:
            Spec("Show a slider's value", [.slider], needs: .read, reply: .state) { try .get($0.name()) }
        case .mute:
            Spec(
                "Park a slider at its minimum, or bring its level back",
                [.slider, Argument(.keyword(Muting.names), .optional)], [.over, .held, .force], needs: .move,
                reply: .state
            ) { .write(try Write(.mute($0.muting()), $0)) }
        case .define:
            Spec(
                "Create a slider, or change its keys", [.slider], DefinitionKey.allCases.map(Option.init),
                needs: .all, reply: .state
            ) { try .define($0.name(), Definition.settings(parsing: $0.options)) }
        case .remove: Spec("Delete a slider", [.slider], needs: .all, reply: .done) { try .remove($0.name()) }
        case .describe:
            Spec("Show a slider's state and definition", [.slider], needs: .read, reply: .facts) {
                try .describe($0.name())
            }
        case .list:
            Spec("Show all sliders, or those that match", [.patterns], needs: .read, reply: .sliders) {
                try .list($0.patterns())
            }
        case .ticks: Spec("Show a slider's ticks", [.slider], needs: .read, reply: .ticks) { try .ticks($0.name()) }
        case .part:
            Spec(
                "Part a slider from the other thumb of its pair", [.slider],
                [Option("members", .flag, "Free its members too")], needs: .all, reply: .done
            ) { try .part($0.name(), freesMembers: $0.flag("members")) }
        case .dump:
            Spec("Show all sliders and scenes as of one moment", needs: .read, reply: .done) { _ in .dump }
        case .dragBegin:
            Spec(
                "Begin a drag, which keeps other writers out", [.slider],
                Option.geometry + [Option("detach", .flag, "Let the drag outlive the connection"), .timeout, .force],
                needs: .move, reply: .state
            ) { try .dragBegin($0.name(), DragOptions($0)) }
        case .dragMove:
            Spec("Move a drag's pointer to a coordinate", [.slider, Argument(.number)], needs: .move, reply: .state) {
                try .dragMove($0.name(), to: Number(parsing: $0.operand))
            }
        case .dragEnd, .holdEnd:
            Spec(
                self == .dragEnd ? "End a drag, keeping the value" : "Release a held button", [.slider], [.force],
                needs: .move, reply: .state
            ) { try .dragEnd($0.name(), force: $0.flag("force")) }
        case .dragCancel:
            Spec("End a drag, going back to where it began", [.slider], [.force], needs: .move, reply: .state) {
                try .dragCancel($0.name(), force: $0.flag("force"))
            }
        case .holdBegin:
            Spec(
                "Press a button that steps until it is released", [.slider, Argument(.keyword(["up", "down"]))],
                [
                    Option("delay", .duration, "The pause before it repeats (400ms)"),
                    Option("every", .duration, "The time between repeats (80ms)"), .timeout, .force,
                ], needs: .move, reply: .state
            ) { try .holdBegin($0.name(), HoldOptions($0)) }
        case .fadeEnd:
            Spec("Stop a fade where it is", [.slider], needs: .move, reply: .state) { try .fadeEnd($0.name()) }
        case .begin: Spec("Queue the writes that follow", needs: .move, reply: .done) { _ in .begin }
        case .commit:
            Spec("Make the queued writes as one", [], [.over, .force, .skipHeld], needs: .move, reply: .changes) {
                try .commit(CommitOptions($0))
            }
        case .discard: Spec("Drop the queued writes", needs: .move, reply: .done) { _ in .discard }
        case .sceneSave:
            Spec("Save all sliders as a scene, or those that match", [.scene, .patterns], needs: .all, reply: .done) {
                try .sceneSave($0.name(), $0.patterns(after: 1))
            }
        case .scenePut:
            Spec(
                "Put one slider's level in a scene, moving nothing", [.scene, .slider, Argument(.value)],
                [
                    Option("muted", .flag, "The scene mutes it"),
                    Option("exact", .flag, "Keep the number as it is, even if there is no such slider"),
                ], needs: .all, reply: .done
            ) {
                try .scenePut(
                    $0.name(), slider: $0.name(at: 1), Adjustment($0.argument(2)), isMuted: $0.flag("muted"),
                    isExact: $0.flag("exact"))
            }
        case .sceneDefine:
            Spec(
                "Change a scene's own keys", [.scene],
                [
                    Option("label", .text, "What to call the scene"),
                    Option("over", .duration, "How long a recall fades for, unless it says otherwise"),
                    Option("order", .number, "Its place on the page and the panel"),
                ], needs: .all, reply: .done
            ) { try .sceneDefine($0.name(), $0.sceneSettings()) }
        case .sceneRecall:
            Spec(
                "Move a scene's sliders, or those that match, as one", [.scene, .patterns],
                [.over, .only, .force, .skipHeld], needs: .move, reply: .changes
            ) {
                try .sceneRecall(
                    $0.name(), $0.patterns(after: 1), only: $0.option("only", Way.init(parsing:)), CommitOptions($0))
            }
        case .sceneShow:
            Spec("Show a scene's levels", [.scene], needs: .read, reply: .levels) { try .sceneShow($0.name()) }
        case .sceneList: Spec("Show all scenes", needs: .read, reply: .scenes) { _ in .sceneList }
        case .sceneRemove: Spec("Delete a scene", [.scene], needs: .all, reply: .done) { try .sceneRemove($0.name()) }
        case .history:
            Spec(
                "Show who changed what, and when", [.patterns],
                [
                    Option("limit", .wholeNumber, "How many of the newest entries (100)"),
                    Option("undoable", .flag, "Only what an undo with no name would take back"),
                ], needs: .read, reply: .history
            ) { try $0.history() }
        case .undo:
            Spec(
                "Take back the latest change, or a slider's", [Argument(.slider, .optional)], [.over, .force],
                needs: .move, reply: .changes
            ) { try .undo($0.argumentCount > 0 ? $0.name() : nil, CommitOptions($0)) }
        case .restrict:
            Spec(
                "Narrow this connection for good", [.patterns],
                [Option("access", .keyword(Access.names), "What it may still do (all)")], needs: .read, reply: .done
            ) { try .restrict($0.patterns(), $0.option("access", Access.init(parsing:)) ?? .all) }
        case .report:
            Spec(
                "Say how acting on a slider is going", [.slider, Argument(.keyword(ReportStatus.names))],
                [Option("text", .text, "What is wrong, and what to do")], needs: .move, reply: .done
            ) { try $0.report() }
        case .reports:
            Spec("Show how the sliders' devices are doing", [.patterns], needs: .read, reply: .reports) {
                try .reports($0.patterns())
            }
        case .clients: Spec("Show who is connected", needs: .all, reply: .clients) { _ in .clients }
        case .subscribe:
            Spec(
                "Hear the current values, then every change", [.patterns],
                [
                    Option("definitions", .flag, "Hear of definitions too"),
                    Option("scenes", .flag, "Hear of scenes too"),
                    Option("reports", .flag, "Hear of reports too"),
                ],
                needs: .read, reply: .done
            ) {
                try .subscribe(
                    $0.patterns(), definitions: $0.option("definitions", Spelling.flag),
                    scenes: $0.option("scenes", Spelling.flag), reports: $0.option("reports", Spelling.flag))
            }
        case .unsubscribe:
            Spec("Drop some patterns, or all", [.patterns], needs: .read, reply: .done) {
                try .unsubscribe($0.patterns())
            }
        case .hello:
            Spec(
                "Show the daemon's version", [],
                [
                    Option("client", .client, "Name this connection"),
                    Option("fault", .text, "What keeps this connection from its work, and what to do"),
                ], needs: .read, reply: .facts
            ) { try .hello(client: $0.option("client", Spelling.name), fault: $0.option("fault", Spelling.text)) }
        case .status: Spec("Show how the daemon is doing", needs: .read, reply: .facts) { _ in .status }
        case .sync: Spec("Wait until everything is on disk", needs: .move, reply: .done) { _ in .sync }
        case .ping: Spec("Check that the daemon answers", needs: .read, reply: .done) { _ in .ping }
        case .help: Spec("List the commands", needs: .read, reply: .done) { _ in .help }
        case .quit: Spec("Close the connection", needs: .read, reply: .done) { _ in .quit }
        }
    }
}

private typealias Argument = Syntax.Argument
private typealias Option = Syntax.Option

extension Argument {
    fileprivate static let slider = Argument(.slider)
    fileprivate static let scene = Argument(.scene)
    fileprivate static let patterns = Argument(.pattern, .repeated)
}

extension Option {
    fileprivate static let force = Option("force", .flag, "End someone else's drag or hold first")
    fileprivate static let over = Option("over", .duration, "Fade there over this long")
    fileprivate static let only = Option("only", .keyword(Way.names), "Only if the level moves that way")
    fileprivate static let held = Option("held", .flag, "Only if this client is dragging or holding it")
    fileprivate static let skipHeld = Option("skip-held", .flag, "Leave out sliders that someone is editing")
    fileprivate static let timeout = Option("timeout", .duration, "End the edit after this long without a write")
    fileprivate static let geometry: [Option] = [
        Option("track", .number, "The track's length, in any unit; needed for drag-move"),
        Option("thumb", .number, "The thumb's length (0)"),
        Option("at", .number, "Where the pointer went down"),
        Option(.tracking), Option(.direction),
        Option("rtl", .flag, "Leading is on the right"),
    ]

    fileprivate init(_ key: DefinitionKey) { self.init(key.name, key.spec.kind, key.spec.summary) }
}
