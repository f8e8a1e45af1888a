import SliderCore

/// A request's words sorted into command, arguments and options, and counted against the command's syntax.
struct Invocation {
    let command: Command
    let arguments: ArraySlice<String>
    private(set) var options: [(key: String, value: String)] = []

    init(words: [String]) throws(Refusal) {
        command = try Command(parsing: words.first ?? "")
        let syntax: Syntax = command.syntax
        let rest: ArraySlice<String> = words.dropFirst()
        let hasOptions: Bool = rest.contains(where: Words.isOption)
        arguments = hasOptions ? rest.filter { !Words.isOption($0) }[...] : rest
        if hasOptions {
            for (key, value) in rest.compactMap(Words.option) { try add(key.lowercased(), value, syntax: syntax) }
        }
        guard syntax.arity.contains(arguments.count) else {
            let fault: String = arguments.count < syntax.arity.lowerBound ? "too few" : "too many"
            let hint: String =
                command == .define ? "define NAME [KEY=VALUE...], with quotes around spaces" : command.usage
            throw Refusal(.syntax, "\(fault) arguments; use \(hint)")
        }
    }

    private mutating func add(_ key: String, _ value: String, syntax: Syntax) throws(Refusal) {
        guard syntax.options.contains(where: { $0.key == key }) else {
            let keys: [String] = syntax.options.map(\.key)
            let hint: String = NearMiss.hint(for: key, among: keys)
            let choices: String = keys.isEmpty ? "; it takes none" : "; it takes \(keys.joined(separator: ", "))"
            throw Refusal(.syntax, "\(command.rawValue) has no key \(key.cited)\(hint.isEmpty ? choices : hint)")
        }
        guard !options.contains(where: { $0.key == key }) else { throw Refusal(.syntax, "\(key) is given twice") }
        options.append((key, value))
    }

    /// The slider that the command is about.
    func name() throws(Refusal) -> String { try Spelling.name(arguments[arguments.startIndex]) }

    /// The argument after the name.
    var operand: String? { arguments.count > 1 ? arguments[arguments.startIndex + 1] : nil }

    func patterns() throws(Refusal) -> [NamePattern] { try arguments.map(NamePattern.init(parsing:)) }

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
