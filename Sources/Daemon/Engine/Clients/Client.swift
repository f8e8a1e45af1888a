import SliderCore
import SliderProtocol

/// What the system says of the other end of a connection.
package struct Credentials {
    let user: UInt32
    let process: Int32
    let program: String?

    package init(user: UInt32 = 0, process: Int32 = 0, program: String? = nil) {
        (self.user, self.process, self.program) = (user, process, program)
    }
}

/// The engine's side of one connection: bytes in, bytes out, and what the client has asked for.
package final class Client {
    private enum Input {
        /// All that it has sent so far has run.
        case awaited
        /// Some lines may have yet to run.
        case arrived
        /// The same, and the client has closed its sending side.
        case ending
        /// No more requests will run.
        case ended
    }

    /// What a client has for the engine next.
    enum Arrival {
        case line(ArraySlice<UInt8>)
        /// The end of its input, and what came after the last newline.
        case end(remainder: ArraySlice<UInt8>?)
        case nothing
    }

    /// What a connection takes before it has asked for anything.
    private static let bareBytes: Int = 1024

    /// The caller's own name for the connection.
    package let token: Int
    /// What `clients` calls it. No later connection has the same.
    let number: Int
    private let process: Int32
    /// Whether it came through the read-only socket.
    let isReadOnly: Bool
    /// Whether it missed more removals than can be kept for it, so that its connection is to be cut.
    package internal(set) var isDropped: Bool = false
    /// Whether it can no longer be sent anything. Its requests still run.
    package internal(set) var isDeaf: Bool = false

    var author: Author
    /// What keeps it from its work, as it has said with `hello`.
    var fault: String?
    private(set) var permissions: Permissions
    /// False once it has restricted itself, subscribed, edited or begun a transaction.
    var mayRestrict: Bool = true
    var transaction: Transaction?
    var outbox: Outbox
    /// Later requests wait behind it.
    var continuation: Continuation?
    /// Kept by `SliderTable`.
    var held = OrderedSliders()
    /// Kept by `Reports`: the sliders that it has a report on, and the memory that those take.
    var reported = OrderedSliders()
    var reportBytes: Int = 0
    /// Kept by `Subscriptions`.
    var subscription: Subscription?
    /// Kept by `Clients`.
    var isReady: Bool = false

    let account: MemoryAccount
    /// Its share of the account, besides its outbox's.
    private(set) var charge: Int = 0

    private var framer = LineFramer()
    private var input: Input = .awaited

    init(token: Int, number: Int, peer: Credentials, isReadOnly: Bool, account: MemoryAccount) {
        (self.token, self.number, self.isReadOnly, self.account) = (token, number, isReadOnly, account)
        (author, process) = (Author(user: peer.user, program: peer.program), peer.process)
        permissions = Permissions(access: isReadOnly ? .read : .all)
        outbox = Outbox(account: account)
    }

    /// The name from `hello`.
    package var name: String? { author.name }
    package var wantsInput: Bool { input == .awaited }
    /// The most bytes that it should be handed at a time.
    package var appetite: Int { account.isSpent ? account.waitingLimit : .max }
    package var isInputOpen: Bool { input == .awaited || input == .arrived }
    package var hasSendableOutput: Bool { outbox.sendableCount > 0 }
    package var hasUnsentReplies: Bool { outbox.replyBytes > 0 }
    /// Whether its requests wait until more of its replies have been sent.
    package var isPaused: Bool { !outbox.hasRoomForReplies }
    /// Whether nothing is left to do but close the connection.
    package var isFinished: Bool {
        input == .ended && held.isEmpty && reported.isEmpty && continuation == nil && !isSubscribed && outbox.count == 0
    }

    var isInTransaction: Bool { if case .some = transaction { true } else { false } }
    var mayHaveLines: Bool { input == .arrived || input == .ending }
    /// The next slider whose edit is to end because no more requests will run.
    var abandonedSlider: Slider? { input == .ended ? held.first : nil }
    /// The next slider whose report is to go because the connection is about to.
    var abandonedReport: Slider? { input == .ended && !isSubscribed ? reported.first : nil }
    var isSubscribed: Bool { subscription?.isActive == true }
    /// Whether it is too slow for live events.
    var isBehind: Bool { subscription?.backlog != nil }

    var outline: ClientOutline {
        ClientOutline(
            number: number, author: author, process: process, access: permissions.access, isSubscribed: isSubscribed,
            editCount: held.all.count, fault: fault)
    }

    /// Takes bytes while it `wantsInput`. They run in `Engine.serve(_:)`.
    package func receive(_ bytes: ArraySlice<UInt8>) {
        framer.append(bytes)
        if input == .awaited { input = .arrived }
        settleAccount()
    }

    /// The client has closed its sending side.
    package func receiveEnd() { input = .ending }

    /// Offers all that may be sent to `transmit`, which returns how many bytes it took.
    package func send<Failure>(using transmit: (UnsafeRawBufferPointer) throws(Failure) -> Int) throws(Failure) {
        try outbox.send(using: transmit)
    }

    func nextArrival() -> Arrival {
        if let line = framer.next() { return .line(line) }
        if input == .ending { return .end(remainder: framer.takeRemainder()) }
        input = .awaited
        framer.compact()
        return .nothing
    }

    /// Comes after each of its turns.
    func settleAccount() {
        let kept: Int = (transaction?.footprint ?? 0) + (continuation?.footprint ?? 0)
        let patterns: Int = (subscription?.footprint ?? 0) + (permissions.scope?.footprint ?? 0)
        let faultBytes: Int = fault?.heapBytes ?? 0
        account.update(&charge, to: Self.bareBytes + framer.capacity + kept + patterns + reportBytes + faultBytes)
    }

    func closeAccount() { account.update(&charge, to: 0) }

    func endInput() { (input, transaction) = (.ended, nil) }

    /// It never widens.
    func restrict(to scope: PatternSet?, access: Access) throws(Refusal) {
        guard mayRestrict else {
            throw Refusal(.invalid, "restrict comes once, before any subscribe, drag, hold or begin")
        }
        (permissions, mayRestrict) = (Permissions(access: min(access, permissions.access), scope: scope), false)
    }

    func append(_ row: Row) { outbox.appendReply { $0.append(row) } }
}

extension Client: Identity {
    package static func == (left: Client, right: Client) -> Bool { left === right }
    package func hash(into hasher: inout Hasher) { hasher.combine(token) }
}
