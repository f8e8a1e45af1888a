import SliderCSQLite
import SliderSystem

/// One SQLite connection, for one thread at a time.
final class SQLiteConnection {
    /// Counting its memory would have SQLite take a lock for each allocation, of which a row has several.
    private static let setUp: Int32 = sqlite3_skip_memory_statistics()

    /// SQLITE_TRANSIENT, a macro that Swift cannot import: SQLite takes its own copy of a text.
    static var transient: sqlite3_destructor_type { unsafeBitCast(-1, to: sqlite3_destructor_type.self) }

    let handle: OpaquePointer

    /// Opens a file that exists. `options` is the query of an SQLite URI, such as `mode=ro`.
    init(path: String, options: String) throws(Fault) {
        _ = Self.setUp
        var opened: OpaquePointer?
        let flags: Int32 = SQLITE_OPEN_READWRITE | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX
        let code: Int32 = sqlite3_open_v2("file:\(Self.escaped(path))?\(options)", &opened, flags, nil)
        guard code == SQLITE_OK, let opened else {
            defer { sqlite3_close(opened) }
            throw Fault(code: code, on: opened)
        }
        handle = opened
        // Left to itself, closing rewrites the file and deletes the log, whoever they belong to by then.
        sqlite3_skip_checkpoint_on_close(handle, 1)
    }

    deinit { sqlite3_close(handle) }

    /// How many rows the last statement wrote.
    var changedRows: Int { Int(sqlite3_changes(handle)) }

    func execute(_ script: String) throws(Fault) {
        let code: Int32 = sqlite3_exec(handle, script, nil, nil, nil)
        guard code == SQLITE_OK else { throw Fault(code: code, on: handle) }
    }

    /// The first column of a query's first row.
    func answer(to query: String) throws(Fault) -> String { try Statement(query, on: self).run() }

    /// Copies what it can from the write-ahead log into the file. The log still has whatever is left.
    func checkpoint() { sqlite3_wal_checkpoint_v2(handle, nil, SQLITE_CHECKPOINT_PASSIVE, nil, nil) }

    /// Makes closing fold the write-ahead log into the file, and delete it.
    func checkpointOnClose() { sqlite3_skip_checkpoint_on_close(handle, 0) }

    private static func escaped(_ path: String) -> String {
        path.utf8.map { "%\($0 < 16 ? "0" : "")\(String($0, radix: 16))" }.joined()
    }
}

extension Fault {
    init(code: Int32, on handle: OpaquePointer?) {
        let message = String(cString: sqlite3_errmsg(handle))
        let system = SystemError(code: sqlite3_system_errno(handle))
        let cause: String = system.code == 0 ? message : "\(message): \(system)"
        self =
            switch code {
            case SQLITE_BUSY, SQLITE_LOCKED, SQLITE_PROTOCOL: .locked
            case SQLITE_NOTADB: .foreign
            // The statements are fixed, so one that is refused has met a table that is not as it was made.
            case SQLITE_CORRUPT, SQLITE_ERROR, SQLITE_CONSTRAINT: .damaged(message)
            case SQLITE_FULL: .disk(message)
            case SQLITE_IOERR: .disk(cause)
            case SQLITE_CANTOPEN: .inaccessible(cause)
            default: .inaccessible(message)
            }
    }
}
