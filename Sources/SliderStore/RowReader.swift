import SliderCore
import SliderProtocol

/// Turns rows back into sliders, trusting nothing in them.
struct RowReader {
    private typealias Parsed = (definition: Definition, track: Track)

    /// The most definitions that are kept for reuse.
    private static let recallLimit: Int = 1024

    /// By their bytes, since strings take two spellings of an accent for the same.
    private var recalled: [[UInt8]: Parsed] = [:]
    private var latest: (text: [UInt8], parsed: Parsed)?
    private var previousName: String = ""

    /// Visits every slider in byte order of name.
    static func read(from connection: Connection, _ visit: (SavedSlider, Track) -> Void) throws(Fault) {
        let query: String = "SELECT name, value, restore, definition FROM sliders ORDER BY name"
        let row: Statement = try Statement(query, on: connection)
        var reader: RowReader = RowReader()
        while try row.step() {
            let name: String = text(row[0])
            do {
                let (slider, track): (SavedSlider, Track) = try reader.slider(named: name, in: row)
                visit(slider, track)
            } catch {
                throw .damaged("slider \(name.cited): \(error.message)")
            }
        }
    }

    private mutating func slider(named name: String, in row: borrowing Statement) throws(Refusal) -> (
        SavedSlider, Track
    ) {
        guard try previousName < Spelling.name(name) else { throw Refusal(.invalid, "it is out of order") }
        previousName = name

        var level: Level = Level(value: try Number(parsing: Self.text(row[1])))
        if let restore = row[2] { level.restore = try Number(parsing: Self.text(restore)) }
        let (definition, track): Parsed = try parse(row[3] ?? Statement.noBytes)
        // A value that someone edited by hand may lie between stops.
        return (SavedSlider(name: name, definition: definition, level: level.snapped(to: track)), track)
    }

    private mutating func parse(_ bytes: Statement.Bytes) throws(Refusal) -> Parsed {
        if let latest, latest.text.elementsEqual(bytes) { return latest.parsed }
        let text: [UInt8] = Array(bytes)
        let parsed: Parsed = if let known = recalled[text] { known } else { try Self.parseAfresh(text) }
        if recalled.count < Self.recallLimit { recalled[text] = parsed }
        latest = (text, parsed)
        return parsed
    }

    private static func parseAfresh(_ bytes: [UInt8]) throws(Refusal) -> Parsed {
        guard let text = String(validating: bytes, as: UTF8.self) else {
            throw Refusal(.syntax, "its definition is not UTF-8")
        }
        let definition: Definition = try Definition(parsing: text)
        return (definition, try Track(definition))
    }

    private static func text(_ column: Statement.Bytes?) -> String {
        String(decoding: column ?? Statement.noBytes, as: UTF8.self)
    }
}
