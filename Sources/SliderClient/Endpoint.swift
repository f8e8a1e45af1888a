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
