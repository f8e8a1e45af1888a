import SliderCore
import SliderLink
import SliderProtocol
import SliderSystem
import Synchronization

/// One connection, on which any number of tasks pipeline their requests. Once closed, it stays closed.
final class Link: Sendable {
    /// All that the daemon said to one request that it accepted.
    struct Answer: Sendable {
        let rows: [Fields]
        let closing: Fields

        func state() throws(SliderError) -> SliderState {
            guard let state = SliderState(closing) else { throw .unreadable }
            return state
        }
    }

    private typealias Caller = CheckedContinuation<Result<Answer, SliderError>, Never>

    private struct State {
        var connection: LineConnection?
        /// By the number of their request, counted from the `hello`. A cancelled caller leaves a gap.
        var callers: [Int: Caller] = [:]
        var sent: Int = 1
        var answered: Int = 0
        var rows: [Fields] = []
        /// Runs only while replies are owed, so an idle link costs nothing and needs no closing.
        var reader: Task<Void, Never>?
        var latestEnding: Int = 0
    }

    private let state: Mutex<State>
    private let poller: Poller

    init(to endpoint: Endpoint) throws(SliderError) {
        let (connection, poller): (LineConnection, Poller) = try endpoint.connect()
        self.poller = poller
        state = Mutex(State(connection: connection))
    }

    /// False once the daemon has closed the connection, even if no request has run into that.
    var isOpen: Bool { whenCurrent { $0.connection != nil } }

    /// The `seq` of the latest end of an edit that this connection has heard of, if it is subscribed.
    var latestEnding: Int { whenCurrent { $0.latestEnding } }

    func ask(_ request: Request) async throws(SliderError) -> Answer {
        let line: String = try checking(request.line)
        // Known only once the request is queued, which a cancellation may come before.
        let number: Atomic<Int> = Atomic(-1)
        let result: Result<Answer, SliderError> = await withTaskCancellationHandler {
            await withCheckedContinuation { caller in
                state.withLock { state in
                    guard !Task.isCancelled else { return caller.resume(returning: .failure(.cancelled)) }
                    number.store(state.sent, ordering: .relaxed)
                    send(line, for: caller, &state)
                }
            }
        } onCancel: {
            state.withLock { $0.callers.removeValue(forKey: number.load(ordering: .relaxed)) }?
                .resume(returning: .failure(.cancelled))
        }
        return try result.get()
    }

    func close() {
        let reader: Task<Void, Never>? = state.withLock { state in
            state.connection = nil
            return state.reader
        }
        reader?.cancel()
    }

    private func send(_ line: String, for caller: Caller, _ state: inout State) {
        guard let connection = state.connection else { return caller.resume(returning: .failure(.disconnected)) }
        state.callers[state.sent] = caller
        state.sent += 1
        connection.queue(line: line.utf8)
        connection.flush()
        // A reader that is waiting already is owed a reply, which wakes it to send any backlog.
        guard state.reader == nil else { return }
        state.reader = Task.detached { [self] in
            while let interest = readReplies() { await poller.wait(for: interest) }
        }
    }

    /// Wakes the callers whose replies have come, and returns what to wait for if more are owed.
    private func readReplies() -> pollfd? {
        var finished: [(Caller, Result<Answer, SliderError>)] = []
        // Resuming takes a lock that a task holds while it is being cancelled, so it must not happen under ours.
        defer { for (caller, result) in finished { caller.resume(returning: result) } }
        return state.withLock { state in
            finished = Self.read(&state)
            if let connection = state.connection, state.answered < state.sent { return connection.interest }
            state.reader = nil
            return nil
        }
    }

    private func whenCurrent<Value: Sendable>(_ look: (State) -> Value) -> Value {
        state.withLock { state in
            // With no reader there are no callers.
            if state.reader == nil { _ = Self.read(&state) }
            return look(state)
        }
    }

    private static func read(_ state: inout State) -> [(Caller, Result<Answer, SliderError>)] {
        var finished: [(Caller, Result<Answer, SliderError>)] = []
        do throws(SliderError) {
            guard let connection = state.connection else { throw .disconnected }
            try connection.receiveAvailable { response throws(SliderError) in
                guard let result = try take(response, &state) else { return }
                if let caller = state.callers.removeValue(forKey: state.answered) { finished.append((caller, result)) }
                state.answered += 1
                state.rows = []
            }
        } catch {
            finished += state.callers.values.map { ($0, .failure(error)) }
            state.callers = [:]
            state.connection = nil
        }
        return finished
    }

    /// The outcome of the oldest request, if this line closes it.
    private static func take(
        _ response: Response, _ state: inout State
    ) throws(SliderError) -> Result<Answer, SliderError>? {
        switch response {
        case .ok(let closing): return .success(Answer(rows: state.rows, closing: closing))
        // In place of the reply to `hello`, it turns the whole connection away.
        case .refused(let refusal) where state.answered == 0: throw SliderError(refusal)
        case .refused(let refusal): return .failure(SliderError(refusal))
        case .row("SLIDER", let fields): state.rows.append(fields)
        case .event(.editingChanged(_, false, _, let sequence, _, _)): state.latestEnding = sequence
        case .row, .event, .unknown: break
        }
        return nil
    }
}
