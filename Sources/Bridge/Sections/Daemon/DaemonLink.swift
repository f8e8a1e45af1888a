import SliderCore
import SliderLink
import SliderProtocol

/// How a request ended.
package enum RequestOutcome {
    /// A change that is not saved yet is in force all the same, and comes with no fields.
    case done(Fields?, rows: [DaemonLine] = [])
    case refused(Refusal)
    /// The daemon is away. The request may or may not have run.
    case lost

    package var refusal: Refusal? { if case .refused(let refusal) = self { refusal } else { nil } }
}

/// What a section hears from the daemon.
package enum DaemonNews {
    /// The mirror is whole, and requests are taken.
    case ready
    case lost
    /// A slider has changed since `ready`.
    case update(Update)
    /// Any other event since `ready`, such as a scene's or a report's. The mirror has it already.
    case event(DaemonLine)
}

/// What carries a `DaemonLink`'s lines: a socket, or in a simulation the engine itself.
package protocol DaemonTransport: AnyObject {
    var mirror: SliderMirror { get }
    var onNews: (LinkNews<DaemonLink.Reply>) -> Void { get set }

    func send(_ line: String, tag: @escaping DaemonLink.Reply)
}

/// A section's connection to the daemon, made again whenever it is lost.
package final class DaemonLink {
    package typealias Reply = (RequestOutcome) -> Void

    package var onNews: (DaemonNews) -> Void = { _ in }
    /// Whether the greeting has been answered. No request goes before that, so none can get ahead of a `restrict`.
    package private(set) var isReady: Bool = false

    private let transport: any DaemonTransport
    private var rows: [DaemonLine] = []
    private var conditions: [String: Condition] = [:]
    /// Oldest first.
    private var troubles: [(source: ObjectIdentifier, text: String)] = []

    package init(over transport: any DaemonTransport) {
        self.transport = transport
        transport.onNews = { [weak self] in self?.hear($0) }
    }

    package var mirror: SliderMirror { transport.mirror }

    /// `finish` is called once, and at once if the request cannot be sent.
    package func ask(_ request: Request, then finish: @escaping Reply = { _ in }) {
        guard isReady else { return finish(.lost) }
        do {
            transport.send(try request.line(), tag: finish)
        } catch {
            finish(.refused(error))
        }
    }

    /// Calls back once every event up to now has been heard, or the daemon has gone.
    package func catchUp(then finish: @escaping () -> Void) { ask(.ping) { _ in finish() } }

    /// Says how acting on a slider goes, now and whenever the daemon or the slider is back. Nil withdraws that.
    package func report(_ condition: Condition?, on slider: String) {
        guard conditions[slider] != condition else { return }
        conditions[slider] = condition
        sendReport(on: slider)
    }

    /// Makes a trouble the connection's own fault, now and whenever the daemon is back. Nil withdraws it. Of several
    /// sources, the daemon hears of the one whose text is oldest.
    package func state(_ trouble: String?, for source: ObjectIdentifier) {
        guard trouble != troubles.first(where: { $0.source == source })?.text else { return }
        troubles.removeAll { $0.source == source }
        if let trouble { troubles.append((source, trouble)) }
        sendTrouble()
    }

    /// It is no part of the greeting, since a daemon from before 0.3.0 refuses it.
    private func sendTrouble() { ask(.hello(client: nil, fault: troubles.first?.text.asText ?? "")) }

    /// A daemon from before reports refuses it, which is no harm.
    private func sendReport(on slider: String) {
        guard mirror[slider] != nil else { return }
        switch conditions[slider] {
        case .working(let remark): ask(.report(slider, .ok, text: remark?.asText))
        case .failing(let text): ask(.report(slider, .fault, text: text.asText))
        case nil: ask(.report(slider, .withdrawn))
        }
    }

    private func hear(_ news: LinkNews<Reply>) {
        switch news {
        case .ready:
            isReady = true
            for slider in conditions.keys { sendReport(on: slider) }
            if !troubles.isEmpty { sendTrouble() }
            onNews(.ready)
        case .lost(_, let unanswered):
            (isReady, rows) = (false, [])
            onNews(.lost)
            for finish in unanswered { finish(.lost) }
        case .update(let update) where isReady:
            let slider: String = update.slider.name
            if case .defined = update.event, conditions[slider] != nil { sendReport(on: slider) }
            onNews(.update(update))
        case .event(let line) where isReady:
            onNews(.event(line))
        case .row(let line, _):
            rows.append(line.copy)
        case .reply(let line, let finish):
            let rows: [DaemonLine] = rows
            self.rows = []
            switch line.result {
            case .success(let fields): finish(.done(fields, rows: rows))
            case .failure(let refusal): finish(refusal.code == .unsaved ? .done(nil) : .refused(refusal))
            }
        case .update, .event, .reconnected, .overdue:
            break
        }
    }
}
