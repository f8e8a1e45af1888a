import SliderCore
import SliderProtocol

extension Command {
    /// The request that a person means by these words after the command: as the protocol has it, but for numbers
    /// with a decimal comma.
    package func request(typed words: [String]) throws(Refusal) -> Request {
        let syntax: Syntax = syntax
        var arguments: ArraySlice<Syntax.Argument> = syntax.arguments[...]
        let normalized: [String] = try words.map { word throws(Refusal) in
            let kind: WordKind? =
                if let key = Words.option(word)?.key.lowercased() {
                    syntax.options.first { $0.key == key }?.kind
                } else {
                    arguments.popFirst()?.kind
                }
            let hasComma: Bool = word.utf8.contains(UInt8(ascii: ","))
            return hasComma && kind?.isNumeric == true ? try DecimalComma.normalized(word) : word
        }
        return try Request(words: [rawValue] + normalized)
    }
}
