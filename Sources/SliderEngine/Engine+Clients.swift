import SliderCore
import SliderProtocol

/// The life of a connection.
extension Engine {
    package mutating func connect(token: Int) throws(Refusal) -> Client {
        guard clientCount < limits.connections else {
            throw Refusal(.limit, "the daemon has \(limits.connections) connections already; close some")
        }
        clientCount += 1
        return Client(token: token)
    }

    /// Takes bytes from a client that `wantsInput`. They run in `serve(_:)`.
    package func receive(_ bytes: ArraySlice<UInt8>, from client: Client) {
        client.framer.append(bytes)
        client.mayHaveLines = true
    }

    /// The client has closed its sending side.
    package func receiveEnd(from client: Client) {
        client.input = .ending
        client.mayHaveLines = true
    }

    /// Whether `serve(_:)` has something to do for this client now.
    package func hasWork(for client: Client) -> Bool {
        canCatchUp(client) || canAnswer(client)
    }

    /// Whether its requests wait until more of its replies have been sent.
    package func isPaused(_ client: Client) -> Bool { client.outbox.replyBytes >= waitingLimit }

    /// Gives a client one turn: some of its catch-up, and as many of its requests as are its fair share.
    package mutating func serve(_ client: Client) {
        if canCatchUp(client) { catchUp(client) }
        requester = client
        workLeft = limits.workInTurn
        while workLeft > 0, canAnswer(client) {
            let offset: Int = client.outbox.end
            workLeft -= limits.workOfRequest
            if client.listing != nil { continueListing(for: client) } else { runNextLine(of: client) }
            waitingBytes += client.outbox.end - offset
            client.outbox.countReplies(from: offset)
        }
        deliverBurst()
        requester = nil
        if client.isDeaf { stopSending(to: client) }
        if client.isDeaf, isShuttingDown { endInput(of: client) }
        markReady(client)
    }

    /// Swaps `clients`, which is emptied, for those that may have something new to send or do.
    package mutating func takeReadyClients(into clients: inout [Client]) {
        clients.removeAll(keepingCapacity: true)
        swap(&clients, &ready)
        for client in clients { client.isInReadyList = false }
    }

    /// Offers all that may be sent to `transmit`, which returns how many bytes it took.
    package mutating func send<Failure>(
        to client: Client, using transmit: (UnsafeRawBufferPointer) throws(Failure) -> Int
    ) throws(Failure) {
        let count: Int = client.outbox.sendableCount
        let sent: Int = try client.outbox.bytes.withBytes { bytes throws(Failure) in
            try transmit(UnsafeRawBufferPointer(rebasing: bytes[..<count]))
        }
        client.outbox.removeSent(sent)
        waitingBytes -= sent
    }

    /// The client can no longer be sent anything. What it has sent still runs.
    package mutating func stopSending(to client: Client) {
        unsubscribe(client, from: [])
        waitingBytes -= client.outbox.bytes.count
        client.outbox = Outbox()
        client.listing = nil
        client.isDeaf = true
    }

    /// Forgets a client whose connection is being closed.
    package mutating func disconnect(_ client: Client) {
        stopSending(to: client)
        endInput(of: client)
        clientCount -= 1
    }

    var waitingLimit: Int {
        waitingBytes < limits.sharedWaitingBytes ? limits.waitingBytes : limits.scarceWaitingBytes
    }

    mutating func markReady(_ client: Client) {
        guard !client.isInReadyList else { return }
        client.isInReadyList = true
        ready.append(client)
    }

    mutating func endInput(of client: Client) {
        client.input = .ended
        client.mayHaveLines = false
        for slider in client.held.sorted(by: { $0.name < $1.name }) { endEdit(of: slider, reason: .disconnect) }
    }

    private func canAnswer(_ client: Client) -> Bool {
        guard !isPaused(client) else { return false }
        return switch client.listing {
        case nil: client.mayHaveLines && !isShuttingDown
        // A snapshot that overtook a catch-up would show the subscriber its own past as news.
        case .snapshot: !client.isBehind
        case .joining, .sliders, .ticks: true
        }
    }

    private mutating func runNextLine(of client: Client) {
        guard let line = client.framer.next() else { return finishLines(of: client) }
        guard !RequestParser.ignores(line) else { return }
        do {
            try run(parser.parse(line), for: client)
        } catch {
            if error.code == .unknownSlider { workLeft -= min(roster.count, Roster.hintCandidates) * limits.workOfItem }
            answer(client, .refused(error))
        }
    }

    private mutating func finishLines(of client: Client) {
        client.mayHaveLines = false
        guard client.input == .ending else { return }
        if let rest = client.framer.takeRemainder(), !RequestParser.ignores(rest) {
            let fault: String = "the last line has no newline and may have been cut short, so it was not run"
            answer(client, .refused(Refusal(.syntax, fault)))
        }
        endInput(of: client)
    }
}
