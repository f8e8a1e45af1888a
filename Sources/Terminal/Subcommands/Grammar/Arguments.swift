import SliderCore
import SliderProtocol

/// A command line sorted into its command, operands and flags, which are checked against the table.
struct Arguments {
    private(set) var subcommand: Subcommand?
    private(set) var operands: [String] = []
    /// What follows `--`, for a command that runs a program.
    private(set) var program: [String] = []
    /// In the order given. A flag that stands alone has the value `true`.
    private(set) var flags: [(name: String, value: String)] = []

    init(_ words: [String]) throws(Failure) {
        var rest: ArraySlice<String> = words[...]
        var takesFlags: Bool = true
        while let word = rest.popFirst() {
            if takesFlags, word == "--" {
                takesFlags = false
            } else if takesFlags, isFlag(word) {
                try takeFlag(word == "-h" ? "--help" : word, valueFrom: &rest)
            } else if subcommand == nil {
                subcommand = try Subcommand.named(word)
            } else if takesFlags, let (key, value) = Words.option(word), let flag = ownFlag(key) {
                try add(flag, value)
            } else if !takesFlags, subcommand?.takesProgram == true {
                program.append(word)
            } else {
                operands.append(word)
            }
        }
    }

    subscript(name: String) -> String? { flags.first { $0.name == name }?.value }

    /// A flag's value as `parse` reads it, or nil if the flag was not given.
    func value<Value>(_ name: String, _ parse: (String) throws(Refusal) -> Value) throws(Failure) -> Value? {
        guard let word = self[name] else { return nil }
        do {
            return try parse(word)
        } catch {
            throw .usage("--\(name): \(error.message)")
        }
    }

    func isOn(_ name: String) throws(Failure) -> Bool { try value(name, Spelling.flag) ?? false }

    func duration(_ name: String) throws(Failure) -> Duration? {
        try value(name) { word throws(Refusal) in try Duration(parsing: DecimalComma.normalized(word)) }
    }

    /// `-6` and `-5%` are values, and so is `-inf` where a value is due. `-` is standard input.
    private func isFlag(_ word: String) -> Bool {
        guard word.first == "-", let second = word.dropFirst().first else { return false }
        let isValueDue: Bool = subcommand?.arguments.dropFirst(operands.count).first?.kind == .word(.value)
        return second == "-" || word == "-h" || (second.isLetter && !isValueDue)
    }

    /// After a flag that takes a value, such a word shows that the value was left out. `--- {value} ---` does not.
    private static func isLongFlag(_ word: String) -> Bool {
        word.hasPrefix("--") && word.dropFirst(2).first?.isLetter != false
    }

    private func ownFlag(_ name: String) -> Subcommand.Flag? {
        subcommand?.flags.first { $0.name == name.lowercased() }
    }

    private mutating func takeFlag(_ word: String, valueFrom rest: inout ArraySlice<String>) throws(Failure) {
        let attached: (key: String, value: String)? = Words.option(word)
        let typed: String = attached?.key ?? word
        let name: String = typed.hasPrefix("--") ? typed.dropFirst(2).lowercased() : typed
        guard let flag = ownFlag(name) ?? Subcommand.globalFlags.first(where: { $0.name == name }) else {
            throw unknownFlag(typed)
        }
        let takesNextWord: Bool = flag.kind != nil || (ownFlag(name) != nil && rest.first.map(isSetting) == true)
        guard let value = attached?.value ?? (takesNextWord ? rest.popFirst() : "true"),
            attached != nil || !Self.isLongFlag(value)
        else { throw .usage("--\(name) needs a value, as in \(flag.usage)") }
        try add(flag, value)
    }

    /// Whether a word after a flag that can stand alone belongs to it, as in `--force true`.
    ///
    /// The other spellings of a flag give way to an operand, as in `mute volume --force off` and `set a --force 1`.
    private func isSetting(_ word: String) -> Bool {
        guard let arguments = subcommand?.arguments, (try? Spelling.flag(word)) != nil else { return false }
        let wantsOperand: Bool = operands.count < arguments.count || arguments.last?.presence == .repeated
        return !wantsOperand || ["true", "false"].contains(word.lowercased())
    }

    private mutating func add(_ flag: Subcommand.Flag, _ value: String) throws(Failure) {
        guard self[flag.name] == nil else { throw .usage("--\(flag.name) is given twice") }
        flags.append((flag.name, value))
    }

    private func unknownFlag(_ typed: String) -> Failure {
        let known: [String] = ((subcommand?.flags ?? []) + Subcommand.globalFlags).map { "--\($0.name)" }
        let hint: String = NearMiss.hint(for: typed, among: known)
        guard let subcommand else {
            let advice: String = "; sliderctl --help lists them, and a command's own flags go after it"
            return .usage("no global flag \(typed.cited)\(hint.isEmpty ? advice : hint)")
        }
        let advice: String =
            subcommand.takesProgram
            ? "; put -- before the command to run" : "; sliderctl \(subcommand.name) --help lists them"
        return .usage("\(subcommand.name) has no flag \(typed.cited)\(hint.isEmpty ? advice : hint)")
    }
}
