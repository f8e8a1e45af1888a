import SliderCore
import SliderProtocol

/// What a command line asks for, with every word checked before anything is sent.
enum Job {
    case help(Subcommand?)
    case version
    case oneShot(OneShot)
    case watch(Watch)
    case hold(Hold)
    case bind(Bind)
    case feed(Feed)
    case batch(Batch)
    case export(Export)
    case panel([NamePattern], isRightToLeft: Bool, isPlain: Bool)

    init(_ arguments: Arguments) throws(Failure) {
        if try arguments.isOn("help") {
            self = .help(arguments.subcommand)
        } else if try arguments.isOn("version") {
            self = .version
        } else if let subcommand = arguments.subcommand {
            try arguments.checkOperands(for: subcommand)
            try self.init(subcommand.action, arguments)
        } else {
            throw .usage("give a command, as in sliderctl list; sliderctl --help shows them all")
        }
    }

    private init(_ action: Subcommand.Action, _ arguments: Arguments) throws(Failure) {
        if action == .export || action == .panel, try arguments.isOn("json") {
            throw .usage("this command has no JSON form; use list --json or watch --json")
        }
        self =
            switch action {
            case .request(let command): .oneShot(try OneShot(command, arguments))
            case .watch: .watch(try Watch(arguments))
            case .hold: .hold(try Hold(arguments))
            case .bind: .bind(try Bind(arguments))
            case .feed: .feed(try Feed(arguments))
            case .batch: .batch(try Batch(arguments))
            case .export: .export(try Export(arguments))
            case .panel:
                try .panel(arguments.patterns(), isRightToLeft: arguments.isOn("rtl"), isPlain: arguments.isOn("plain"))
            case .help: .help(try arguments.operands.first.map(Subcommand.named))
            }
    }
}

extension Arguments {
    /// The request that the operands and the protocol's keys among the flags spell.
    func request(_ command: Command, adding extra: [String] = []) throws(Failure) -> Request {
        let keys: [String] = command.syntax.options.map(\.key)
        let options: [String] = flags.filter { keys.contains($0.name) }.map { "\($0.name)=\($0.value)" }
        let words: [String] = operands + options + extra
        return try Failure.unlessRefused { () throws(Refusal) in try command.request(typed: words) }
    }

    /// The slider that the first operand names.
    func slider() throws(Failure) -> String {
        try Failure.unlessRefused { () throws(Refusal) in try Spelling.name(operands.first ?? "") }
    }

    func patterns() throws(Failure) -> [NamePattern] {
        try Failure.unlessRefused { () throws(Refusal) in try operands.map(NamePattern.init(parsing:)) }
    }

    fileprivate func checkOperands(for subcommand: Subcommand) throws(Failure) {
        let takesPath: Bool = subcommand.arguments.contains { $0.kind == .path }
        if !takesPath, let key = operands.lazy.compactMap({ Words.option($0)?.key }).first {
            let hint: String = NearMiss.hint(for: key, among: subcommand.flags.map(\.name))
            let advice: String = hint.isEmpty ? "; sliderctl \(subcommand.name) --help lists them" : hint
            throw .usage("\(subcommand.name) has no key \(key.cited)\(advice)")
        }
        if subcommand.takesProgram, operands.count > 1, self["file"] == nil {
            let example: String = "sliderctl \(subcommand.name) \(operands[0]) -- \(operands[1])"
            throw .usage("put -- before the command to run, as in \(example)")
        }
        let usage: String = "use sliderctl \(subcommand.usage)"
        guard operands.count >= subcommand.arguments.count(where: { $0.presence == .required }) else {
            throw .usage("too few arguments; \(usage)")
        }
        guard operands.count <= subcommand.arguments.count || subcommand.arguments.last?.presence == .repeated else {
            let takesText: Bool = subcommand.flags.contains {
                self[$0.name] != nil && [.word(.text), .template].contains($0.kind)
            }
            let advice: String = takesText ? "put quotes around text with spaces" : usage
            throw .usage("\(operands[subcommand.arguments.count].cited) is an argument too many; \(advice)")
        }
    }
}
