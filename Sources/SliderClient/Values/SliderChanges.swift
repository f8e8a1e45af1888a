import SliderProtocol

/// What a transaction, a recall or an undo did.
public struct SliderChanges: Hashable, Sendable {
    /// The sliders that changed, in order of name, as they now stand. One that began to fade has its `target`.
    public let changed: [SliderState]
    /// The sliders that were left out because someone is editing them, in order of name.
    public let held: [String]
    /// The sliders of a scene that were left out because they no longer exist, in order of name.
    public let missing: [String]

    init(_ answer: SharedLink.Answer) {
        func skipped(_ reason: Row.SkipReason) -> [String] {
            answer.rows(of: "SKIPPED").filter { $0["reason"] == reason.rawValue }.compactMap(\.words.first)
        }
        changed = answer.rows(of: "CHANGED").compactMap(SliderState.init)
        (held, missing) = (skipped(.held), skipped(.missing))
    }
}
