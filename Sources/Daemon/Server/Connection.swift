import SliderEngine
import SliderSystem

/// A client and its socket.
final class Connection {
    let socket: OwnedDescriptor
    let client: Client
    /// What the epoll is watching for.
    var interest: Epoll.Events = .readable
    /// Whether the socket is full, so that sending waits until the epoll says otherwise.
    var isBlocked: Bool = false
    /// Kept by `Scheduler`.
    var isScheduled: Bool = false
    var isUnsent: Bool = false
    var hasLoggedPause: Bool = false

    init(socket: consuming OwnedDescriptor, client: Client) {
        self.socket = socket
        self.client = client
    }

    var description: String { "connection \(client.token)" + (client.name.map { " (\($0))" } ?? "") }
}
