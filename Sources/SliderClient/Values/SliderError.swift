import SliderCore

/// Why a call to the daemon failed.
public struct SliderError: Error, Hashable, Sendable, CustomStringConvertible {
    /// The kind of a failure. Later releases may add more.
    public struct Kind: Hashable, Sendable, CustomStringConvertible {
        /// The kind's name.
        public let description: String

        /// The request was turned down, and `refusal` says why.
        public static let refused = Kind(description: "refused")
        /// No daemon could be reached, so nothing was sent.
        public static let unreachable = Kind(description: "unreachable")
        /// The connection closed. A request that was waiting for its reply may or may not have run.
        public static let disconnected = Kind(description: "disconnected")
        /// The task was cancelled. A request that was already on its way still runs.
        public static let cancelled = Kind(description: "cancelled")
        /// The drag has ended, so the write changed nothing.
        public static let ended = Kind(description: "ended")
        /// The reply was not one that this library can read.
        public static let unreadable = Kind(description: "unreadable")
    }

    /// The kind of failure, for programs.
    public let kind: Kind
    /// The code and message of a request that was turned down; nil for the other kinds.
    public let refusal: Refusal?
    /// What went wrong, for people.
    public let description: String

    static let disconnected = SliderError(.disconnected, "the connection to the daemon closed")
    static let cancelled = SliderError(.cancelled, "the task was cancelled")
    static let unreadable = SliderError(.unreadable, "the reply is not one of sliderd's")

    init(_ kind: Kind, _ description: String) {
        self.kind = kind
        self.refusal = nil
        self.description = description
    }

    init(_ refusal: Refusal) {
        self.kind = .refused
        self.refusal = refusal
        self.description = refusal.message
    }
}
