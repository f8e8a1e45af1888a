import SliderCore
import SliderLink
import SliderProtocol
import SliderSystem
import Synchronization

/// One connection, on which any number of tasks pipeline their requests. Once closed, it stays closed.
final class SharedLink: Sendable {
    /// All that the daemon said to one request that it accepted.
    struct Answer: Sendable {
        let rows: [Fields]
        let closing: Fields

        func rows(of kind: String) -> [Fields] { rows.filter { $0.kind == kind } }

        func state() throws(SliderError) -> SliderState {
            guard let state = SliderState(closing) else { throw .unreadable }
            return state
        }
    }

    private typealias Caller = CheckedContinuation<Result<Answer, SliderError>, Never>
    private typealias Finished = [(caller: Caller, result: Result<Answer, SliderError>)]

    private struct State {
        /// Of several requests that are asked together, only the last has a tag.
        var link: Link<Int?>?
        /// By the tag of their request. A cancelled caller is no longer here.
        var callers: [Int: Caller] = [:]
        var rows: [Fields] = []
        /// The first among the requests that are being answered.
        var refusal: Refusal?
        /// Runs only while replies are owed, so an idle link costs nothing and needs no closing.
        var reader: Task<Void, Never>?
        var latestEnding: Int = 0
    }

    private let route: Route
    private let state: Mutex<State>
    private let poller: Poller
    private let tags = Atomic<Int>(0)

    init(_ route: Route) throws(SliderError) {
        self.route = route
        poller = try route.poller()
        let link: Link<Int?> = try route.link(reconnects: false)
        if let cause = link.failure { throw route.error(cause) }
        state = Mutex(State(link: link))
    }

    /// False once the daemon has closed the connection, even if no request has run into that.
    var isOpen: Bool { whenCurrent { $0.link != nil } }

    /// The `seq` of the latest end of an edit that this connection has heard of, if it is subscribed.
    var latestEnding: Int { whenCurrent { $0.latestEnding } }

    func ask(_ request: Request) async throws(SliderError) -> Answer { try await ask([request]) }

    /// Sends one request or more at once, and returns the answer to the last unless any is refused.
    func ask(_ requests: [Request]) async throws(SliderError) -> Answer {
        let lines: [String] = try requests.map { request throws(SliderError) in try checking(request.line) }
        // What is sent behind a restriction would run even if that were refused.
        if route.isRestricted, state.withLock({ $0.link?.isReady != true }) {
            _ = try await exchange([Command.ping.name])
        }
        return try await exchange(lines)
    }

    private func exchange(_ lines: [String]) async throws(SliderError) -> Answer {
        let tag: Int = tags.add(1, ordering: .relaxed).newValue
        let result: Result<Answer, SliderError> = await withTaskCancellationHandler {
            await withCheckedContinuation { caller in
                state.withLock { state in
                    guard !Task.isCancelled else { return caller.resume(returning: .failure(.cancelled)) }
                    send(lines, tag: tag, for: caller, &state)
                }
            }
        } onCancel: {
            state.withLock { $0.callers.removeValue(forKey: tag) }?.resume(returning: .failure(.cancelled))
        }
        return try result.get()
    }

    func close() {
        let reader: Task<Void, Never>? = state.withLock { state in
            state.link?.hangUp(.closed)
            return state.reader
        }
        reader?.cancel()
    }

    private func send(_ lines: [String], tag: Int, for caller: Caller, _ state: inout State) {
        guard let link = state.link, link.isConnected else { return caller.resume(returning: .failure(.disconnected)) }
        state.callers[tag] = caller
        for (index, line) in lines.enumerated() {
            link.queue(line: line.utf8, tag: index == lines.count - 1 ? tag : nil)
        }
        link.flush()
        // A reader that is waiting already is owed a reply, which wakes it to send any backlog.
        guard state.reader == nil else { return }
        state.reader = Task.detached { [self] in
            while let interest = readReplies() { await poller.wait(for: interest) }
        }
    }

    /// Wakes the callers whose replies have come, and returns what to wait for if more are owed.
    private func readReplies() -> pollfd? {
        var finished: Finished = []
        // Resuming takes a lock that a task holds while it is being cancelled, so it must not happen under ours.
        defer { for (caller, result) in finished { caller.resume(returning: result) } }
        return state.withLock { state in
            finished = read(&state)
            if let link = state.link, link.isOwedReply { return link.interest }
            state.reader = nil
            return nil
        }
    }

    private func whenCurrent<Value: Sendable>(_ look: (State) -> Value) -> Value {
        state.withLock { state in
            // With no reader there are no callers.
            if state.reader == nil { _ = read(&state) }
            return look(state)
        }
    }

    private func read(_ state: inout State) -> Finished {
        var finished: Finished = []
        let link: Link<Int?>? = state.link
        link?.receiveAvailable { news in
            switch news {
            case .row(let row, _):
                state.rows.append(row.fields)
            case .reply(let reply, let tag):
                state.refusal = state.refusal ?? reply.refusal
                guard let tag else { return }
                let answer = Answer(rows: state.rows, closing: reply.fields)
                let result: Result<Answer, SliderError> =
                    state.refusal.map { .failure(SliderError($0)) } ?? .success(answer)
                (state.rows, state.refusal) = ([], nil)
                if let caller = state.callers.removeValue(forKey: tag) { finished.append((caller, result)) }
            case .event(let line):
                guard case .event(.editingChanged(_, false, _, let sequence, _, _)) = line.response else { return }
                state.latestEnding = sequence
            case .lost(let cause, _):
                finished += state.callers.values.map { ($0, .failure(route.error(cause))) }
                state.callers = [:]
                state.link = nil
            case .reconnected, .update, .ready, .overdue:
                break
            }
        }
        return finished
    }
}
