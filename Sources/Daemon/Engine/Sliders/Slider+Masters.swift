import SliderCore

/// A slider's place among masters and members.
extension Slider {
    /// Its master, that one's and so on.
    var masters: some Sequence<Slider> { Swift.sequence(first: self, next: \.master).dropFirst() }

    var depth: Int { masters.count { _ in true } }
    /// The most masters that any slider below it has, counting from this one.
    var height: Int { members.all.map { 1 + $0.height }.max() ?? 0 }
    /// The master of them all, or else this slider.
    var top: Slider { master?.top ?? self }
    /// Whether no drag, hold or fade is moving its output.
    var isSettled: Bool { !isEditing && !isFading && !isCarried }
    var isMember: Bool { memberOutput != nil }
    var isMasterOrMember: Bool { isMember || !members.isEmpty }

    var asMaster: MasterOutput { MasterOutput(memberOutput ?? level.value, on: track) }

    /// The same if it and its masters had other values.
    func asMaster(with value: (Slider) -> Number) -> MasterOutput {
        let output: Number? = master.map { track.output(of: value(self), under: $0.asMaster(with: value)) }
        return MasterOutput(output ?? value(self), on: track)
    }
}
