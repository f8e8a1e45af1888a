import SliderCore
import SliderSystem

/// A key of the `[daemon]` section.
enum DaemonKey: String, CaseIterable {
    case socket
    case socketMode = "socket-mode"
    case database, durability
    case logLevel = "log-level"

    func apply(_ value: String, to configuration: inout Configuration, paths: PathResolver) throws(Refusal) {
        do throws(Refusal) {
            switch self {
            case .socket: configuration.socket = try paths.socket(value)
            case .socketMode: configuration.socketMode = try Self.mode(value)
            case .database: configuration.database = try paths.file(value)
            case .durability: configuration.durability = try Self.keyword(value)
            case .logLevel: configuration.logLevel = try Self.keyword(value)
            }
        } catch {
            throw Refusal(error.code, "\(rawValue): \(error.message)")
        }
    }

    /// The value as a file would spell it, if there is one.
    func value(in configuration: Configuration) -> String? {
        switch self {
        case .socket: configuration.socket.map(PathResolver.spelling)
        case .socketMode: "0" + String(configuration.socketMode | 0o1000, radix: 8).dropFirst()
        case .database: configuration.database.map(PathResolver.spelling)
        case .durability: configuration.durability.rawValue
        case .logLevel: configuration.logLevel.rawValue
        }
    }

    private static func mode(_ word: String) throws(Refusal) -> mode_t {
        let digits: Substring = word.suffix(3)
        guard ["", "0", "0o"].contains(word.dropLast(3)), digits.count == 3, digits.allSatisfy(\.isNumber),
            let mode = mode_t(digits, radix: 8)
        else { throw Refusal(.invalid, "\(word.cited) is not a mode; use three octal digits, as in 0600 or 0660") }
        return mode
    }

    private static func keyword<Word: CaseIterable & RawRepresentable<String>>(_ word: String) throws(Refusal) -> Word {
        guard let keyword = Word(rawValue: word.lowercased()) else {
            let choices: String = Word.allCases.map(\.rawValue).joined(separator: ", ")
            throw Refusal(.invalid, "\(word.cited) is not one of \(choices)")
        }
        return keyword
    }
}
