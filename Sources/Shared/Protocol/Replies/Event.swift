import SliderCore

/// Something that a subscriber is told. `by` is a client's name.
@usableFromInline
package enum Event: Hashable, Sendable {
    case value(SliderState, cause: ChangeCause, by: String?)
    /// `reason` comes only with an end, and not in a catch-up.
    case editingChanged(name: String, isEditing: Bool, value: Number, sequence: Int, reason: EndReason?, by: String?)
    case removed(name: String, sequence: Int, by: String?)
    indirect case defined(SliderDescription)

    /// Usable from inline, or other modules would compare two through a table, once for each subscriber.
    @usableFromInline
    package enum Kind { case value, editingChanged, removed, defined }

    package var kind: Kind {
        switch self {
        case .value: .value
        case .editingChanged: .editingChanged
        case .removed: .removed
        case .defined: .defined
        }
    }

    /// The slider that the event is about.
    package var name: String {
        switch self {
        case .value(let state, _, _): state.name
        case .editingChanged(let name, _, _, _, _, _), .removed(let name, _, _): name
        case .defined(let description): description.name
        }
    }

    /// Nil for a kind of event that this build does not know.
    init?(kind: String, _ fields: Fields) {
        let sequence: Int = fields.integer("seq") ?? 0
        switch kind {
        case "value":
            guard let state = SliderState(fields), let cause = fields["cause"] else { return nil }
            self = .value(state, cause: ChangeCause(rawValue: cause), by: fields["by"])
        case "editing-changed":
            guard fields.words.count >= 2, let value = fields.number("value") else { return nil }
            self = .editingChanged(
                name: fields.words[0], isEditing: fields.words[1] == "true", value: value, sequence: sequence,
                reason: fields["reason"].map(EndReason.init(rawValue:)), by: fields["by"])
        case "removed":
            guard let name = fields.words.first else { return nil }
            self = .removed(name: name, sequence: sequence, by: fields["by"])
        case "defined":
            guard let description = SliderDescription(fields) else { return nil }
            self = .defined(description)
        default:
            return nil
        }
    }
}

/// Why a subscriber is told a slider's value. Later releases may add more.
public struct ChangeCause: RawRepresentable, Hashable, Sendable {
    /// The cause as the protocol spells it.
    public let rawValue: String

    /// The cause with this spelling, known or not.
    public init(rawValue: String) { self.rawValue = rawValue }

    /// The subscription has just begun.
    public static let snapshot = ChangeCause(rawValue: "snapshot")
    /// The subscriber fell behind, and this stands for all that it missed.
    public static let catchUp = ChangeCause(rawValue: "catch-up")
    /// The slider was created, or its definition changed.
    public static let define = ChangeCause(rawValue: "define")
    /// It was set.
    public static let set = ChangeCause(rawValue: "set")
    /// It was stepped.
    public static let step = ChangeCause(rawValue: "step")
    /// It was muted or unmuted.
    public static let mute = ChangeCause(rawValue: "mute")
    /// A fade started, went on or ended.
    public static let fade = ChangeCause(rawValue: "fade")
    /// A drag's pointer moved it.
    public static let drag = ChangeCause(rawValue: "drag")
    /// A held button stepped it.
    public static let hold = ChangeCause(rawValue: "hold")
    /// A cancelled edit put it back.
    public static let cancel = ChangeCause(rawValue: "cancel")
    /// A scene was recalled.
    public static let scene = ChangeCause(rawValue: "scene")
    /// An earlier change was taken back.
    public static let undo = ChangeCause(rawValue: "undo")
    /// A master above it moved, which changed its output and nothing else.
    public static let master = ChangeCause(rawValue: "master")
}

/// Why a drag or hold ended. Later releases may add more.
public struct EndReason: RawRepresentable, Hashable, Sendable {
    /// The reason as the protocol spells it.
    public let rawValue: String

    /// The reason with this spelling, known or not.
    public init(rawValue: String) { self.rawValue = rawValue }

    /// It was ended, keeping the value.
    public static let end = EndReason(rawValue: "end")
    /// It was cancelled, which put the value back.
    public static let cancel = EndReason(rawValue: "cancel")
    /// The holder's connection closed.
    public static let disconnect = EndReason(rawValue: "disconnect")
    /// The holder was silent for too long.
    public static let timeout = EndReason(rawValue: "timeout")
    /// Someone else wrote with force.
    public static let taken = EndReason(rawValue: "taken")
    /// The slider's definition changed.
    public static let redefined = EndReason(rawValue: "redefined")
    /// The slider was removed.
    public static let removed = EndReason(rawValue: "removed")
    /// The daemon stopped.
    public static let shutdown = EndReason(rawValue: "shutdown")
}
