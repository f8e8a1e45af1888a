import SliderCore

/// A look at a database that changes no byte of it or its log, and makes no file.
struct Probe {
    let version: Int
    private let connection: Connection

    /// Nil if there is no database yet. Throws unless the file is sound, sliderd's own and not too new.
    init?(_ location: Location) throws(Fault) {
        guard let size = try Location.status(of: location.database)?.st_size else { return nil }
        let hasLog: Bool = try Location.status(of: location.log)?.st_size ?? 0 > 0
        // SQLite takes a file of one byte for an empty one, and deletes an empty file's log.
        guard size > 1 else {
            if hasLog { throw .damaged("it has been cut short") }
            if size > 0 { throw .foreign }
            return nil
        }

        // An ordinary read-only connection makes -wal and -shm files and writes to the second. An immutable one
        // ignores the log, and an exclusive one without locks keeps the log's index in its own memory.
        connection = try Connection(
            path: location.database, options: hasLog ? "mode=ro&vfs=unix-none" : "mode=ro&immutable=1")
        try connection.execute("PRAGMA locking_mode = EXCLUSIVE")
        version = try Schema.version(of: connection)

        try connection.execute("PRAGMA cache_size = 64")
        let verdict: String = try connection.answer(to: "PRAGMA quick_check(1)")
        guard verdict == "ok" else { throw .damaged(String(verdict.split(separator: "\n").last ?? "")) }
    }

    func read(_ visit: (SavedSlider, Track) -> Void) throws(Fault) {
        try RowReader.read(from: connection, visit)
    }
}
