import SliderCore
import SliderProtocol

/// One planned change to one slider. Planning may refuse and changes nothing; applying cannot fail.
struct Transition {
    enum Kind {
        case move
        /// Time alone has moved a fade on, or ended it.
        case beat
        /// A slider that is not in the roster yet is created by it.
        indirect case define(Shape)
        case remove
    }

    /// What a slider is, as opposed to where it stands.
    struct Shape {
        let definition: Definition
        let track: Track
        let isConfigured: Bool
        /// The slider that the definition's `below` names.
        var upper: Slider?
    }

    let slider: Slider
    var kind: Kind = .move
    /// Why the edit that is under way ends first, if it does.
    var ending: EndReason?
    var level: Level
    var activity: Slider.Activity = .idle
    var cause: ChangeCause
    var author: Author = .nobody
    /// What the history puts it down to; nil if it makes no entry of its own.
    var occasion: History.Occasion?

    /// Ends the slider's edit, keeping the level.
    static func ending(editOf slider: Slider, reason: EndReason) -> Transition {
        Transition(
            slider: slider, ending: reason, level: slider.level, cause: .drag, author: slider.edit?.author ?? .nobody)
    }

    /// Whether it starts, stops or replaces a fade. Like `isNews`, it compares with the slider before it is applied.
    var changesFade: Bool {
        if case .move = kind { slider.isFading || activity.isFading } else { slider.isFading != activity.isFading }
    }

    /// Whether a move or a beat makes a value event.
    var isNews: Bool { level != slider.level || changesFade }

    /// The thumbs that are fading, and that the slider is paired with before or after. Mostly nil, which is quickest.
    @inline(__always)
    var otherFadingThumbs: [Slider]? {
        if case .define(let shape) = kind {
            return [slider.partner, shape.upper].compactMap(\.self).filter(\.isFading)
        }
        if let partner = slider.partner, partner.isFading { return [partner] }
        return nil
    }

    /// Where the slider is bound for afterwards.
    var goal: Level { if case .fading(let fade) = activity { fade.goal } else { level } }
}

extension [Transition] {
    /// The moves of the members that have a master above them which moves too.
    var movesUnderMovingMasters: [Slider: Transition] {
        guard indices.contains(where: { self[$0].slider.isMember }) else { return [:] }
        let moves: [Transition] = filter { $0.slider.isMasterOrMember && $0.occasion != nil && $0.isNews }
        let moving = Set(moves.map(\.slider))
        return .init(moves.lazy.filter { $0.slider.masters.contains(where: moving.contains) }.map { ($0.slider, $0) }) {
            $1
        }
    }
}
