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
