/// The bounds on everything that a client can make the daemon keep or do. Tests shrink them to reach them quickly.
package struct Limits: Sendable {
    package var sliders: Int = 100_000
    /// Fades and holds at once, since each wakes the daemon many times a second.
    package var motions: Int = 1024
    /// Patterns on one connection, or in one request.
    package var patterns: Int = 256
    package var connections: Int = 4096
    /// Removals that a slow subscriber has yet to hear of, before it is dropped.
    package var missedRemovals: Int = 100_000

    /// The bytes of replies, and again of events, that may wait for one client.
    package var waitingBytes: Int = 1 << 20
    /// The same, while `sharedWaitingBytes` wait for all clients together.
    package var scarceWaitingBytes: Int = 64 << 10
    package var sharedWaitingBytes: Int = 64 << 20

    /// The bytes of a catch-up that are rendered at a time. The rest stays fresher by waiting.
    package var catchUpBytes: Int = 32 << 10
    /// The bytes of events that gather before they are handed to subscribers.
    package var burstBytes: Int = 4 << 10

    /// The work that one client gets before the others have a turn. A pattern match counts 1.
    package var workInTurn: Int = 32_768
    package var workOfRequest: Int = 64
    /// For each slider or tick that a request renders, works out or compares with a mistyped name.
    package var workOfItem: Int = 16
    /// For each subscriber that they are copied to.
    package var bytesInUnitOfWork: Int = 128

    package init() {}
}
