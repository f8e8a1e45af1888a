import CLinux
import CSQLite
import SliderCore
import SliderSystem

/// The least that a server can do: send back what it is sent.
enum EchoServer {
    /// Makes this program the echo server, at the socket that follows.
    static let flag: String = "--serve-echo"

    static func serve(at path: String) throws -> Never {
        let listener: Descriptor = try UnixSocket.bind(to: path)
        try systemCall { listen(listener.raw, SOMAXCONN) }
        var sockets: Readiness = try Readiness()
        try sockets.watch(listener.raw, as: Int(listener.raw))
        var chunk: [UInt8] = [UInt8](repeating: 0, count: 64 << 10)
        while true {
            for index in 0..<(try sockets.wait(milliseconds: -1)) {
                let socket: Int32 = Int32(sockets[ready: index])
                if socket == listener.raw {
                    // Left blocking, so that a send takes all that it is given.
                    let client: Int32 = try systemCall { accept(socket, nil, nil) }
                    try sockets.watch(client, as: Int(client))
                } else if let count = try? Channel(socket).read(into: &chunk), count > 0 {
                    send(socket, chunk, count, Int32(MSG_NOSIGNAL))
                } else {
                    close(socket)
                }
            }
        }
    }
}

/// The least that saving in SQLite can cost: one changed row for each synced commit, with no socket in the way.
func measureBareCommits(in trial: Trial) throws -> Sample {
    var database: OpaquePointer?
    var update: OpaquePointer?
    defer {
        sqlite3_finalize(update)
        sqlite3_close(database)
    }
    func check(_ code: Int32, is expected: Int32 = SQLITE_OK) throws(Failure) {
        guard code == expected else { throw Failure("SQLite: \(String(cString: sqlite3_errmsg(database)))") }
    }

    let setUp: String = """
        PRAGMA page_size = 1024; PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;
        CREATE TABLE sliders (name TEXT PRIMARY KEY, value TEXT) WITHOUT ROWID;
        INSERT INTO sliders VALUES ('s', '0')
        """
    try check(sqlite3_open(trial["bare.db"], &database))
    try check(sqlite3_exec(database, setUp, nil, nil, nil))
    try check(sqlite3_prepare_v2(database, "UPDATE sliders SET value = ? WHERE name = 's'", -1, &update, nil))
    return try Sample.timing(trial.options) { value in
        try check(sqlite3_bind_int(update, 1, Int32(value)))
        try check(sqlite3_step(update), is: SQLITE_DONE)
        try check(sqlite3_reset(update))
    }
}
