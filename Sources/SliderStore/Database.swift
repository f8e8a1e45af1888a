import SliderCore
import SliderProtocol
import SliderSystem

/// A database that is open for writing.
final class Database {
    /// How long a commit waits for another program's transaction, in milliseconds.
    private static let lockPatience: Int = 250
    /// The size that the log is cut back to after a large commit, or a slow outside reader, has made it grow.
    private static let logSizeLimit: Int = 4 << 20

    private let connection: Connection
    private let begin: Statement
    private let end: Statement
    private let insert: Statement
    private let update: Statement
    private let delete: Statement

    private var custody: Custody

    /// Whether the log may end in a commit that was never synced: one that failed, or a killed daemon's last.
    private var isLogInDoubt: Bool = true

    /// Opens and migrates a database that has passed its probe.
    init(_ location: Location) throws(Fault) {
        let file: Whereabouts = try Whereabouts(of: location.database)
        connection = try Connection(path: location.database, options: "mode=rw")
        try connection.execute(
            """
            PRAGMA busy_timeout = \(Self.lockPatience);
            PRAGMA synchronous = FULL;
            PRAGMA journal_size_limit = \(Self.logSizeLimit)
            """)
        guard try connection.answer(to: "PRAGMA journal_mode = WAL") == "wal" else {
            throw .inaccessible("its file system cannot keep a write-ahead log")
        }
        try Schema.migrate(connection, from: Schema.version(of: connection))
        custody = try Custody(of: connection, file: file, at: location)

        begin = try Statement("BEGIN IMMEDIATE", on: connection)
        end = try Statement("COMMIT", on: connection)
        insert = try Statement(
            "REPLACE INTO sliders (name, value, restore, definition) VALUES (?1, ?2, ?3, ?4)", on: connection)
        update = try Statement("UPDATE sliders SET value = ?2, restore = ?3 WHERE name = ?1", on: connection)
        delete = try Statement("DELETE FROM sliders WHERE name = ?1", on: connection)
    }

    deinit { custody.release() }

    /// Makes an empty database. It appears whole or not at all, so that no crash leaves one that would be refused.
    static func create(at location: Location) throws(Fault) {
        for leftover in [location.draft, location.log, location.logIndex] { unlink(leftover) }
        defer { unlink(location.draft) }
        try attempt(to: "create \(location.draft)") { () throws(SystemError) in
            _ = try Descriptor(opening: location.draft, flags: O_WRONLY | O_CREAT | O_EXCL)
        }
        do {
            let draft: Connection = try Connection(path: location.draft, options: "mode=rw")
            try draft.execute("PRAGMA journal_mode = MEMORY; PRAGMA synchronous = FULL")
            try Schema.create(on: draft)
            try draft.execute("PRAGMA journal_mode = WAL")
        }
        // SQLite syncs the folder along with the log's first commit.
        try attempt(to: "rename \(location.draft)") { () throws(SystemError) in
            _ = try systemCall { rename(location.draft, location.database) }
        }
    }

    func read(_ visit: (SavedSlider, Track) -> Void) throws(Fault) {
        try RowReader.read(from: connection, visit)
    }

    /// Makes the changes in one synced transaction, or none of them. After `gone`, the database is of no more use.
    func commit(_ changes: [Change], replacingAll: Bool = false) throws(Fault) {
        try custody.guarding { () throws(Fault) in try transact(changes, replacingAll: replacingAll) }
    }

    private func transact(_ changes: [Change], replacingAll: Bool) throws(Fault) {
        guard !changes.isEmpty || replacingAll || isLogInDoubt else { return }
        do {
            try begin.run()
            // SQLite neither writes nor syncs for rows that already look right, and a crash would then settle the
            // doubt either way. This is always written.
            if isLogInDoubt { try connection.execute("PRAGMA application_id = \(Schema.applicationID)") }
            if replacingAll { try connection.execute("DELETE FROM sliders") }
            for change in changes { try apply(change) }
            try end.run()
            isLogInDoubt = false
        } catch {
            isLogInDoubt = true
            try? connection.execute("ROLLBACK")
            // On a full disk, this lets the next try reuse the room that the log already has.
            if case .disk = error { connection.checkpoint() }
            throw error
        }
    }

    private func apply(_ change: Change) throws(Fault) {
        switch change {
        case .defined(let slider):
            try bind(slider, in: insert)
            try insert.bind(4, to: slider.definition.text)
            try insert.run()
        case .moved(let slider):
            try bind(slider, in: update)
            try update.run()
            if connection.changedRows == 0 { try apply(.defined(slider)) }
        case .removed(let name):
            try delete.bind(1, to: name)
            try delete.run()
        }
    }

    private func bind(_ slider: SavedSlider, in statement: borrowing Statement) throws(Fault) {
        try statement.bind(1, to: slider.name)
        try statement.bind(2, to: slider.level.value.description)
        try statement.bind(3, to: slider.level.restore?.description)
    }
}
