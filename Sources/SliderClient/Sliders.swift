import SliderConfig
@_exported import SliderCore
@_exported import SliderProtocol
import Synchronization

/// The sliders of one daemon. Make one, and share it among tasks.
///
/// It connects when first used, and again after the daemon has restarted. A request is never sent twice. A call
/// that changes a slider returns once the change is as safe as the daemon's durability promises.
public final class Sliders: Sendable {
    let endpoint: Endpoint
    private let link: Mutex<Link?> = Mutex(nil)

    /// The path of the daemon's socket.
    public var socket: String { endpoint.socket }
    /// The name that others see beside this client's changes and edits.
    public var client: String? { endpoint.client }

    /// The sliders at `socket`, which by default is where `sliderctl` looks.
    public init(socket: String? = nil, client: String? = nil) {
        endpoint = Endpoint(socket: socket ?? StandardPaths().clientSocket(), client: client)
    }

    deinit { link.withLock { $0 }?.close() }

    /// Creates a slider, or changes the keys given. With `replacing`, all other keys go back to their defaults.
    @discardableResult
    public func define(
        _ name: String, _ definition: SliderDefinition = SliderDefinition(), replacing: Bool = false
    ) async throws(SliderError) -> SliderState {
        try await ask(.define(checked(name), definition.settings(resettingOthers: replacing))).state()
    }

    /// Deletes a slider.
    public func remove(_ name: String) async throws(SliderError) {
        _ = try await ask(.remove(checked(name)))
    }

    /// Where a slider stands.
    public func get(_ name: String) async throws(SliderError) -> SliderState {
        try await ask(.get(checked(name))).state()
    }

    /// A slider's state, definition and ticks.
    public func describe(_ name: String) async throws(SliderError) -> SliderDescription {
        guard let slider = SliderDescription(try await ask(.describe(checked(name))).closing) else { throw .unreadable }
        return slider
    }

    /// The sliders that match any of the patterns, in which `*` is any run of characters, in order of name.
    public func list(_ patterns: [String] = ["*"]) async throws(SliderError) -> [SliderDescription] {
        // To the daemon no pattern means every slider, which a list that came out empty does not.
        guard !patterns.isEmpty else { return [] }
        return try await ask(.list(checked(patterns))).rows.compactMap(SliderDescription.init)
    }

    /// Moves a slider.
    ///
    /// - Parameters:
    ///   - name: The slider.
    ///   - value: Where to, or by how much.
    ///   - duration: Fades there over this long. The call returns as the fade starts, with its `target`.
    ///   - expected: Refuses with `stale` unless this is the value now.
    ///   - force: Ends anyone's drag or hold first, where it would refuse with `busy`.
    /// - Returns: Where the slider now stands.
    /// - Throws: Why it was not moved; or the refusal `unsaved`, if it was moved but is not on disk yet.
    @discardableResult
    public func set(
        _ name: String, to value: SliderValue, over duration: Duration? = nil, if expected: Number? = nil,
        force: Bool = false
    ) async throws(SliderError) -> SliderState {
        try await ask(.set(checked(name), value.adjustment, over: duration, expecting: expected, force: force)).state()
    }

    /// Moves a slider by a number of increments, down if that is negative.
    @discardableResult
    public func step(_ name: String, by count: Int = 1, force: Bool = false) async throws(SliderError) -> SliderState {
        try await ask(.step(checked(name), count: count, force: force)).state()
    }

    /// Parks a slider at its minimum and remembers its level; or, given false, brings that level back.
    @discardableResult
    public func mute(
        _ name: String, _ isMuted: Bool = true, force: Bool = false
    ) async throws(SliderError) -> SliderState {
        try await ask(.mute(checked(name), isMuted ? .on : .off, force: force)).state()
    }

    /// Mutes a slider or unmutes it, whichever is a change, in one request.
    @discardableResult
    public func toggleMute(_ name: String, force: Bool = false) async throws(SliderError) -> SliderState {
        try await ask(.mute(checked(name), .toggle, force: force)).state()
    }

    /// Returns once all that is due to be saved is on disk, which matters under relaxed durability.
    public func sync() async throws(SliderError) {
        _ = try await ask(.sync)
    }

    func ask(_ request: Request) async throws(SliderError) -> Link.Answer {
        let open: Link = try link.withLock { link throws(SliderError) in
            if let link, link.isOpen { return link }
            let fresh: Link = try Link(to: endpoint)
            link = fresh
            return fresh
        }
        return try await open.ask(request)
    }
}

/// A name such as `force=true` would otherwise read as an option, and the next word as the name.
func checked(_ name: String) throws(SliderError) -> String {
    try checking { () throws(Refusal) in try Spelling.name(name) }
}

func checked(_ patterns: [String]) throws(SliderError) -> [NamePattern] {
    try checking { () throws(Refusal) in try patterns.map(NamePattern.init(parsing:)) }
}
