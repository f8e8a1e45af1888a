import SliderCore
import SliderProtocol

extension Request {
    /// What to tell someone whose `set` was out of range. Whoever writes `-5` often means to go down by five.
    func clampingNote(for reply: Fields) -> String? {
        guard case .set(_, let adjustment, _, _, _) = self, let note = reply.clampingNote else { return nil }
        guard case .value(let value) = adjustment, value < 0, SliderState(reply).map({ $0.destination >= 0 }) == true
        else { return "\(adjustment) is \(note)" }
        return "\(value) is \(note); to lower it by \(-value), write \(-value)-"
    }
}

extension Fields {
    var clampingNote: String? {
        guard flag("clamped"), let state = SliderState(self) else { return nil }
        return "out of range, so \(state.name) goes to \(state.destination)"
    }
}
