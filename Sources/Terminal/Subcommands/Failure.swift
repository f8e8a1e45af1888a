import SliderCore
import SliderProtocol

package enum ExitStatus: Int32, CaseIterable, Sendable {
    case done, refused, usage, noDaemon, unsaved

    package var summary: String {
        switch self {
        case .done: "Done"
        case .refused: "Refused; the reason is on standard error"
        case .usage: "Wrong usage"
        case .noDaemon: "No daemon, or no answer within --wait"
        case .unsaved: "Applied, but not saved"
        }
    }
}

/// Why `sliderctl` stops early: what it says, and how it exits.
struct Failure: Error, Equatable {
    let status: ExitStatus
    let message: String

    init(_ status: ExitStatus, _ message: String) {
        self.status = status
        self.message = message
    }

    /// A refusal exits the same way whether the daemon made it, or a check that `sliderctl` shares with the daemon.
    init(_ refusal: Refusal) {
        // A user's daemon runs on through an upgrade, and its own advice would be to read the help.
        let isOfSyntax: Bool = refusal.code == .syntax || refusal.code == .unknownCommand
        let novelties: [String] = (isOfSyntax ? Command.allCases : []).flatMap { command in
            ["no command \(command.name.cited)"]
                + command.syntax.options.map { "\(command.name) has no key \($0.key.cited)" }
        }
        let advice: String? = novelties.first(where: refusal.message.hasPrefix).map {
            "the daemon is older than sliderctl, and \($0.hasPrefix("no") ? "has" : "its") \($0); restart or upgrade it"
        }
        self.init(refusal.code == .unsaved ? .unsaved : .refused, advice ?? refusal.message)
    }

    static func usage(_ message: String) -> Failure { Failure(.usage, message) }

    static func unlessRefused<Value>(_ check: () throws(Refusal) -> Value) throws(Failure) -> Value {
        do {
            return try check()
        } catch {
            throw Failure(error)
        }
    }
}
