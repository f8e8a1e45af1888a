import SliderProtocol

/// Tells whoever writes to a slider that its device has a fault: once, until the fault changes.
struct FaultNotes {
    private var told: [String: String] = [:]

    /// The fields are those of a state.
    mutating func note(on fields: Fields) {
        guard let name = fields.words.first, fields["fault"] != told[name] else { return }
        told[name] = fields["fault"]
        if let fault = told[name] { Console.report("\(name) has a fault: \(fault)") }
    }

    /// For the replies to a million lines, most of which need no closer look.
    mutating func note(on reply: DaemonLine, to request: NumberedLine) {
        guard !told.isEmpty || reply.mentions(" fault="), Command(on: request.bytes)?.movesSlider == true else {
            return
        }
        if reply.refusal == nil { note(on: reply.fields) }
    }
}

extension Command {
    /// Whether it is answered with the state of a slider that it may have moved.
    var movesSlider: Bool { reply == .state && self != .get && self != .define }
}
