import SliderCore
import SliderProtocol
import SliderStore
import TestSupport

func slider(_ name: String, _ value: Number, restore: Number? = nil, _ definition: String = "max=100") throws
    -> SavedSlider
{
    SavedSlider(
        name: name, definition: try Definition(parsing: definition), level: Level(value: value, restore: restore))
}

extension Scratch {
    var database: String { self["sliders.db"] }
}

extension Store {
    /// A store that is ready to save, and has saved `sliders`.
    static func opened(_ path: String, with sliders: [SavedSlider] = []) throws -> Store {
        let store = try Store(path: path)
        try store.load { _, _ in }
        let outcome = store.save(sliders.map(Change.defined))
        guard outcome == .saved else { throw TestFailure("the first commit ended as \(outcome)") }
        return store
    }

    /// What a daemon that started now would find.
    static func contents(of path: String) throws -> [SavedSlider] {
        var sliders: [SavedSlider] = []
        try Store(path: path).load { slider, _ in sliders.append(slider) }
        return sliders
    }

    /// Why a daemon would not start.
    static func refusal(of path: String) -> String {
        do {
            return "it opened, with \(try contents(of: path).count) sliders"
        } catch {
            return "\(error)"
        }
    }
}

extension SaveOutcome {
    var lossReason: String? { if case .lost(let reason) = self { reason } else { nil } }
}

/// Runs a shell command in a scratch folder.
func shell(_ command: String, in scratch: Scratch) throws {
    let outcome = try Child.run(["sh", "-ec", "cd \(scratch.path); \(command)"])
    guard outcome.status == 0 else { throw TestFailure("`\(command)` says: \(outcome.errors)") }
}
