/// Notices when an open database's files are deleted, replaced or overwritten. SQLite would go on committing.
struct Custody {
    /// What another program changes by writing to the database.
    private struct Seal {
        let revision: Whereabouts.Revision
        let logProgress: Connection.LogProgress?

        /// A checkpoint from outside writes to the file too, but shows in the log's index.
        func isBroken(by other: Seal) -> Bool {
            revision != other.revision && logProgress == other.logProgress
        }
    }

    private let connection: Connection
    private let file: Whereabouts
    /// The same file by the path that was given, if that leads through a link.
    private let alias: Whereabouts?
    private let log: Whereabouts
    private let logIndex: Whereabouts
    private var seal: Seal?

    /// `file` was noted before `connection` opened it.
    init(of connection: Connection, file: Whereabouts, at location: Location) throws(Fault) {
        self.connection = connection
        self.file = file
        alias = location.given == file.path ? nil : try Whereabouts(of: location.given)
        log = try Whereabouts(of: location.log)
        logIndex = try Whereabouts(of: location.logIndex)
        seal = presentSeal
    }

    /// Runs `write` unless the files are already gone, and throws `gone` unless they are still there afterwards.
    mutating func guarding(_ write: () throws(Fault) -> Void) throws(Fault) {
        guard isSealed else { throw .gone }
        let result: Result<Void, Fault> = Result(catching: write)
        seal = presentSeal
        guard seal != nil, log.isInPlace, logIndex.isInPlace, alias?.isInPlace != false else { throw .gone }
        try result.get()
    }

    /// Prepares to close, leaving one whole file wherever that now is, and harming none that has taken its place.
    func release() {
        let isOverwritten: Bool = file.isInPlace && !isSealed
        if isOverwritten {
            if holdsAnotherDatabase { removeLog() }
        } else if file.isInPlace && log.isInPlace && logIndex.isInPlace {
            connection.checkpointOnClose()
        } else {
            connection.checkpoint()
            if !file.isInPlace || !log.isInPlace { removeLog() }
        }
    }

    private var presentSeal: Seal? {
        file.revision.map { Seal(revision: $0, logProgress: connection.logProgress) }
    }

    private var isSealed: Bool {
        guard let seal, let presentSeal else { return false }
        return !seal.isBroken(by: presentSeal)
    }

    /// False if in doubt: a file that was only touched still needs its log.
    private var holdsAnotherDatabase: Bool {
        do {
            _ = try Schema.version(of: Connection(path: file.path, options: "mode=ro&immutable=1"))
            return false
        } catch .foreign, .newer {
            return true
        } catch {
            return false
        }
    }

    /// SQLite would apply the log to whatever database it finds beside it.
    private func removeLog() {
        log.remove()
        logIndex.remove()
    }
}
