import SliderCore

/// Tells a control's echo of its feedback from a hand.
///
/// Some devices send back all that they are sent, and a lit lamp would then press its own button. Most send nothing
/// back, and must lose no press. So a control is taken to echo until it shows that it does not.
struct Echoes {
    private enum Belief { case assumed, echoing, silent }

    /// How late an echo may be.
    private static let patience: Duration = .milliseconds(500)
    /// A hand often goes back to where it has just been, so it takes this many such copies in a row to show an echo.
    private static let longestChance: Int = 8

    private var belief: Belief = .assumed
    private var awaited: [(feedback: Feedback, isOwn: Bool, until: Instant)] = []
    private var copiesInRow: Int = 0

    /// Feedback `isOwn` if it only shows what the control has done itself.
    mutating func sent(_ feedback: Feedback, isOwn: Bool, at now: Instant) {
        expire(at: now)
        awaited.append((feedback, isOwn, now + Self.patience))
    }

    /// Whether the number is an echo. It `isTelling` if a hand would hardly have sent it.
    mutating func explain(_ number: Number, isTelling: Bool, on traits: Traits, at now: Instant) -> Bool {
        expire(at: now)
        guard let index = awaited.firstIndex(where: { traits.isCopy(number, of: $0.feedback) }) else {
            if belief == .assumed, !awaited.isEmpty { belief = .silent }
            copiesInRow = 0
            return false
        }
        copiesInRow += 1
        let mayBeChance: Bool = awaited.remove(at: index).isOwn && copiesInRow < Self.longestChance
        defer { if belief == .assumed || isTelling && !mayBeChance { belief = .echoing } }
        return belief != .silent
    }

    private mutating func expire(at now: Instant) {
        guard awaited.first.map({ $0.until < now }) == true else { return }
        awaited.removeAll { $0.until < now }
        (belief, copiesInRow) = (.silent, 0)
    }
}
