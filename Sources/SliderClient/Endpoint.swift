import SliderCore
import SliderLink
import SliderProtocol
import SliderSystem

/// Where the daemon is, and what to tell it that we are called.
struct Endpoint: Hashable, Sendable {
    let socket: String
    let client: String?

    /// Connects without waiting, and queues a `hello`, whose reply is the first to come.
    func connect() throws(SliderError) -> (connection: LineConnection, poller: Poller) {
        let hello: String = try checking { () throws(Refusal) in try Request.hello(client: client).line() }
        let poller: Poller
        do {
            poller = try Poller.shared()
        } catch {
            throw unreachable(error.description)
        }
        do {
            let connection: LineConnection = try LineConnection(path: socket, deadline: .now)
            connection.queue(line: hello.utf8)
            return (connection, poller)
        } catch .unreachable(let cause) {
            throw unreachable(cause.description)
        } catch {
            throw unreachable("too many connections are waiting for it")
        }
    }

    private func unreachable(_ cause: String) -> SliderError {
        SliderError(.unreachable, "cannot reach sliderd at \(socket): \(cause)")
    }
}

extension LineConnection {
    /// Enough to take all that the daemon keeps for a subscriber, and still to end under a flood.
    private static let readsInOneGo: Int = 128

    /// Sends what it can and hands over what has arrived, without waiting.
    func receiveAvailable(_ receive: (Response) throws(SliderError) -> Void) throws(SliderError) {
        for _ in 0..<Self.readsInOneGo {
            var interests: [pollfd] = [interest]
            guard (try? poll(&interests, until: .now)) == true else { return }
            guard (try? exchange()) != nil else { throw .disconnected }
            while let line = nextLine() { try receive(Response(line: line)) }
        }
    }
}
