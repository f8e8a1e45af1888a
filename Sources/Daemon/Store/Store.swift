import SliderCore

/// The sliders, scenes and history on disk, for one daemon and one thread at a time.
package final class Store {
    private enum State {
        /// Nothing is written until every row has been read, since any of them may be a reason to refuse the file.
        case probed(Probe)
        case open(Database)
        /// There is no database to write to, and the caller has not been told yet.
        case closed(Fault)
        /// The caller has been told, so its next commit brings everything.
        case lost
    }

    private var location: Location
    private var lock: LockFile?
    private var state: State = .lost

    /// Locks the database at `path`, creating it if need be. One that is refused stays as it was.
    package init(path: String) throws(StoreError) {
        do {
            location = try Location(path)
        } catch {
            throw StoreError(error, path: path)
        }
        do {
            state = .probed(try probe())
        } catch {
            throw StoreError(error, path: path)
        }
    }

    deinit { close() }

    private var path: String { location.given }

    /// Visits the sliders and then the scenes in byte order of name, and then the entries in order of number. Then it
    /// migrates the database if that is due. If this throws, the store is closed and the files are as they were.
    ///
    /// A database that can be read but not written just now, as on a full disk, loads, and the first commit says so.
    package func load(
        slider: (SavedSlider, Track) -> Void, scene: (SavedScene) -> Void = { _ in },
        entry: (HistoryEntry) -> Void = { _ in }
    ) throws(StoreError) {
        do throws(Fault) {
            let tidying: [Change]
            do {
                guard case .probed(let probe) = state else { preconditionFailure("a database is loaded once") }
                tidying = try probe.read(slider: slider, scene: scene, entry: entry)
            }
            try startWriting(with: tidying)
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
    package func close() {
        state = .closed(.inaccessible("it has been closed"))
        lock = nil
    }

    private func holdLock() throws(Fault) {
        if lock?.guards(location.lock) != true { lock = try LockFile.take(at: location.lock) }
    }

    /// Takes the lock, and creates the database if there is none.
    private func probe() throws(Fault) -> Probe {
        try holdLock()
        if let probe = try Probe(location) { return probe }
        try Database.create(at: location)
        guard let probe = try Probe(location) else { throw .gone }
        return probe
    }

    private func startWriting(with changes: [Change]) throws(Fault) {
        // The probe must close first, or closing it would drop the new connection's locks.
        state = .lost
        do {
            let database = try Database(location)
            try database.commit(changes)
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
        try probe().read()
        let database = try Database(location)
        try database.commit(changes, replacingAll: true)
        state = .open(database)
    }
}
