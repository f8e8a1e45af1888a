import SliderCore

/// The daemon's side of the wire: each of these appends one whole line.
extension ByteBuffer {
    /// The reply to most requests, which is spared the making of a `Reply`.
    package mutating func append(okWith state: SliderState, isClamped: Bool) {
        append(literal: "OK ")
        append(state)
        if isClamped { append(literal: " clamped=true") }
        append(ascii: "\n")
    }

    /// The row that a commit has for each slider that it moved, which is spared the making of a `Row`.
    package mutating func append(changeTo state: SliderState) {
        append(literal: "CHANGED ")
        append(state)
        append(ascii: "\n")
    }

    package mutating func append(_ reply: Reply) {
        switch reply {
        case .done:
            append(literal: "OK")
        case .description(let description):
            append(literal: "OK ")
            append(description)
        case .count(let count):
            append("OK count=\(count)")
        case .ticks(let count, let passed):
            append("OK count=\(count) passed=\(passed)")
        case .queued(let count):
            append("OK queued=\(count)")
        case .changes(let changed, let skipped):
            append("OK changed=\(changed) skipped=\(skipped)")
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
        case .skipped(let name, let reason):
            append("SKIPPED \(name) reason=\(reason.rawValue)")
        case .scene(let scene):
            append(literal: "SCENE ")
            append(scene)
        case .level(let part):
            append("LEVEL \(part.name) \(part.level.value)\(part.level.isMuted ? " muted=true" : "")")
        case .entry(let entry):
            append("ENTRY \(entry.name) from=\(entry.from.value) to=\(entry.to.value) cause=\(entry.cause) at=")
            append(time: entry.time)
            append(" uid=\(entry.author.user)")
            append(key: " by=", entry.author.name)
            append(key: " program=", entry.author.program.map(Words.quoted))
            if entry.from.isMuted { append(literal: " was-muted=true") }
            if entry.to.isMuted { append(literal: " muted=true") }
            if entry.isUndone { append(literal: " undone=true") }
        case .report(let report, let time):
            append("REPORT \(report.name) \(report.status.name) at=")
            append(time: time)
            append(key: " by=", report.client)
            append(key: " text=", report.text.map(Words.quoted))
        case .client(let client):
            append("CLIENT \(client.number) uid=\(client.author.user) pid=\(client.process)")
            append(" access=\(client.access.name) subscribed=\(client.isSubscribed) editing=\(client.editCount)")
            append(key: " name=", client.author.name)
            append(key: " program=", client.author.program.map(Words.quoted))
            append(key: " fault=", client.fault.map(Words.quoted))
        }
        append(ascii: "\n")
    }

    package mutating func append(_ event: SceneEvent) {
        switch event {
        case .saved(let scene):
            append(literal: "EVENT scene-saved ")
            append(scene)
        case .removed(let name):
            append("EVENT scene-removed \(name)")
        }
        append(ascii: "\n")
    }

    package mutating func append(_ event: ReportEvent) {
        append("EVENT report \(event.report.name) \(event.report.status.name)")
        append(key: " by=", event.report.client)
        append(key: " text=", event.report.text.map(Words.quoted))
        append(key: " fault=", event.fault.map(Words.quoted))
        append(" working=\(event.workingCount)\n")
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
            append(key: " target-restore=", state.targetRestore?.description)
        }
        if let mark = state.mark { append(key: " mark=", Words.quoted(mark)) }
        if let output = state.memberOutput {
            append(literal: " output=")
            append(output)
            if state.isCarried { append(literal: " carried=true") }
        }
        if let fault = state.fault { append(key: " fault=", Words.quoted(fault)) }
    }

    private mutating func append(_ scene: SceneOutline) {
        append("\(scene.name) count=\(scene.count)")
        for setting in scene.settings.settings { append(key: " ", setting.text) }
    }

    private mutating func append(_ description: SliderDescription) {
        append(description.state)
        for setting in description.definition.filledIn(from: description.track) {
            append(key: " ", setting.text)
        }
        append(key: " given=", description.definition.settings.map(\.key.name).joined(separator: ","))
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
