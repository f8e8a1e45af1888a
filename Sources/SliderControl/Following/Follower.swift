import SliderCore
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
    private let link: Link
    private var mirror: SliderMirror = SliderMirror()
    private var pacer: Pacer
    private var awaitsSnapshot: Bool = false

    init(_ patterns: [NamePattern], pacing: Pacing, link: Link) {
        self.patterns = patterns
        self.link = link
        pacer = Pacer(pacing)
    }

    /// Waits for news, for one of the other descriptors or for the deadline.
    mutating func wait(for others: inout [pollfd], until deadline: Instant? = nil) throws(Failure) -> [News] {
        var news: [News] = []
        let wake: Instant? = earlier(deadline, pacer.deadline)
        for arrival in try link.wait(for: &others, until: wake, isOwedReply: awaitsSnapshot) {
            switch arrival {
            case .opened:
                link.send(try Daemon.line(.subscribe(patterns, definitions: true)).utf8)
                mirror.beginSnapshot()
                awaitsSnapshot = true
            case .line(let line):
                news += try read(Response(line: line))
            case .lost:
                news += pacer.flush(at: .now).map(News.paced) + [.disconnected]
            }
        }
        return news + pacer.release(at: .now).map(News.paced)
    }

    private mutating func read(_ response: Response) throws(Failure) -> [News] {
        switch response {
        case .event(let event):
            return pace(mirror.apply(event))
        case .ok:
            awaitsSnapshot = false
            let removals: [News] = pace(mirror.endSnapshot())
            guard mirror.isEmpty else { return removals }
            let absence: String = OneShot.noMatch(for: patterns.isEmpty ? ["*"] : patterns.map(\.text))
            Console.report("\(absence) yet; waiting for one")
            return removals + [.nothingMatches]
        case .refused(let refusal):
            throw Failure(refusal)
        case .row, .unknown:
            return []
        }
    }

    private mutating func pace(_ updates: [Update]) -> [News] {
        updates.flatMap { pacer.accept($0, at: .now) }.map(News.paced)
    }
}
