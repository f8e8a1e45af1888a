import SliderCore
import SliderEngine
import SliderSystem

/// Reading from and sending to open connections.
extension Server {
    private static let timeToSend: Duration = .milliseconds(1)

    func connection(_ token: Int) -> Connection? { token < connections.count ? connections[token] : nil }

    func isOpen(_ connection: Connection) -> Bool { self.connection(connection.client.token) === connection }

    mutating func handle(_ events: Epoll.Events, on connection: Connection) {
        let client: Client = connection.client
        if events.contains(.writable) { connection.isBlocked = false }
        let hasHungUp: Bool = !events.isDisjoint(with: .hungUp)
        if hasHungUp {
            connection.isBlocked = false
            engine.stopSending(to: client)
        }
        if client.wantsInput, hasHungUp || events.contains(.readable) { read(from: connection) }
        scheduler.add(connection, isBusy: false)
    }

    /// Sends each client what it may have. Subscribers that there is no time for queue up for later calls, which serve
    /// both the queue and whoever is newly ready. A client that waits for a reply never queues.
    mutating func sendOutput() {
        var end: Instant = .now + Self.timeToSend
        while let connection = scheduler.takeNextUnsent() {
            if isOpen(connection) { settle(connection) }
            guard .now < end else { break }
        }
        end = .now + Self.timeToSend
        // Closing one connection can end a drag, which is news for others.
        repeat {
            engine.takeReadyClients(into: &readyClients)
            for client in readyClients {
                guard let connection = connection(client.token), connection.client === client else { continue }
                if client.hasUnsentReplies || !connection.isUnsent && .now < end {
                    settle(connection)
                } else {
                    scheduler.postponeSending(to: connection)
                }
            }
        } while !readyClients.isEmpty
    }

    /// Sends what it may have in one system call, and works out what it is to wait for next.
    private mutating func settle(_ connection: Connection) {
        let client: Client = connection.client
        if client.isDropped { drop(connection) }
        if !connection.isBlocked, client.hasSendableOutput { send(to: connection) }
        if client.isFinished { close(connection) } else { watch(connection) }
    }

    private mutating func read(from connection: Connection) {
        do {
            let count: Int = try connection.socket.borrowed.read(into: &chunk, atMost: connection.client.appetite)
            if count > 0 { return connection.client.receive(chunk[..<count]) }
        } catch {
            // Any other error comes only after all the data: a client that left replies unread shows as ECONNRESET.
            if error.wouldBlock { return }
        }
        connection.client.receiveEnd()
    }

    private mutating func send(to connection: Connection) {
        do {
            try connection.client.send(using: connection.socket.borrowed.send)
        } catch {
            if !error.wouldBlock { engine.stopSending(to: connection.client) }
        }
        connection.isBlocked = connection.client.hasSendableOutput
    }

    private mutating func watch(_ connection: Connection) {
        let client: Client = connection.client
        let hasWork: Bool = engine.hasWork(for: client)
        if hasWork { scheduler.add(connection, isBusy: true) }

        // One with work left is read again soon enough that changing the mask twice would be a waste.
        var interest: Epoll.Events = client.wantsInput || hasWork && client.isInputOpen ? .readable : []
        if connection.isBlocked { interest.insert(.writable) }
        if interest != connection.interest {
            connection.interest = interest
            epoll.change(connection.socket.borrowed, to: interest)
        }

        if connection.isBlocked, !connection.hasLoggedPause, client.isPaused {
            connection.hasLoggedPause = true
            log(.warning, "\(connection.description) is paused until it reads its replies")
        }
    }

    /// Hangs up from this side, so that the lines which have arrived still run.
    private mutating func drop(_ connection: Connection) {
        guard !connection.client.isDeaf else { return }
        log(.warning, "\(connection.description) was dropped: it has not read of more removals than can be kept")
        engine.stopSending(to: connection.client)
        shutdown(connection.socket.raw, Int32(SHUT_RDWR))
    }

    private mutating func close(_ connection: Connection) {
        connection.socket.borrowed.discardInput()
        log(.debug, "\(connection.description) closed")
        engine.disconnect(connection.client)
        connections[connection.client.token] = nil
    }
}
