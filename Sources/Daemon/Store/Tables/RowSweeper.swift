import SliderCore

/// Moves many sliders in one pass over their rows, which takes half the time of a statement for each.
///
/// SQLite asks about each row through the function `moved(name, part)`, which is NULL for one that stays.
final class RowSweeper {
    struct Move {
        let name: String
        let level: Level
    }

    /// A pass pays from this many moves on, and while no more than so many rows lie among them for each.
    private static let fewestMoves: Int = 8
    private static let mostRowsForMove: Int = 4

    private let connection: SQLiteConnection
    private let answers: Answers
    private let findSurplusRow: Statement
    private let sweep: Statement

    init(on connection: SQLiteConnection) throws(Fault) {
        let answers = Answers()
        try connection.define("moved", arity: 2, as: answers.answer)
        (self.connection, self.answers) = (connection, answers)
        findSurplusRow = try Statement(
            "SELECT 1 FROM sliders WHERE name BETWEEN ? AND ? LIMIT 1 OFFSET ?", on: connection)
        sweep = try Statement(
            """
            UPDATE sliders SET value = moved(name, \(Part.value.rawValue)), restore = moved(name, \(Part.restore.rawValue))
            WHERE name BETWEEN ? AND ? AND moved(name, \(Part.presence.rawValue))
            """, on: connection)
    }

    /// Returns false if the moves have yet to be made one by one: a pass would not pay, or some have no row.
    func make(_ moves: consuming [Move]) throws(Fault) -> Bool {
        guard moves.count >= Self.fewestMoves else { return false }
        moves.sort { $0.name < $1.name }
        let (first, last, count): (String, String, Int) = (moves[0].name, moves[moves.count - 1].name, moves.count)
        guard try findSurplusRow.run(first, last, count * Self.mostRowsForMove).isEmpty else { return false }
        answers.moves = moves
        defer { answers.moves = [] }
        try sweep.run(first, last)
        return connection.changedRows == count
    }
}

private enum Part: Int {
    case presence, value, restore
}

private final class Answers {
    /// In name order.
    var moves: [RowSweeper.Move] = [] { didSet { place = 0 } }
    /// That of the first move which is not before the row that was asked about last.
    private var place: Int = 0
    private var text = ByteBuffer()

    func answer(_ call: SQLCall) {
        guard let level = level(of: call[0].text), let part = Part(rawValue: call.integer(1)) else { return }
        guard part != .presence else { return call.give(integer: 1) }
        guard let number = part == .value ? level.value : level.restore else { return }
        text.removeAll()
        text.append(number)
        text.withBytes(call.give(text:))
    }

    /// Rows come in order, and each is asked about a few times.
    private func level(of name: String) -> Level? {
        if place < moves.count, moves[place].name == name { return moves[place].level }
        if place > 0, name <= moves[place - 1].name { place = 0 }
        while place < moves.count, moves[place].name < name { place += 1 }
        return place < moves.count && moves[place].name == name ? moves[place].level : nil
    }
}
