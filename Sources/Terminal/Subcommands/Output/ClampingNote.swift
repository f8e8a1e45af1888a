import SliderCore
import SliderProtocol

extension Request {
    /// What to tell someone whose `set` was out of range. Whoever writes `-5` often means to go down by five.
    func clampingNote(for reply: Fields) -> String? {
        guard case .write(let write) = self, case .set(let adjustment) = write.action, let note = reply.clampingNote
        else { return nil }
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

extension DaemonLine {
    /// The fields of a reply that may say `clamped`. Most need no closer look, and a million of them may come.
    var clamping: Fields? { mentions("clamped=") ? fields : nil }

    func mentions(_ text: String) -> Bool {
        let first: UInt8? = text.utf8.first
        return bytes.indices.contains { bytes[$0] == first && bytes[$0...].starts(with: text.utf8) }
    }
}
