import SliderCore

/// Turns changes into rows, inside its caller's transaction.
final class RowWriter {
    private let connection: SQLiteConnection
    private let sweeper: RowSweeper
    private let putSlider: Statement
    private let moveSlider: Statement
    private let deleteSlider: Statement
    private let putFade: Statement
    private let deleteFade: Statement
    private let putSettings: Statement
    private let deleteSettings: Statement
    private let putLevel: Statement
    private let deleteScene: Statement
    private let putEntry: Statement
    private let deleteEntry: Statement

    init(on connection: SQLiteConnection) throws(Fault) {
        func prepare(_ text: String) throws(Fault) -> Statement { try Statement(text, on: connection) }
        self.connection = connection
        sweeper = try RowSweeper(on: connection)
        putSlider = try prepare("REPLACE INTO sliders (name, value, restore, definition) VALUES (?1, ?2, ?3, ?4)")
        moveSlider = try prepare("UPDATE sliders SET value = ?2, restore = ?3 WHERE name = ?1")
        deleteSlider = try prepare("DELETE FROM sliders WHERE name = ?")
        putFade = try prepare("REPLACE INTO fades (\(FadeReader.columns)) VALUES (?, ?, ?, ?, ?, ?, ?)")
        deleteFade = try prepare("DELETE FROM fades WHERE slider = ?")
        putSettings = try prepare("REPLACE INTO scene_settings (scene, settings) VALUES (?, ?)")
        deleteSettings = try prepare("DELETE FROM scene_settings WHERE scene = ?")
        putLevel = try prepare("REPLACE INTO scenes (scene, slider, level, muted) VALUES (?, ?, ?, ?)")
        deleteScene = try prepare("DELETE FROM scenes WHERE scene = ?")
        putEntry = try prepare(
            "REPLACE INTO history (\(HistoryReader.columns())) VALUES (?,?,?,?,?,?,?,?,?,?,?,?,?,?,?)")
        deleteEntry = try prepare("DELETE FROM history WHERE number = ?")
    }

    func deleteAll() throws(Fault) {
        for table in ["sliders", "fades", "scenes", "scene_settings", "history"] {
            try connection.execute("DELETE FROM \(table)")
        }
    }

    func apply(_ changes: [Change]) throws(Fault) {
        var rest: ArraySlice<Change> = changes[...]
        while !rest.isEmpty {
            var moves: [RowSweeper.Move] = []
            for change in rest {
                guard case .moved(let slider) = change, slider.definition.fades != .resume else { break }
                moves.append(RowSweeper.Move(name: slider.name, level: slider.level))
            }
            let count: Int = max(moves.count, 1)
            if try !sweeper.make(moves) { for change in rest.prefix(count) { try apply(change) } }
            rest.removeFirst(count)
        }
    }

    private func apply(_ change: Change) throws(Fault) {
        switch change {
        case .defined(let slider):
            try putSlider.run(slider.name, slider.level.value, slider.level.restore, slider.definition.text)
            try writeFade(of: slider)
        case .moved(let slider):
            try moveSlider.run(slider.name, slider.level.value, slider.level.restore)
            if connection.changedRows == 0 { return try apply(.defined(slider)) }
            if slider.definition.fades == .resume { try writeFade(of: slider) }
        case .removed(let name):
            try deleteSlider.run(name)
            try deleteFade.run(name)
        case .fadeEnded(let name): try deleteFade.run(name)
        case .sceneReplaced(let scene):
            try deleteScene.run(scene.name)
            try apply(.sceneAmended(scene))
        case .sceneAmended(let scene):
            for part in scene.levels { try putLevel.run(scene.name, part.name, part.level.value, part.level.isMuted) }
            let settings: String = scene.settings.settings.map(\.text).joined(separator: " ")
            if settings.isEmpty {
                try deleteSettings.run(scene.name)
            } else {
                try putSettings.run(scene.name, settings)
            }
        case .sceneRemoved(let name):
            try deleteScene.run(name)
            try deleteSettings.run(name)
        case .entryWritten(let entry):
            try putEntry.run(
                entry.number, entry.name, entry.from.value, entry.from.isMuted, entry.to.value, entry.to.isMuted,
                entry.cause, entry.time, entry.author.name, Int(entry.author.user), entry.group, entry.isUndo,
                entry.isUndone, entry.author.program, entry.isGroupCut)
        case .entryDropped(let number): try deleteEntry.run(number)
        case .historyCleared: try connection.execute("DELETE FROM history")
        }
    }

    private func writeFade(of slider: SavedSlider) throws(Fault) {
        guard let fade = slider.fade else { return try apply(.fadeEnded(name: slider.name)) }
        try putFade.run(slider.name, fade.start, fade.origin.name, fade.client, fade.length, fade.time, fade.uptime)
    }
}
