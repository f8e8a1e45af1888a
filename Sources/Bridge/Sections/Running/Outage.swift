import SliderCore
import SliderSystem

/// The log, with each line saying which section it is about.
package struct SectionLog {
    /// Empty for what concerns them all.
    package var heading: String
    private let write: (LogLevel, () -> String) -> Void

    package init(heading: String = "", write: @escaping (LogLevel, () -> String) -> Void) {
        self.heading = heading
        self.write = write
    }

    package init(_ log: Log) { self.init { severity, message in log(severity, message()) } }

    package func callAsFunction(_ severity: LogLevel, _ message: @autoclosure () -> String) {
        write(severity) { heading.isEmpty ? message() : "\(heading) \(message())" }
    }
}

/// Something that is not working. It is logged once and so is its end, and the rest only for debugging.
///
/// One that comes and goes all the time, or that other people's input causes, gets ten lines in ten seconds.
package final class Outage {
    private static let mostLines: Int = 10
    private static let period: Duration = .seconds(10)

    /// What is wrong; nil if nothing is.
    package private(set) var message: String?
    /// The same, unless it is only a wait for something that is free to be away.
    private(set) var fault: String?
    /// Called when `message` has changed.
    var onChange: () -> Void = {}

    private let log: SectionLog
    private let ending: String?
    private var severity: LogLevel?
    private var periodEnd = Instant(nanoseconds: 0)
    private var linesInPeriod: Int = 0

    package init(log: SectionLog, ending: String? = nil) {
        self.log = log
        self.ending = ending
    }

    package func begin(_ message: String, severity: LogLevel = .warning, isFault: Bool = true) {
        if self.message == nil, note(message, severity: severity) {
            self.severity = severity
        } else if self.message != nil {
            log(.debug, message)
        }
        become(message, isFault: isFault)
    }

    /// The same, but another cause is logged afresh, as when a broker that is back refuses the password.
    package func renew(_ message: String, isFault: Bool = true) {
        if self.message != nil, self.message != message { note(message) }
        begin(message, isFault: isFault)
    }

    package func end() {
        if let severity = severity.take(), let ending { log(max(severity, .info), ending) }
        become(nil, isFault: false)
    }

    /// Logs a trouble that is over as it happens, such as a bad message. Returns false if it is one too many.
    @discardableResult
    package func note(_ message: @autoclosure () -> String, severity: LogLevel = .warning, at now: Instant = .now)
        -> Bool
    {
        if periodEnd <= now { (periodEnd, linesInPeriod) = (now + Self.period, 0) }
        guard linesInPeriod < Self.mostLines else { return false }
        linesInPeriod += 1
        let notice: String = linesInPeriod < Self.mostLines ? "" : " (more like this are not logged for a few seconds)"
        log(severity, message() + notice)
        return true
    }

    private func become(_ new: String?, isFault: Bool) {
        guard message != new else { return }
        (message, fault) = (new, isFault ? new : nil)
        onChange()
    }
}
