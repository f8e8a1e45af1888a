import SliderCore
import SliderProtocol

/// The engine's side of one connection: bytes in, bytes out, and what the client has asked for.
package final class Client {
    enum Input {
        case open
        /// The client has closed its sending side, and some of its lines have yet to run.
        case ending
        /// No more requests will run.
        case ended
    }

    /// The caller's own name for the connection.
    package let token: Int
    /// The name from `hello`.
    package internal(set) var name: String?
    /// Whether it missed more removals than can be kept for it, so that its connection is to be cut.
    package internal(set) var isDropped: Bool = false

    var framer: LineFramer = LineFramer()
    var input: Input = .open
    /// False once the framer is known to have no whole line.
    var mayHaveLines: Bool = false
    /// A reply too long to render at once. Later requests wait behind it.
    var listing: Listing?
    var outbox: Outbox = Outbox()
    /// Whether it can no longer be sent anything. Its requests still run.
    package internal(set) var isDeaf: Bool = false

    var held: Set<Slider> = []
    var topics: Set<Topic> = []
    var wantsDefinitions: Bool = false
    var backlog: Backlog?

    /// The number of the latest burst that it was offered.
    var lastBurst: Int = 0
    var isInReadyList: Bool = false

    init(token: Int) { self.token = token }

    /// Whether it is too slow for live events.
    var isBehind: Bool { backlog != nil }

    package var isInputOpen: Bool { input == .open }

    /// Whether all that it has sent so far has run.
    package var wantsInput: Bool { input == .open && !mayHaveLines }

    package var hasSendableOutput: Bool { outbox.sendableCount > 0 }

    /// Whether nothing is left to do but close the connection.
    package var isFinished: Bool {
        input == .ended && topics.isEmpty && !isBehind && outbox.bytes.isEmpty
    }

    /// Whether a change to `slider` concerns it because of `topic`, which it has subscribed to.
    func hears(_ slider: Slider, through topic: Topic) -> Bool {
        switch listing {
        case nil, .sliders, .ticks: true
        case .joining(_, let joined, _): !joined.contains(topic)
        case .snapshot(let walk, let joining): slider.name < walk.cursor || !joining.contains(topic)
        }
    }

    func hears(_ slider: Slider) -> Bool {
        slider.audience.topics.contains { topics.contains($0) && hears(slider, through: $0) }
    }
}

extension Client: Identity {
    package static func == (left: Client, right: Client) -> Bool { left === right }

    package func hash(into hasher: inout Hasher) { hasher.combine(token) }
}
