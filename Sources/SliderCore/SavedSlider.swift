/// What outlives the daemon of one slider.
package struct SavedSlider: Hashable, Sendable {
    package var name: String
    package var definition: Definition
    package var level: Level

    package init(name: String, definition: Definition, level: Level) {
        self.name = name
        self.definition = definition
        self.level = level
    }
}

/// One slider's part in a commit.
package enum Change: Hashable, Sendable {
    /// The slider is new, or has a new definition.
    case defined(SavedSlider)
    /// Only the level differs from what was last saved.
    case moved(SavedSlider)
    case removed(name: String)
}

/// How a commit turned out.
package enum SaveOutcome: Hashable, Sendable {
    /// The changes are synced. With no changes, the database is still in its place.
    case saved
    /// The changes must be saved again.
    case failed(reason: String)
    /// The database is gone, so the next commit must bring every slider, and replaces whatever is there.
    case lost(reason: String)
}
