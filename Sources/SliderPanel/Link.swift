import SliderCore
import SliderLink
import SliderProtocol
import SliderSystem

/// The panel's connection to the daemon, made again whenever it is lost.
struct Link {
    private static let retryInterval: Duration = .milliseconds(250)

    private let panel: Panel
    private var connection: LineConnection?
    /// When to try again, or when to give up on an answer; nil while nothing is awaited.
    private(set) var deadline: Instant?

    /// Connects and fills `controller` with the sliders. A daemon that is not there at the start is a failure.
    init(for panel: Panel, controller: inout Controller) throws(PanelFailure) {
        self.panel = panel
        try connect(&controller, until: .now + panel.wait)
        for case .send(let request) in controller.takeEffects() { try send(request) }
        while !controller.isLive {
            var interests: [pollfd] = [interest]
            _ = try? poll(&interests, until: deadline)
            try receive(into: &controller, isReady: interests[0].revents != 0)
        }
    }

    /// What to `poll` for. It passes over a negative descriptor.
    var interest: pollfd { connection?.interest ?? Channel(-1).interest(in: 0) }

    mutating func send(_ request: Request) throws(PanelFailure) {
        do { try connection?.queue(request) } catch { throw .refused(error) }
        connection?.flush()
        deadline = deadline ?? .now + panel.wait
    }

    /// Does what is due after a `poll`, and returns whether the controller may have changed.
    mutating func serve(_ controller: inout Controller, isReady: Bool) -> Bool {
        guard isReady || isOverdue else { return false }
        let wasLive: Bool = controller.isLive
        do {
            if connection == nil {
                try connect(&controller, until: .now)
            } else {
                try receive(into: &controller, isReady: isReady)
            }
        } catch {
            controller.disconnected()
            (connection, deadline) = (nil, .now + Self.retryInterval)
        }
        return wasLive || controller.isLive
    }

    private var isOverdue: Bool { deadline.map { $0 <= .now } ?? false }

    private mutating func connect(_ controller: inout Controller, until limit: Instant) throws(PanelFailure) {
        do { connection = try LineConnection(path: panel.socket, deadline: limit) } catch { throw .connection(error) }
        deadline = nil
        controller.connected(as: panel.client, patterns: panel.patterns)
    }

    private mutating func receive(into controller: inout Controller, isReady: Bool) throws(PanelFailure) {
        guard isReady, let connection else { throw .connection(.timedOut) }
        do { try connection.exchange() } catch { throw .connection(error) }
        while let line = connection.nextLine() {
            do { try controller.handle(Response(line: line)) } catch { throw .refused(error) }
        }
        deadline = controller.unanswered.isEmpty ? nil : .now + panel.wait
    }
}
