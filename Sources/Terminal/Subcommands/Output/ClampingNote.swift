import SliderCore
import SliderProtocol

extension Request {
    /// What to tell someone whose `set` has stopped short. Whoever writes `-5` often means to go down by five.
    ///
    /// With the slider's description, it names what was in the way.
    func clampingNote(for reply: Fields, on slider: SliderDescription? = nil) -> String? {
        guard case .write(let write) = self, case .set(let adjustment) = write.action, let state = reply.clampedState
        else { return nil }
        let note: String = slider?.shortfall(of: adjustment, isOutput: write.isOutput, at: state) ?? state.shortfall
        guard case .value(let value) = adjustment, value < 0, state.destination >= 0 else {
            return "\(adjustment) is \(note)"
        }
        return "\(value) is \(note); to lower it by \(-value), write \(-value)-"
    }
}

extension Fields {
    var clampingNote: String? { clampedState?.shortfall }

    fileprivate var clampedState: SliderState? { flag("clamped") ? SliderState(self) : nil }
}

extension SliderState {
    fileprivate var outcome: String { "so \(name) goes to \(destination)" }

    /// As much as a state alone can tell of why it has stopped here.
    fileprivate var shortfall: String {
        let isAtEnd: Bool = target == nil && !isMember && (position == 0 || position == 1)
        return "out of range\(isAtEnd ? "" : " or past a floor, ceiling, pair or master"), \(outcome)"
    }
}

extension SliderDescription {
    fileprivate func shortfall(of adjustment: Adjustment, isOutput: Bool, at state: SliderState) -> String {
        guard let place = try? track.resolved(adjustment), !track.clamps(place, to: bounds) else {
            return "out of range, \(state.outcome)"
        }
        let obstacle: String =
            switch isOutput && state.isMember ? state.output : state.destination {
            case track.reach.lowerBound where track.reach.lowerBound > track.min: "its floor"
            case track.reach.upperBound where track.reach.upperBound < track.max: "its ceiling"
            default: state.isMember ? "its master" : "the other thumb of its pair"
            }
        return "beyond what \(obstacle) allows, \(state.outcome)"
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
