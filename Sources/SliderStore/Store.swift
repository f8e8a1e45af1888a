import SliderCore

/// The sliders on disk, for one daemon and one thread at a time.
package final class Store {
    private enum State {
        /// Nothing is written until every row has been read, since any of them may be a reason to refuse the file.
        case probed(Probe)
        case open(Database)
        /// There is no database to write to, and the caller has not been told yet.
        case closed(Fault)
        /// The caller has been told, so its next commit brings every slider.
        case lost
    }

    private var location: Location
    private var lock: LockFile?
    private var state: State = .lost

    /// Locks the database at `path`, creating or migrating it if need be. One that is refused stays as it was.
    package init(path: String) throws(StoreError) {
        do {
            location = try Location(path)
        } catch {
            throw StoreError(error, path: path)
        }
        do {
            try holdLock()
            state = if let probe = try prepare() { .probed(probe) } else { .open(try Database(location)) }
        } catch {
            throw StoreError(error, path: path)
        }
    }

    deinit { close() }

    var path: String { location.given }

    /// Visits every slider in byte order of name. If this throws, the store is closed and the files are as they were.
    ///
    /// A database that can be read but not written just now, as on a full disk, loads, and the first commit says so.
    package func load(_ visit: (SavedSlider, Track) -> Void) throws(StoreError) {
        do throws(Fault) {
            switch state {
            case .probed(let probe): try probe.read(visit)
            case .open(let database): return try database.read(visit)
            case .closed(let fault): throw fault
            case .lost: throw .gone
            }
            try startWriting()
        } catch {
            close()
            throw StoreError(error, path: path)
        }
    }

    /// Makes the changes in one synced transaction. With none, it only checks that the database is in its place.
    ///
    /// `load` comes first.
    package func save(_ changes: [Change]) -> SaveOutcome {
        do throws(Fault) {
            switch state {
            case .probed: preconditionFailure("a database is loaded before it is written")
            case .open(let database):
                try commit(changes, to: database)
            case .closed(let fault): throw fault
            case .lost: try rebuild(from: changes)
            }
            return .saved
        } catch {
            let reason: String = StoreError(error, path: path).description
            if case .open = state, error != .gone { return .failed(reason: reason) }
            state = .lost
            return .lost(reason: reason)
        }
    }

    /// Folds the log into the database and lets go of the lock.
    func close() {
        state = .closed(.inaccessible("it has been closed"))
        lock = nil
    }

    private func holdLock() throws(Fault) {
        if lock?.guards(location.lock) != true { lock = try LockFile.take(at: location.lock) }
    }

    /// Creates the database if there is none. Returns a probe if there are rows to read as they stand.
    private func prepare() throws(Fault) -> Probe? {
        if let probe = try Probe(location) { return probe.version == Schema.version ? probe : nil }
        try Database.create(at: location)
        return nil
    }

    private func startWriting() throws(Fault) {
        // The probe must close first, or closing it would drop the new connection's locks.
        state = .lost
        do {
            let database: Database = try Database(location)
            try database.commit([])
            state = .open(database)
        } catch {
            state = .closed(error)
            guard error.isPassing else { throw error }
        }
    }

    private func commit(_ changes: [Change], to database: Database) throws(Fault) {
        try database.commit(changes)
        // A lock file that someone has tidied away keeps no other daemon out.
        try holdLock()
    }

    private func rebuild(from changes: [Change]) throws(Fault) {
        location = try Location(path)
        try holdLock()
        try prepare()?.read { _, _ in }
        let database: Database = try Database(location)
        try database.commit(changes, replacingAll: true)
        state = .open(database)
    }
}
