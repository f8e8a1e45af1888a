/// The layout of a database, and the way there from every earlier one.
enum Schema {
    /// "SLDR", in the file's header.
    static let applicationID: Int = 0x534C_4452

    /// Entry N leads from version N to the next. Entries are only ever added, and never change once released.
    private static let migrations: [String] = [
        // Numbers are TEXT because NUMERIC keeps only 15 digits.
        """
        CREATE TABLE sliders (
            name TEXT NOT NULL PRIMARY KEY,
            value TEXT NOT NULL,
            restore TEXT,
            definition TEXT NOT NULL
        ) WITHOUT ROWID
        """
    ]

    static var version: Int { migrations.count }

    /// The version of a database that this release can use.
    static func version(of connection: Connection) throws(Fault) -> Int {
        guard try Int(connection.answer(to: "PRAGMA application_id")) == applicationID else { throw .foreign }
        let found: Int = try Int(connection.answer(to: "PRAGMA user_version")) ?? 0
        guard found <= version else { throw .newer(version: found) }
        guard found > 0 else { throw .damaged("it has no format version") }
        return found
    }

    /// Lays out an empty file.
    static func create(on connection: Connection) throws(Fault) {
        // A commit logs whole pages. Small ones let most commits touch a single block of the disk.
        try connection.execute("PRAGMA page_size = 1024; PRAGMA application_id = \(applicationID)")
        try migrate(connection, from: 0)
    }

    /// Runs the migrations that are due, one transaction each.
    static func migrate(_ connection: Connection, from found: Int) throws(Fault) {
        for (index, script) in migrations.enumerated().dropFirst(found) {
            try connection.execute("BEGIN IMMEDIATE; \(script); PRAGMA user_version = \(index + 1); COMMIT")
        }
    }
}
