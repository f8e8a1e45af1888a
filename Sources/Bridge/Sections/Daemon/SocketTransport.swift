import SliderCore
import SliderLink
import SliderProtocol

/// The daemon's socket, on the loop.
final class SocketTransport: DaemonTransport {
    var onNews: (LinkNews<DaemonLink.Reply>) -> Void = { _ in }

    private let greeting: [Request]
    private let watch: Watch
    private let timer: Timer
    /// Shared by all sections, since each misses the daemon and the log should say so once.
    private let absence: Outage
    private let refusals: Outage
    private var link: Link<DaemonLink.Reply>
    private var pauses: BackOff = .retrying

    init(to endpoint: Endpoint, greeting: [Request], on loop: EventLoop, log: SectionLog, absence: Outage)
        throws(Refusal)
    {
        (self.greeting, self.absence) = (greeting, absence)
        (watch, timer) = (Watch(on: loop), Timer(on: loop.agenda))
        refusals = Outage(log: log, ending: "the daemon takes the connection now")
        link = try Link(to: endpoint, greeting: greeting, reconnects: true)
        watch.onReady = { [weak self] _ in self?.serve() }
        timer.onFire = { [weak self] in self?.serve() }
        timer.fireSoon()
    }

    var mirror: SliderMirror { link.mirror }

    func send(_ line: String, tag: @escaping DaemonLink.Reply) {
        link.queue(line: line.utf8, tag: tag)
        link.flush()
        watch.aim(at: link.interest)
    }

    private func serve() {
        // A link ends for good if its greeting is refused, but the daemon may yet be replaced by a newer one.
        if link.failure != nil {
            link = (try? Link(to: link.endpoint, greeting: greeting, reconnects: true)) ?? link
        }
        link.serve()
        while let news = link.next() {
            // Before anyone who hears of a loss can open something that gets the socket's number.
            if !link.isConnected { watch.stop() }
            note(news)
            onNews(news)
        }
        watch.aim(at: link.interest)
        timer.deadline = link.failure == nil ? link.deadline : .now + pauses.next()
    }

    private func note(_ news: LinkNews<DaemonLink.Reply>) {
        switch news {
        case .ready:
            absence.end()
            refusals.end()
        case .lost(.refused(let refusal), _) where link.failure != nil:
            let advice: String = "this section needs sliderd 0.2.0 or later"
            refusals.begin("the daemon refuses the connection (\(refusal)); \(advice)", severity: .error)
        case .lost(let cause, _):
            absence.begin("\(link.endpoint.trouble(cause)); waiting for it")
        default:
            break
        }
    }
}
