import SliderCore

/// Where a slider stands at one moment.
public struct SliderState: Hashable, Sendable {
    /// The slider's name.
    public package(set) var name: String
    /// The value, which is always one of the slider's stops.
    public package(set) var value: Number
    /// How far along the track the value lies, from 0 to 1, to six decimals.
    public package(set) var position: Number
    /// Whether someone is dragging the slider or holding one of its buttons.
    public package(set) var isEditing: Bool
    /// Whether its output was last moved by a master's drag, hold or fade, and that is still under way.
    package var isCarried: Bool
    /// The number of the slider's latest change. It starts afresh with the daemon.
    public package(set) var sequence: Int
    // `Number?` would be set to nil first, and the initializer would then copy the whole state to change it.
    /// The level that unmuting brings back; nil unless muted.
    public package(set) var restore: Optional<Number>
    /// Where a fade is going; nil unless fading.
    public package(set) var target: Optional<Number>

    /// The level that the slider will remember; nil unless it is fading into muting.
    package var targetRestore: Optional<Number>
    /// The name of the mark that the value is on, if it is on one.
    public package(set) var mark: Optional<String>
    /// What a client that acts on the slider says is wrong; the oldest, if several do.
    public package(set) var fault: Optional<String>
    /// Nil unless it has a master.
    package var memberOutput: Optional<Number>

    /// What a device should get: the value, scaled by the slider's master if it has one.
    public var output: Number { memberOutput ?? value }
    /// Whether it has a master, even one that this client cannot see.
    public var isMember: Bool { memberOutput != nil }
    /// Whether the slider is parked at its minimum, with its level remembered.
    public var isMuted: Bool { restore != nil }

    /// Whether no drag, hold or fade is moving it or its output.
    package var isSettled: Bool { !isEditing && target == nil && !isCarried }

    package init(
        name: String, value: Number, position: Number, isEditing: Bool = false, sequence: Int = 0,
        restore: Number? = nil, target: Number? = nil, targetRestore: Number? = nil, mark: String? = nil,
        fault: String? = nil, memberOutput: Number? = nil, isCarried: Bool = false
    ) {
        self.name = name
        self.value = value
        self.position = position
        self.isEditing = isEditing
        self.sequence = sequence
        self.restore = restore
        self.target = target
        self.targetRestore = targetRestore
        self.mark = mark
        self.fault = fault
        self.memberOutput = memberOutput
        self.isCarried = isCarried
    }

    package init?(_ fields: Fields) {
        guard fields.words.count >= 2, let value = Number(fields.words[1]), let position = fields.number("position")
        else { return nil }
        self.init(
            name: fields.words[0], value: value, position: position, isEditing: fields.flag("editing"),
            sequence: fields.integer("seq") ?? 0, restore: fields.number("restore"), target: fields.number("target"),
            targetRestore: fields.number("target-restore"), mark: fields["mark"], fault: fields["fault"],
            memberOutput: fields.number("output"), isCarried: fields.flag("carried"))
    }
}
