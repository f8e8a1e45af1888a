import SliderConfig
import SliderCore
import SliderSystem

/// The daemon's log, on standard error.
struct Log {
    var level: LogLevel = .info
    private let isJournal: Bool = Systemd.isJournal(.standardError)

    func callAsFunction(_ severity: LogLevel, _ message: @autoclosure () -> String) {
        guard severity <= level else { return }
        let (priority, label): (Int, String) =
            switch severity {
            case .error: (3, "error: ")
            case .warning: (4, "warning: ")
            case .info: (6, "")
            case .debug: (7, "debug: ")
            }
        let prefix: String = isJournal ? "<\(priority)>" : "sliderd: \(label)"
        // There is nowhere left to report a log that cannot be written.
        try? Channel.standardError.write("\(prefix)\(message().onOneLine)\n")
    }
}
