import SliderCore
import SliderProtocol

/// One slider, as the engine keeps it.
final class Slider: Identity {
    enum Activity {
        case idle
        indirect case editing(Edit)
        indirect case fading(Fade)

        /// When time alone next changes something.
        var deadline: Instant? {
            switch self {
            case .idle: nil
            case .editing(let edit): edit.deadline
            case .fading(let fade): fade.deadline
            }
        }

        /// Whether it moves the slider by itself, as a fade or a hold does.
        var isMotion: Bool {
            switch self {
            case .idle: false
            case .editing(let edit): edit.hold != nil
            case .fading: true
            }
        }
    }

    let name: String
    var definition: Definition
    var track: Track
    var level: Level
    var activity: Activity = .idle
    var isConfigured: Bool = false
    /// A removed slider lives on until the store and every slow subscriber have heard of it.
    var isRemoved: Bool = false

    /// The numbers of the latest change of any kind, and of the latest to the definition.
    var sequence: Int = 0
    var definitionSequence: Int = 0

    /// Kept by `Subscriptions`.
    var audience: Audience
    /// Kept by `Journal`.
    var isInJournal: Bool = false
    /// Kept by `Timers`.
    var timerIndex: Int?
    /// Kept by `Ledger`: the commits that bring the latest saved state and the latest definition to disk.
    var commit: Int = 0
    var definitionCommit: Int = 0
    /// False until a commit has carried it.
    var mayBeOnDisk: Bool = true

    init(_ saved: SavedSlider, track: Track, audience: Audience) {
        name = saved.name
        definition = saved.definition
        level = saved.level
        self.track = track
        self.audience = audience
    }

    var edit: Edit? {
        if case .editing(let edit) = activity { edit } else { nil }
    }

    var fade: Fade? {
        if case .fading(let fade) = activity { fade } else { nil }
    }

    var isEditing: Bool {
        if case .editing = activity { true } else { false }
    }

    var isFading: Bool {
        if case .fading = activity { true } else { false }
    }

    var state: SliderState {
        SliderState(
            name: name, value: level.value, position: track.position(of: level.value), isEditing: isEditing,
            sequence: sequence, restore: level.restore, target: isFading ? fade?.target : nil)
    }

    var description: SliderDescription {
        SliderDescription(
            state: state, definition: definition, track: track, isConfigured: isConfigured, holder: edit?.clientName)
    }

    func editingEvent(reason: EndReason?, by holder: String?) -> Event {
        .editingChanged(
            name: name, isEditing: isEditing, value: level.value, sequence: sequence, reason: reason, by: holder)
    }

    /// What a crash at this moment should leave: the level from before an edit, or the one after a fade.
    var saved: SavedSlider {
        let lasting: Level =
            switch activity {
            case .idle: level
            case .editing(let edit): edit.origin
            case .fading(let fade): Level(value: fade.target)
            }
        return SavedSlider(name: name, definition: definition, level: lasting)
    }
}
