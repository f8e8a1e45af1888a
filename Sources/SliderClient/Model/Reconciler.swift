import SliderCore
import SliderProtocol

/// Decides what a model shows and what it sends next, and does no I/O.
///
/// Three things may know a slider's value: the events, the reply to our last write, and the writes that have no
/// reply yet. Each lies over the one before, so the echo of an older write never shows.
struct Reconciler {
    /// Whose the slider's drag or hold is.
    enum Ownership {
        case none
        case own
        /// Refused, taken or cut off. The rest of the gesture is dropped, or it would undo what took its place.
        case lost
    }

    private enum Hearing {
        /// What was heard is from before. A snapshot without the slider then means that it is gone.
        case disconnected
        case snapshot, connected
    }

    private let client: String?
    private var heard: SliderDescription?
    private var hearing: Hearing = .disconnected
    /// Kept until the events have caught up with it.
    private var reply: SliderState?
    private var sent: Request?
    private var waiting: ArraySlice<Request> = []
    /// Whether `sent` went to a daemon that has gone since, whose `seq` says nothing of the next one's.
    private var isSentOutdated: Bool = false
    private(set) var edit: Ownership = .none

    init(client: String?) { self.client = client }

    var isConnected: Bool { hearing == .connected }

    var below: String? { heard?.below }
    var hasUnansweredWrites: Bool { sent != nil || !waiting.isEmpty }

    /// `partner` is the other thumb, if the slider is one of a pair.
    func shown(beside partner: SliderDescription? = nil) -> SliderDescription? {
        guard var slider = heard else { return nil }
        if let reply {
            slider.state = reply
            slider.holder = reply.isEditing ? client : nil
        }
        guard edit == .own || (edit == .none && !slider.state.isEditing) else { return slider }
        for request in [sent].compactMap(\.self) + waiting { slider.foresee(request, beside: partner) }
        return slider
    }

    mutating func hear(_ event: SliderEvent) {
        switch event.kind {
        case .connected:
            if hearing == .disconnected { heard = nil }
            hearing = .connected
        case .disconnected:
            // What a reply said is still the last that is known.
            if let reply = reply.take() { heard?.state = reply }
            heard?.state.isEditing = false
            heard?.holder = nil
            hearing = .disconnected
            isSentOutdated = true
        case .removed:
            heard = nil
            reply = nil
        default:
            heard = event.slider
            if hearing == .disconnected { hearing = .snapshot }
        }
        dropReplyOnceHeard()
    }

    /// A place to go to replaces one that is still waiting, so a slow daemon never makes a drag lag.
    mutating func enqueue(_ request: Request) {
        let last: Request? = waiting.last
        waiting.append(request)
        switch (last, request) {
        case (.dragMove?, .dragMove): waiting.remove(at: waiting.endIndex - 2)
        case (let last?, _) where last.place != nil && request.place != nil:
            // The earlier one stays if it matters to the outcome, as one that unmutes may.
            var shorter: Reconciler = self
            shorter.waiting.remove(at: waiting.endIndex - 2)
            if shorter.shown() == shown() { self = shorter }
        default: break
        }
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
