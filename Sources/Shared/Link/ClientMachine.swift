import SliderCore
import SliderProtocol
import SliderSystem

/// A client's side of the conversation: it greets each new connection, pairs replies with requests, keeps the mirror,
/// and knows when an answer is overdue and when to connect again. It is handed the time, and does no I/O.
package struct ClientMachine<Tag> {
    private enum State {
        case absent(retry: Instant)
        /// So many requests of the greeting have been answered.
        case greeting(answered: Int)
        case ready
        case ended(LinkFailure)
    }

    private static var askingForReports: String { " reports=true" }

    package let reconnects: Bool
    /// Empty unless the greeting subscribes.
    package private(set) var mirror = SliderMirror()

    private var lines: [String]
    /// Whether this daemon is older than reports. A user's runs on through an upgrade, and has no faults to tell of.
    private var lacksReports: Bool = false
    private let subscribes: Bool
    private let wait: Duration?
    private var state: State = .absent(retry: Instant(nanoseconds: 0))
    private var unanswered: ArraySlice<Tag> = []
    private var overdue: Instant?
    /// Nil unless the owner has been told that the daemon is away.
    private var backOff: BackOff?
    private var news: ArraySlice<LinkNews<Tag>> = []

    /// A `hello` goes before the `greeting`. A `subscribe` in it must ask for definitions.
    package init(_ endpoint: Endpoint, greeting: [Request], reconnects: Bool) throws(Refusal) {
        let requests: [Request] = [.hello(client: endpoint.client)] + greeting
        lines = try requests.map { request throws(Refusal) in try request.line() }
        subscribes = greeting.contains { if case .subscribe = $0 { true } else { false } }
        wait = endpoint.wait
        self.reconnects = reconnects
    }

    /// The lines that each connection starts with.
    package var greeting: [String] {
        lines.map {
            lacksReports && $0.hasSuffix(Self.askingForReports) ? String($0.dropLast(Self.askingForReports.count)) : $0
        }
    }

    package var isConnected: Bool {
        switch state {
        case .greeting, .ready: true
        case .absent, .ended: false
        }
    }

    package var isReady: Bool { if case .ready = state { true } else { false } }

    /// Why it has ended for good, if it has.
    package var failure: LinkFailure? { if case .ended(let cause) = state { cause } else { nil } }

    package var unansweredCount: Int { unanswered.count }

    package var isOwedReply: Bool { isConnected && (!isReady || !unanswered.isEmpty) }

    /// When to connect again or, while connected, when to call `timeOut(at:)`.
    package var deadline: Instant? { if case .absent(let retry) = state { retry } else { overdue } }

    package var hasNews: Bool { !news.isEmpty }

    package mutating func next() -> LinkNews<Tag>? { news.popFirst() }

    /// Makes a request that has been answered part of every later greeting. A name takes the place of the last, and a
    /// fault goes with its connection.
    package mutating func keepInGreeting(_ request: Request) throws(Refusal) {
        switch request {
        case .hello(let name?, _): lines[0] = try Request.hello(client: name).line()
        case .hello: break
        default: lines.append(try request.line())
        }
    }

    /// There is a new connection, and the greeting is on its way.
    package mutating func connected(at now: Instant) {
        state = .greeting(answered: 0)
        mirror.beginSnapshot()
        overdue = wait.map { now + $0 }
    }

    package mutating func sent(_ tag: Tag, at now: Instant) {
        unanswered.append(tag)
        overdue = overdue ?? wait.map { now + $0 }
    }

    package mutating func receive(_ line: DaemonLine, at now: Instant) {
        switch (line.kind, state) {
        case (_, .absent), (_, .ended): return
        case (.event, _): hear(line)
        case (.row, .greeting): break
        case (.row, .ready): if let tag = unanswered.first { news.append(.row(line, tag)) }
        case (.reply, .ready): if let tag = unanswered.popFirst() { news.append(.reply(line, tag)) }
        case (.reply, .greeting(let answered)): greeted(by: line, after: answered, at: now)
        }
        overdue = isOwedReply ? wait.map { now + $0 } : nil
    }

    package mutating func timeOut(at now: Instant) {
        guard reconnects, isReady else { return lose(.timedOut, at: now) }
        overdue = nil
        news.append(.overdue)
    }

    /// The connection has gone, or could not be made.
    package mutating func lose(_ cause: LinkFailure, at now: Instant) {
        lose(cause, forGood: cause == .unreachable(SystemError(code: ENAMETOOLONG)), at: now)
    }

    private mutating func lose(_ cause: LinkFailure, forGood: Bool, at now: Instant) {
        if backOff == nil || forGood || !unanswered.isEmpty { news.append(.lost(cause, unanswered: Array(unanswered))) }
        var pauses: BackOff = backOff ?? .reconnecting
        state = reconnects && !forGood ? .absent(retry: now + pauses.next()) : .ended(cause)
        backOff = pauses
        lacksReports = false
        unanswered = []
        overdue = nil
    }

    private mutating func hear(_ line: DaemonLine) {
        switch subscribes ? line.response : .unknown {
        case .event(let event):
            news += mirror.apply(event, from: line).map(LinkNews.update)
            return
        case .sceneEvent(let event): mirror.apply(event)
        case .reportEvent(let event): mirror.apply(event)
        case .ok, .refused, .row, .unknown: break
        }
        news.append(.event(line))
    }

    private mutating func greeted(by reply: DaemonLine, after answered: Int, at now: Instant) {
        if reply.refusal?.code == .syntax, unanswered.isEmpty, greeting[answered].hasSuffix(Self.askingForReports) {
            (state, lacksReports) = (.absent(retry: now), true)
            return
        }
        // In place of the answer to `hello` it comes from a daemon with too many connections, which may pass.
        if let refusal = reply.refusal { return lose(.refused(refusal), forGood: answered > 0, at: now) }
        if backOff.take() != nil { news.append(.reconnected) }
        state = answered + 1 < lines.count ? .greeting(answered: answered + 1) : .ready
        guard isReady else { return }
        for update in mirror.endSnapshot() { news.append(.update(update)) }
        news.append(.ready)
    }
}
