import SliderCore
import SliderProtocol

/// One slider, as the engine keeps it. Only `SliderTable.apply(_:in:)` changes where it stands and what it is.
final class Slider: Identity, Savable {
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

        var fade: Fade? { if case .fading(let fade) = self { fade } else { nil } }
        var isEditing: Bool { if case .editing = self { true } else { false } }
        var isFading: Bool { if case .fading = self { true } else { false } }

        /// Whether it moves the slider by itself, as a fade or a hold does.
        var isMotion: Bool {
            switch self {
            case .idle: false
            case .editing(let edit): edit.hold != nil
            case .fading: true
            }
        }
    }

    private static let plainTrack: Track? = try? .init(Definition())

    let name: String
    var definition: Definition
    var track: Track
    var level: Level
    var activity: Activity = .idle
    // The flags fill the room that the optional number leaves, which is megabytes among many sliders.
    /// Its output as subscribers were last told; nil unless it has a master.
    private(set) var memberOutput: Number?
    /// Whether they were told too that a master is still moving it.
    private(set) var isCarried: Bool = false
    /// Kept by `MissedChanges`.
    var isMissed: Bool = false
    var isConfigured: Bool = false
    /// A removed slider lives on until the store and every slow subscriber have heard of it.
    private(set) var isRemoved: Bool = false
    /// The other thumb, if this is the lower of a pair or the upper.
    private(set) var upper: Slider?
    private(set) unowned var lower: Slider?
    /// Kept by `join(_:)`. A master is never removed while it has members.
    private(set) unowned var master: Slider?
    private(set) var members = OrderedSliders()
    /// Its members, theirs and so on.
    private(set) var countBelow: Int = 0
    /// The number of the latest change that was neither a fade's beat nor its master's doing.
    var lastChange: Int = 0

    /// Kept by `Publisher`: the numbers of the latest change of any kind, and of the latest to the definition.
    var sequence: Int = 0
    var definitionSequence: Int = 0
    /// Kept by `Subscriptions`.
    var audience = Audience()
    /// Kept by `Publisher`: the slow subscribers that wrongly believe that it is, or is not, being edited.
    var mistakenAboutEditing = Audience()
    /// Kept by `Timers`.
    var timerIndex: Int?
    /// Kept by `History`, oldest first.
    var records: [History.Record] = []
    /// Kept by `Reports`, oldest first.
    var reports: [ReportRecord] = []
    var saving = SaveProgress()

    init(_ saved: SavedSlider, track: Track) {
        name = saved.name
        definition = saved.definition
        level = saved.level
        self.track = track
    }

    var edit: Edit? { if case .editing(let edit) = activity { edit } else { nil } }
    var fade: Fade? { activity.fade }
    var isEditing: Bool { activity.isEditing }
    var isFading: Bool { activity.isFading }

    func isHeld(by client: Client) -> Bool {
        if case .editing(let edit) = activity { edit.isHeld(by: client) } else { false }
    }

    /// The level if any fade were stopped now. Muting's fades pass below the floor, where nothing may rest.
    var stoppedLevel: Level { isFading ? Level(value: level.value.clamped(to: track.reach)) : level }

    var state: SliderState {
        SliderState(
            name: name, value: level.value, position: track.position(of: level.value), isEditing: isEditing,
            sequence: sequence, restore: level.restore, target: isFading ? fade?.goal.value : nil,
            targetRestore: isFading ? fade?.goal.restore : nil,
            mark: track.marks.isEmpty ? nil : track.mark(at: level.value), fault: reports.isEmpty ? nil : fault,
            memberOutput: memberOutput, isCarried: isCarried)
    }

    func description(for client: Client?) -> SliderDescription {
        SliderDescription(
            state: state, definition: client.map { definition.seen(with: $0.permissions) } ?? definition, track: track,
            isConfigured: isConfigured, holder: edit?.author.name)
    }

    /// Whether its definition names a slider that does not exist for the client.
    func hidesPart(from client: Client) -> Bool {
        client.permissions.scope != nil
            && [upper, master].contains { $0.map { !client.permissions.sees($0.name) } == true }
    }

    /// Puts this under a master, or with nil under none.
    func join(_ new: Slider?) {
        guard new !== master else { return }
        master?.members.remove(self)
        for above in masters { above.countBelow -= 1 + countBelow }
        master = new
        master?.members.insert(self)
        for above in masters { above.countBelow += 1 + countBelow }
    }

    /// Works its output out from its master's, and returns whether that has changed or has come to rest.
    @discardableResult
    func refreshOutput(amidMastersMove isUnderWay: Bool = false) -> Bool {
        let (old, wasCarried): (Number?, Bool) = (memberOutput, isCarried)
        memberOutput = master.map { track.output(of: level.value, under: $0.asMaster) }
        isCarried = isUnderWay && (wasCarried || memberOutput != old)
        return memberOutput != old || isCarried != wasCarried
    }

    /// Makes this the lower thumb of a pair, or with nil of none.
    func pair(below new: Slider?) {
        if upper?.lower === self { upper?.lower = nil }
        upper = new
        new?.lower = self
    }

    /// Lets go of all that the store and slow subscribers have no use for.
    func markRemoved() {
        (isRemoved, definition, track) = (true, Definition(), Self.plainTrack ?? track)
        pair(below: nil)
        join(nil)
    }

    func editingEvent(reason: EndReason?, by holder: String?) -> Event {
        .editingChanged(
            name: name, isEditing: isEditing, value: level.value, sequence: sequence, reason: reason, by: holder)
    }

    /// What a crash at this moment should leave: the level from before an edit, or the one after a fade.
    var lasting: Level {
        switch activity {
        case .idle: level
        case .editing(let edit): edit.origin
        case .fading(let fade): end(of: fade)
        }
    }

    /// Where the slider is bound for, as a scene or a backup keeps it.
    var settledLevel: Level { isFading ? lasting : level }

    var resumesFades: Bool { definition.fades == .resume }

    func takeChange(isWhole: Bool, clock: WallClock) -> Change {
        let fade: SavedFade? = isFading && resumesFades ? activity.fade?.saved(by: clock) : nil
        let saved = SavedSlider(name: name, definition: definition, level: lasting, fade: fade)
        return isRemoved ? .removed(name: name) : isWhole ? .defined(saved) : .moved(saved)
    }
}

extension Definition {
    /// Without an upper thumb or a master that does not exist for a client.
    func seen(with permissions: Permissions) -> Definition {
        guard permissions.scope != nil else { return self }
        let rest: Definition = self[.below].map(permissions.sees) == false ? unpaired : self
        return self[.master].map(permissions.sees) == false ? rest.freed : rest
    }
}
