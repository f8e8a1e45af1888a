import SliderCore
import SliderProtocol

/// Writes that are to be made as one. Its calls only note them, in order.
public struct SliderTransaction: Sendable {
    fileprivate var writes: [Write] = []

    /// Moves a slider, as `Sliders.set` does. `if:` sees the writes before it.
    public mutating func set(
        _ name: String, to value: SliderValue, if expected: Number? = nil, since sequence: Int? = nil,
        only way: SliderWay? = nil, muted: Bool? = nil
    ) {
        writes.append(
            Write(name, .set(value.adjustment), expecting: expected, since: sequence, only: way?.way, muted: muted))
    }

    /// Moves a slider by a number of increments, as `Sliders.step` does.
    public mutating func step(_ name: String, by count: Int = 1, wrap: Bool = false) {
        writes.append(Write(name, .step(count: count), wraps: wrap))
    }

    /// Mutes a slider; or, given false, unmutes it.
    public mutating func mute(_ name: String, _ isMuted: Bool = true) {
        writes.append(Write(name, .mute(isMuted ? .on : .off)))
    }

    /// Mutes a slider or unmutes it, whichever is a change.
    public mutating func toggleMute(_ name: String) { writes.append(Write(name, .mute(.toggle))) }
}

extension Sliders {
    /// Makes all the writes that `body` notes, or none. Nothing comes between them, and no crash leaves a part.
    ///
    /// - Parameters:
    ///   - duration: Fades every slider to its end result over this long.
    ///   - force: Ends anyone's drag or hold first, where it would refuse with `busy`.
    ///   - skipHeld: Leaves out a slider that is being edited, where it would refuse with `busy`.
    ///   - body: Notes up to 10,000 writes. If it throws, nothing is sent.
    /// - Returns: What changed.
    /// - Throws: What `body` throws, or else a `SliderError`, which for a refusal is that of the first faulty write.
    @discardableResult
    nonisolated(nonsending) public func transaction(
        over duration: Duration? = nil, force: Bool = false, skipHeld: Bool = false,
        _ body: nonisolated(nonsending) (inout SliderTransaction) async throws -> Void
    ) async throws -> SliderChanges {
        var transaction = SliderTransaction()
        try await body(&transaction)
        for write in transaction.writes { _ = try checked(write.name) }
        // On a connection of its own it takes in no other task's request, and closing that discards it.
        let link = try SharedLink(route)
        defer { link.close() }
        // The writes wait for this, since without it they would be made one by one.
        _ = try await link.ask(.begin)
        let commit: Request = .commit(CommitOptions(over: duration, force: force, skipsHeld: skipHeld))
        return SliderChanges(try await link.ask(transaction.writes.map(Request.write) + [commit]))
    }
}
