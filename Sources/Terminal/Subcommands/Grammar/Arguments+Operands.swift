import SliderCore
import SliderLink
import SliderProtocol

extension Arguments {
    /// The request that the operands and the protocol's keys among the flags spell.
    func request(_ command: Command, operands: [String]? = nil, adding extra: [String] = []) throws(Failure) -> Request
    {
        let keys: [String] = command.syntax.options.map(\.key)
        let options: [String] = flags.filter { keys.contains($0.name) }.map { "\($0.name)=\($0.value)" }
        let words: [String] = (operands ?? self.operands) + options + extra
        return try Failure.unlessRefused { () throws(Refusal) in try command.request(typed: words) }
    }

    /// The slider that the first operand names.
    func slider() throws(Failure) -> String {
        try Failure.unlessRefused { () throws(Refusal) in try Spelling.name(operands.first ?? "") }
    }

    /// The first operand, as a pattern.
    func pattern() throws(Failure) -> NamePattern {
        try Failure.unlessRefused { () throws(Refusal) in try NamePattern(parsing: operands.first ?? "") }
    }

    func patterns() throws(Failure) -> [NamePattern] {
        try Failure.unlessRefused { () throws(Refusal) in try operands.map(NamePattern.init(parsing:)) }
    }

    func checkOperands(for subcommand: Subcommand) throws(Failure) {
        let takesPath: Bool = subcommand.arguments.contains { $0.kind == .path }
        if !takesPath, let key = operands.lazy.compactMap({ Words.option($0)?.key }).first {
            let hint: String = NearMiss.hint(for: key, among: subcommand.flags.map(\.name))
            let advice: String = hint.isEmpty ? "; sliderctl \(subcommand.name) --help lists them" : hint
            throw .usage("\(subcommand.name) has no key \(key.cited)\(advice)")
        }
        if subcommand.takesProgram, operands.count > 1, program.isEmpty, self["file"] == nil {
            let example: String = "sliderctl \(subcommand.name) \(operands[0]) -- \(operands[1])"
            throw .usage("put -- before the command to run, as in \(example)")
        }
        var usage: String { "use sliderctl \(subcommand.usage)" }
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
