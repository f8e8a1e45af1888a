import SliderCore
import SliderSystem

/// A database that is open for writing.
final class Database {
    /// How long a commit waits for another program's transaction, in milliseconds.
    private static let lockPatience: Int = 250
    /// The size that the log is cut back to after a large commit, or a slow outside reader, has made it grow.
    private static let logSizeLimit: Int = 4 << 20

    /// Far above the count of changes to the tables, which is what SQLite itself keeps in the stamp's place.
    private static let stamps: Range<Int> = 1 << 16..<1 << 30

    private let connection: SQLiteConnection
    private let begin: Statement
    private let end: Statement
    private let readStamp: Statement
    private let rows: RowWriter

    private var files: OpenFiles

    /// Whether the log may end in a commit that was never synced: one that failed, or a killed daemon's last.
    private var isLogInDoubt: Bool = true

    /// Opens and migrates a database that has passed its probe.
    init(_ location: Location) throws(Fault) {
        let file = try FileIdentity(of: location.database)
        // When SQLite cannot create these it tries to read them, and reports only that they are not there.
        for path in [location.log, location.logIndex] where try Location.status(of: path) == nil {
            try Self.createEmptyFile(at: path)
        }
        connection = try SQLiteConnection(path: location.database, options: "mode=rw")
        try connection.execute(
            """
            PRAGMA busy_timeout = \(Self.lockPatience);
            PRAGMA synchronous = FULL;
            PRAGMA temp_store = MEMORY;
            PRAGMA journal_size_limit = \(Self.logSizeLimit)
            """)
        guard try connection.answer(to: "PRAGMA journal_mode = WAL") == "wal" else {
            throw .inaccessible("its file system cannot keep a write-ahead log")
        }
        try Schema.migrate(connection, from: Schema.version(of: connection))
        files = try OpenFiles(file, at: location)

        begin = try Statement("BEGIN IMMEDIATE", on: connection)
        end = try Statement("COMMIT", on: connection)
        readStamp = try Statement("PRAGMA schema_version", on: connection)
        rows = try RowWriter(on: connection)
    }

    deinit { files.release(connection) }

    /// Makes an empty database. It appears whole or not at all, so that no crash leaves one that would be refused.
    static func create(at location: Location) throws(Fault) {
        for leftover in [location.draft, location.log, location.logIndex] { unlink(leftover) }
        defer { unlink(location.draft) }
        try createEmptyFile(at: location.draft)
        do {
            let draft = try SQLiteConnection(path: location.draft, options: "mode=rw")
            try draft.execute("PRAGMA journal_mode = MEMORY; PRAGMA synchronous = FULL")
            try Schema.create(on: draft)
            try draft.execute("PRAGMA journal_mode = WAL")
        }
        // SQLite syncs the folder along with the log's first commit.
        try attempt(to: "rename \(location.draft)") { () throws(SystemError) in
            _ = try systemCall { rename(location.draft, location.database) }
        }
    }

    private static func createEmptyFile(at path: String) throws(Fault) {
        try attempt(to: "create \(path)") { () throws(SystemError) in
            _ = try OwnedDescriptor(opening: path, flags: O_WRONLY | O_CREAT)
        }
    }

    /// Makes the changes in one synced transaction, or none of them. After `gone`, the database is of no more use.
    func commit(_ changes: [Change], replacingAll: Bool = false) throws(Fault) {
        try files.check()
        guard !changes.isEmpty || replacingAll || isLogInDoubt else { return }
        do {
            try begin.run()
            let stamp: Int = try renewStamp()
            if replacingAll { try rows.deleteAll() }
            try rows.apply(changes)
            try end.run()
            files.committedStamp = stamp
        } catch {
            isLogInDoubt = true
            try? connection.execute("ROLLBACK")
            // On a full disk, this lets the next try reuse the room that the log already has.
            if case .disk = error { connection.checkpoint() }
            throw error
        }
        guard isLogInDoubt else { return }
        isLogInDoubt = false
        // Until the file has the new stamp, it cannot be told from a database that never had one.
        connection.checkpoint()
        try? files.check()
    }

    /// Draws a new stamp once the file has caught up with the last, so that no earlier copy of the file has it.
    private func renewStamp() throws(Fault) -> Int {
        let last = try Int(readStamp.run()) ?? 0
        let stamp: Int = last == files.stamp || !Self.stamps.contains(last) ? .random(in: Self.stamps) : last
        // SQLite neither writes nor syncs for rows that already look right, and a crash would then settle the doubt
        // either way. This is always written.
        if stamp != last || isLogInDoubt { try connection.execute("PRAGMA schema_version = \(stamp)") }
        return stamp
    }
}
