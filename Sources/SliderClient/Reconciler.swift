import SliderCore
import SliderProtocol

/// Decides what a model shows and what it sends next, and does no I/O.
///
/// Three things may know a slider's value: the events, the reply to our last write, and the writes that have no
/// reply yet. Each lies over the one before, so the echo of an older write never shows.
struct Reconciler {
    enum Edit {
        case none
        case own
        /// Refused, taken or cut off. The rest of the gesture is dropped, or it would undo what took its place.
        case lost
    }

    private let client: String?
    private var heard: SliderDescription?
    /// Whether `heard` is from before the last disconnection. A snapshot without the slider then means that it is gone.
    private var isHeardOutdated: Bool = false
    /// Kept until the events have caught up with it.
    private var reply: SliderState?
    private var sent: Request?
    private var waiting: ArraySlice<Request> = []
    /// Whether `sent` went to a daemon that has gone since, whose `seq` says nothing of the next one's.
    private var isSentOutdated: Bool = false
    private(set) var edit: Edit = .none
    private(set) var isConnected: Bool = false

    init(client: String?) { self.client = client }

    var shown: SliderDescription? {
        guard var slider = heard else { return nil }
        if let reply {
            slider.state = reply
            slider.holder = reply.isEditing ? client : nil
        }
        guard edit == .own || (edit == .none && !slider.state.isEditing) else { return slider }
        for request in [sent].compactMap(\.self) + waiting { slider.foresee(request) }
        return slider
    }

    mutating func hear(_ event: SliderEvent) {
        switch event.kind {
        case .connected:
            isConnected = true
            if isHeardOutdated { heard = nil }
        case .disconnected:
            // What a reply said is still the last that is known.
            if let reply { heard?.state = reply }
            heard?.state.isEditing = false
            heard?.holder = nil
            (isConnected, reply, isHeardOutdated, isSentOutdated) = (false, nil, true, true)
        case .removed: (heard, reply) = (nil, nil)
        default: (heard, isHeardOutdated) = (event.slider, false)
        }
        dropReplyOnceHeard()
    }

    /// A place to go to replaces one that is still waiting, so a slow daemon never makes a drag lag.
    mutating func enqueue(_ request: Request) {
        switch (waiting.last, request) {
        case (.dragMove?, .dragMove): waiting.removeLast()
        case (let last?, _) where last.place != nil && request.place != nil: waiting.removeLast()
        default: break
        }
        waiting.append(request)
    }

    /// The request to send now. Its outcome goes to `finish(_:)` before the next is asked for.
    mutating func next() -> Request? {
        while let request = waiting.popFirst() {
            if request.beginsEdit { edit = .own }
            if request.endsEdit, edit != .own {
                edit = .none
            } else if edit != .lost {
                (sent, isSentOutdated) = (request, false)
                return request
            }
        }
        return nil
    }

    mutating func finish(_ outcome: Result<SliderState, SliderError>) {
        guard let request = sent.take() else { return }
        switch outcome {
        case .success(let state):
            if !isSentOutdated { reply = state }
            dropReplyOnceHeard()
        case .failure(let error):
            let isOnlyThisWrite: Bool = error.refusal?.code == .invalid && !request.beginsEdit
            if edit == .own, !isOnlyThisWrite { edit = .lost }
        }
        if request.endsEdit { edit = .none }
    }

    private mutating func dropReplyOnceHeard() {
        if isConnected, let sequence = reply?.sequence, heard?.state.sequence ?? .min >= sequence { reply = nil }
    }
}

extension Request {
    /// Where the request puts the slider at once, wherever it stood.
    fileprivate var place: Adjustment? {
        guard case .set(_, let adjustment, nil, _, _) = self, !adjustment.isRelative else { return nil }
        return adjustment
    }
}

extension SliderDescription {
    /// Applies a request ahead of the daemon, if applying it twice is harmless: its event may have come already.
    fileprivate mutating func foresee(_ request: Request) {
        var level: Level = Level(value: state.value, restore: state.restore)
        if let place = request.place {
            level = level.placed(at: track.stop(from: level.unmuted, adjustedBy: place))
        } else if case .mute(_, let muting, _) = request, muting != .toggle {
            level = level.muted(muting == .on, on: track)
        } else {
            return
        }
        (state.value, state.restore, state.target) = (level.value, level.restore, nil)
        state.position = track.position(of: level.value)
    }
}
