import SliderCore
import SliderLink
import SliderProtocol
import SliderSystem

/// A subscription that outlasts the daemon's restarts, paced. `watch` and `bind` differ only in what they do with it.
struct Follower {
    enum News {
        case paced(Pacer.Verdict)
        /// Connected, with no slider to show.
        case nothingMatches
        case disconnected
    }

    private let patterns: [NamePattern]
    private let link: Link<Void>
    private var pacer: Pacer
    /// As they were last passed on.
    private var faults: [String: String] = [:]

    /// If it `followsFaults`, a change of one comes as a value.
    init(
        _ patterns: [NamePattern], pacing: Pacing, at endpoint: Endpoint, reconnects: Bool, followsFaults: Bool = false
    ) throws(Failure) {
        self.patterns = patterns
        link = try endpoint.link(
            greeting: [.subscribe(patterns, definitions: true, reports: followsFaults ? true : nil)],
            reconnects: reconnects)
        pacer = Pacer(pacing)
    }

    /// Waits for news, for one of the other descriptors or for the deadline.
    mutating func wait(for others: inout [pollfd], until deadline: Instant? = nil) throws(Failure) -> [News] {
        try link.waitOrFail(for: &others, until: earlier(deadline, pacer.deadline))
        var news: [News] = []
        while let arrival = link.next() {
            link.report(arrival)
            switch arrival {
            case .update(let update):
                faults[update.slider.name] = update.slider.state.fault
                news += pacer.accept(update, at: .now).map(News.paced)
            case .event(let line):
                guard case .reportEvent(let event) = line.response, let slider = link.mirror[event.report.name],
                    faults[slider.name] != event.fault
                else { continue }
                faults[slider.name] = event.fault
                let value: Event = .value(slider.state, cause: .catchUp, by: event.report.client)
                news += pacer.accept(Update(value, slider: slider), at: .now).map(News.paced)
            case .ready where link.mirror.sliders.isEmpty:
                let absence: String = OneShot.noMatch(for: patterns.isEmpty ? ["*"] : patterns.map(\.text))
                Console.report("\(absence) yet; waiting for one")
                news.append(.nothingMatches)
            case .lost:
                news += pacer.flush(at: .now).map(News.paced) + [.disconnected]
            case .ready, .reconnected, .row, .reply, .overdue:
                break
            }
        }
        return news + pacer.release(at: .now).map(News.paced)
    }
}

extension Pacing {
    init(_ arguments: Arguments) throws(Failure) {
        try self.init(
            isSettledOnly: arguments.isOn("settled"), every: arguments.duration("every"),
            debounce: arguments.duration("debounce"), except: arguments.value("except", Spelling.name),
            skipsInitial: arguments.isOn("no-initial"))
    }
}
