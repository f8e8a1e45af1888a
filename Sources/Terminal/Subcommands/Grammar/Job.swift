import SliderCore
import SliderPanel
import SliderProtocol

/// What a command line asks for, with every word checked before anything is sent.
enum Job {
    case help(Subcommand?)
    case version
    case oneShot(OneShot)
    case groupWrite(GroupWrite)
    case watch(Watch)
    case hold(HeldButton)
    case bind(Bind)
    case feed(Feed)
    case batch(Batch)
    case export(Export)
    case doctor(Doctor)
    case panel(Panel.Options)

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
        if case .request(let command) = action, let write = try GroupWrite(command, arguments) {
            self = .groupWrite(write)
            return
        }
        self =
            switch action {
            case .request(let command): .oneShot(try OneShot(command, arguments))
            case .watch: .watch(try Watch(arguments))
            case .hold: .hold(try HeldButton(arguments))
            case .bind: .bind(try Bind(arguments))
            case .feed: .feed(try Feed(arguments))
            case .batch: .batch(try Batch(arguments))
            case .export: .export(try Export(arguments))
            case .doctor: .doctor(try Doctor(arguments))
            case .panel: .panel(try Panel.Options(arguments))
            case .help: .help(try arguments.operands.first.map(Subcommand.named))
            case .batchOnly(let command):
                throw .usage(
                    "\(command.name) lasts only as long as its connection, so give it as a line to sliderctl batch")
            }
    }
}

extension Panel.Options {
    fileprivate init(_ arguments: Arguments) throws(Failure) {
        self.init()
        patterns = try arguments.patterns()
        isRightToLeft = try arguments.isOn("rtl")
        isPlain = try arguments.isOn("plain")
        isReadOnly = try arguments.isOn("read-only")
        switch (try arguments.isOn("compact"), try arguments.isOn("roomy")) {
        case (true, true): throw .usage("give --compact or --roomy, not both")
        case (false, false): break
        case (let isChosen, _): isCompact = isChosen
        }
    }
}
