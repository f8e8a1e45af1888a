import CSQLite

/// A prepared statement whose parameters and columns are all text.
struct Statement: ~Copyable {
    typealias Bytes = UnsafeBufferPointer<UInt8>

    static var noBytes: Bytes { Bytes(start: nil, count: 0) }

    private let connection: Connection
    private let handle: OpaquePointer

    init(_ text: String, on connection: Connection) throws(Fault) {
        var prepared: OpaquePointer?
        let code: Int32 = sqlite3_prepare_v2(connection.handle, text, -1, &prepared, nil)
        guard code == SQLITE_OK, let prepared else { throw Fault(code: code, on: connection.handle) }
        self.connection = connection
        handle = prepared
    }

    deinit { sqlite3_finalize(handle) }

    /// Sets `?index`, until it is set again.
    func bind(_ index: Int32, to text: String?) throws(Fault) {
        // SQLITE_TRANSIENT, a macro that Swift cannot import: SQLite takes its own copy.
        let copy: sqlite3_destructor_type = unsafeBitCast(-1, to: sqlite3_destructor_type.self)
        let code: Int32 =
            text?.withCString { sqlite3_bind_text(handle, index, $0, -1, copy) } ?? sqlite3_bind_null(handle, index)
        guard code == SQLITE_OK else { throw Fault(code: code, on: connection.handle) }
    }

    /// Moves to the next row, and returns false if there is none.
    func step() throws(Fault) -> Bool {
        let code: Int32 = sqlite3_step(handle)
        guard code == SQLITE_ROW || code == SQLITE_DONE else { throw Fault(code: code, on: connection.handle) }
        return code == SQLITE_ROW
    }

    /// Runs a statement that returns no rows, and makes it ready to run again.
    func run() throws(Fault) {
        defer { sqlite3_reset(handle) }
        _ = try step()
    }

    /// A column of the present row, or nil for NULL. The bytes last until the next step.
    subscript(column: Int32) -> Bytes? {
        sqlite3_column_text(handle, column).map { Bytes(start: $0, count: Int(sqlite3_column_bytes(handle, column))) }
    }
}
