import SliderCore

extension Request {
    /// Reads a request from its words, as a line or a command line splits into them.
    package init(words: [String]) throws(Refusal) {
        self = try words.joined().withWord { bytes throws(Refusal) in
            var end: Int = 0
            let lent: [Word] = words.map { word in
                end += word.utf8.count
                return Word(rebasing: bytes[end - word.utf8.count..<end])
            }
            return try Request(lent: lent)
        }
    }

    init(lent words: [Word]) throws(Refusal) {
        let call: Invocation = try Invocation(words: words)
        self =
            switch call.command {
            case .set:
                try .set(
                    call.name(), Adjustment(parsing: call.operand),
                    over: call.duration("over", allowingZero: true), expecting: call.number("if"),
                    force: call.flag("force"))
            case .step: try .step(call.name(), count: Self.count(call.optionalOperand), force: call.flag("force"))
            case .get: try .get(call.name())
            case .mute: try .mute(call.name(), Self.muting(call.optionalOperand?.text), force: call.flag("force"))
            case .define: try .define(call.name(), Definition.settings(parsing: call.options))
            case .remove: try .remove(call.name())
            case .describe: try .describe(call.name())
            case .list: try .list(call.patterns())
            case .ticks: try .ticks(call.name())
            case .dragBegin: try .dragBegin(call.name(), DragOptions(call))
            case .dragMove: try .dragMove(call.name(), to: Number(parsing: call.operand))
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

    private static func count(_ word: Word?) throws(Refusal) -> Int {
        guard let word else { return 1 }
        if let sign = sign(of: word) { return sign }
        guard let count = (try? Number(parsing: word))?.whole else {
            let fault: String = word.contains(UInt8(ascii: ",")) ? "has a comma" : "is not a count"
            throw Refusal(.invalid, "\(word.text.cited) \(fault); use up, down or a whole number up to 1e12")
        }
        return count
    }

    fileprivate static func sign(of word: Word) -> Int? { word.spells("up") ? 1 : word.spells("down") ? -1 : nil }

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
        guard let sign = Request.sign(of: call.operand) else {
            throw Refusal(.invalid, "\(call.operand.text.cited) is not up or down")
        }
        try self.init(
            isUp: sign > 0, delay: call.duration("delay", allowingZero: true), every: call.duration("every"),
            timeout: call.duration("timeout"), force: call.flag("force"))
        guard every >= .milliseconds(10) else { throw Refusal(.invalid, "every must be at least 10ms") }
    }
}
