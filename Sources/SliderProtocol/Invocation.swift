import SliderCore

/// A request's words sorted into command, arguments and options, and counted against the command's syntax.
struct Invocation {
    let command: Command
    private(set) var options: [(key: String, value: String)] = []
    /// The command's own word, and then its arguments.
    private let words: [Word]

    init(words: [Word]) throws(Refusal) {
        let entry: Command.Entry = try Command.entry(for: words.first ?? Word(start: nil, count: 0))
        command = entry.command
        if words.contains(where: { $0.contains(UInt8(ascii: "=")) }) {
            self.words = words.filter { !$0.contains(UInt8(ascii: "=")) }
            for (key, value) in words.compactMap({ Words.option($0.text) }) {
                try add(key.lowercased(), value, keys: entry.keys)
            }
        } else {
            self.words = words
        }
        guard entry.arity.contains(self.words.count - 1) else {
            let fault: String = self.words.count - 1 < entry.arity.lowerBound ? "too few" : "too many"
            let hint: String =
                command == .define ? "define NAME [KEY=VALUE...], with quotes around spaces" : command.usage
            throw Refusal(.syntax, "\(fault) arguments; use \(hint)")
        }
    }

    private mutating func add(_ key: String, _ value: String, keys: [String]) throws(Refusal) {
        guard keys.contains(key) else {
            let hint: String = NearMiss.hint(for: key, among: keys)
            let choices: String = keys.isEmpty ? "; it takes none" : "; it takes \(keys.joined(separator: ", "))"
            throw Refusal(.syntax, "\(command.rawValue) has no key \(key.cited)\(hint.isEmpty ? choices : hint)")
        }
        guard !options.contains(where: { $0.key == key }) else { throw Refusal(.syntax, "\(key) is given twice") }
        options.append((key, value))
    }

    /// The slider that the command is about.
    func name() throws(Refusal) -> String { try Spelling.name(words[1]) }

    /// The argument after the name; `operand` where the syntax requires one.
    var optionalOperand: Word? { words.count > 2 ? operand : nil }
    var operand: Word { words[2] }

    func patterns() throws(Refusal) -> [NamePattern] {
        try words.dropFirst().map { word throws(Refusal) in try NamePattern(parsing: word.text) }
    }

    @inline(__always)
    func option<Value>(_ key: String, _ parse: (String) throws(Refusal) -> Value) throws(Refusal) -> Value? {
        guard !options.isEmpty, let word = options.first(where: { $0.key == key })?.value else { return nil }
        do {
            return try parse(word)
        } catch {
            throw Refusal(error.code, "\(key): \(error.message)")
        }
    }

    @inline(__always)
    func flag(_ key: String) throws(Refusal) -> Bool { try option(key, Spelling.flag) ?? false }

    @inline(__always)
    func number(_ key: String) throws(Refusal) -> Number? { try option(key, Number.init(parsing:)) }

    @inline(__always)
    func duration(_ key: String, allowingZero: Bool = false) throws(Refusal) -> Duration? {
        try option(key) { word throws(Refusal) in try Duration(parsing: word, allowingZero: allowingZero) }
    }
}
