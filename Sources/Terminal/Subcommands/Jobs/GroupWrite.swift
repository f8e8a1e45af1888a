import SliderCore
import SliderLink
import SliderProtocol

/// A `set`, `step` or `mute` of all the sliders that match a pattern, as one transaction.
struct GroupWrite {
    private let pattern: NamePattern
    /// For any name, and without the options that belong to the commit.
    private let write: Write
    private let commit: Request
    private let style: OutputStyle

    /// Nil unless the command is a write, and has a pattern in the place of its name.
    init?(_ command: Command, _ arguments: Arguments) throws(Failure) {
        guard [.set, .step, .mute].contains(command), arguments.operands[0].contains("*"),
            case .write(var write) = try arguments.request(command, operands: ["any"] + arguments.operands.dropFirst())
        else { return nil }
        guard !write.needsEdit else { throw .usage("--held is for one slider, and cannot go with a pattern") }
        write.duration = nil
        write.force = false
        self.write = write
        pattern = try arguments.pattern()
        commit = try arguments.request(.commit, operands: [])
        style = try OutputStyle(arguments)
    }

    func run(against endpoint: Endpoint) throws(Failure) {
        let sliders: [SliderDescription] = try endpoint.rows(of: .list([pattern]), as: SliderDescription.init)
        guard !sliders.isEmpty else { throw Failure(.refused, OneShot.noMatch(for: [pattern.text])) }
        var write: Write = write
        // Toggling each by itself would only swap a mixed group around.
        if write.action == .mute(.toggle) { write.action = .mute(sliders.allSatisfy(\.state.endsMuted) ? .off : .on) }
        let writes: [Request] = sliders.map { slider in
            write.name = slider.name
            return .write(write)
        }
        var changes = Changes(style: style, sliders: sliders, client: endpoint.client)
        try endpoint.ask(writes + [commit], after: [.begin]) { changes.take($0) }
        try changes.print()
    }
}
