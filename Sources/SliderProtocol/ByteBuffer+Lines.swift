import SliderCore

/// The daemon's side of the wire: each of these appends one whole line.
extension ByteBuffer {
    package mutating func append(_ reply: Reply) {
        switch reply {
        case .done:
            append(literal: "OK")
        case .state(let state, let isClamped):
            append(literal: "OK ")
            append(state)
            if isClamped { append(literal: " clamped=true") }
        case .description(let description):
            append(literal: "OK ")
            append(description)
        case .count(let count):
            append("OK count=\(count)")
        case .ticks(let count, let passed):
            append("OK count=\(count) passed=\(passed)")
        case .hello:
            append("OK sliderd protocol=\(Release.protocolVersion) version=\(Release.version)")
        case .status(let status):
            append("OK sliders=\(status.sliders) connections=\(status.connections) subscribers=\(status.subscribers)")
            append(" commits=\(status.commits) durability=\(status.durability.rawValue)")
            append(" storage=\(status.isStorageFailing ? "failing" : "ok") uptime=\(status.uptime.components.seconds)")
        case .refused(let refusal):
            append("ERR \(refusal.code.rawValue) \(refusal.message)")
        }
        append(ascii: "\n")
    }

    package mutating func append(_ row: Row) {
        switch row {
        case .slider(let description):
            append(literal: "SLIDER ")
            append(description)
        case .tick(let tick):
            append("TICK \(tick.value) position=\(tick.position) passed=\(tick.isPassed)")
        case .help(let command):
            append("HELP \(command.usage)")
        }
        append(ascii: "\n")
    }

    package mutating func append(_ event: Event) {
        switch event {
        case .value(let state, let cause, let client):
            append(literal: "EVENT value ")
            append(state)
            append(key: " cause=", cause.rawValue)
            append(key: " by=", client)
        case .editingChanged(let name, let isEditing, let value, let sequence, let reason, let client):
            append("EVENT editing-changed \(name) \(isEditing) value=\(value) seq=\(sequence)")
            append(key: " reason=", reason?.rawValue)
            append(key: " by=", client)
        case .removed(let name, let sequence, let client):
            append("EVENT removed \(name) seq=\(sequence)")
            append(key: " by=", client)
        case .defined(let description):
            append(literal: "EVENT defined ")
            append(description)
        }
        append(ascii: "\n")
    }

    private mutating func append(_ state: SliderState) {
        append(state.name)
        append(ascii: " ")
        append(state.value)
        append(literal: " position=")
        append(state.position)
        if state.isEditing { append(literal: " editing=true seq=") } else { append(literal: " editing=false seq=") }
        append(digitsOf: UInt64(state.sequence))
        if let restore = state.restore {
            append(literal: " muted=true restore=")
            append(restore)
        }
        if let target = state.target {
            append(literal: " target=")
            append(target)
        }
    }

    private mutating func append(_ description: SliderDescription) {
        append(description.state)
        for setting in description.definition.filledIn(from: description.track) {
            append(key: " ", setting.text)
        }
        append(key: " given=", description.definition.settings.map(\.key.rawValue).joined(separator: ","))
        if description.isConfigured { append(literal: " configured=true") }
        append(key: " holder=", description.holder)
    }

    @inline(__always)
    private mutating func append(key: StaticString, _ value: String?) {
        guard let value, !value.isEmpty else { return }
        append(literal: key)
        append(value)
    }
}
