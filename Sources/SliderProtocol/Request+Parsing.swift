import SliderCore

extension Request {
    /// Reads a request from its words, as a line or a command line splits into them.
    package init(words: [String]) throws(Refusal) {
        let call: Invocation = try Invocation(words: words)
        self =
            switch call.command {
            case .set:
                try .set(
                    call.name(), Adjustment(parsing: call.operand ?? ""),
                    over: call.duration("over", allowingZero: true), expecting: call.number("if"),
                    force: call.flag("force"))
            case .step: try .step(call.name(), count: Self.count(call.operand), force: call.flag("force"))
            case .get: try .get(call.name())
            case .mute: try .mute(call.name(), Self.muting(call.operand), force: call.flag("force"))
            case .define: try .define(call.name(), Definition.settings(parsing: call.options))
            case .remove: try .remove(call.name())
            case .describe: try .describe(call.name())
            case .list: try .list(call.patterns())
            case .ticks: try .ticks(call.name())
            case .dragBegin: try .dragBegin(call.name(), DragOptions(call))
            case .dragMove: try .dragMove(call.name(), to: Number(parsing: call.operand ?? ""))
            case .dragEnd, .holdEnd: try .dragEnd(call.name(), force: call.flag("force"))
            case .dragCancel: try .dragCancel(call.name(), force: call.flag("force"))
            case .holdBegin: try .holdBegin(call.name(), HoldOptions(call))
            case .subscribe: try .subscribe(call.patterns(), definitions: call.option("definitions", Spelling.flag))
            case .unsubscribe: try .unsubscribe(call.patterns())
            case .hello: try .hello(client: call.option("client", Spelling.name))
            case .status: .status
            case .sync: .sync
            case .ping: .ping
            case .help: .help
            case .quit: .quit
            }
    }

    private static func count(_ word: String?) throws(Refusal) -> Int {
        guard let word else { return 1 }
        if let sign = sign(of: word) { return sign }
        guard let count = Number(word)?.whole else {
            throw Refusal(.invalid, "\(word.cited) is not a count; use up, down or a whole number up to 1e12")
        }
        return count
    }

    fileprivate static func sign(of word: String) -> Int? {
        switch word.lowercased() {
        case "up": 1
        case "down": -1
        default: nil
        }
    }

    private static func muting(_ word: String?) throws(Refusal) -> Muting {
        guard let word else { return .on }
        if let muting = Muting(rawValue: word.lowercased()) { return muting }
        guard let isOn = try? Spelling.flag(word) else {
            throw Refusal(.invalid, "\(word.cited) is not one of on, off, toggle")
        }
        return isOn ? .on : .off
    }
}

extension DragOptions {
    fileprivate init(_ call: Invocation) throws(Refusal) {
        try self.init(detach: call.flag("detach"), timeout: call.duration("timeout"), force: call.flag("force"))
        if let track = try call.number("track") {
            geometry = try DragGeometry(
                track: track, thumb: call.number("thumb") ?? 0, start: call.number("at"),
                tracking: call.option("tracking", Tracking.init(parsing:)),
                direction: call.option("direction", SliderDirection.init(parsing:)), isRightToLeft: call.flag("rtl"))
        } else if let stray = call.options.first(where: { !["detach", "timeout", "force"].contains($0.key) }) {
            throw Refusal(.invalid, "\(stray.key) is part of a drag's geometry, which needs track=LENGTH")
        }
    }
}

extension HoldOptions {
    fileprivate init(_ call: Invocation) throws(Refusal) {
        let word: String = call.operand ?? ""
        guard let sign = Request.sign(of: word) else { throw Refusal(.invalid, "\(word.cited) is not up or down") }
        try self.init(
            isUp: sign > 0, delay: call.duration("delay", allowingZero: true), every: call.duration("every"),
            timeout: call.duration("timeout"), force: call.flag("force"))
        guard every >= .milliseconds(10) else { throw Refusal(.invalid, "every must be at least 10ms") }
    }
}
