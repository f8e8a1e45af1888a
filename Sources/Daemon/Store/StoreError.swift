import SliderSystem

/// Why the database cannot be used: its path, what is wrong and what to do, for a person.
package struct StoreError: Error, CustomStringConvertible {
    package let description: String

    init(_ fault: Fault, path: String) {
        description = "the database \(path) \(fault.diagnosis); \(fault.remedy)"
    }
}

/// What can be wrong with a database.
enum Fault: Error, Equatable {
    case inUse
    case notAFile
    case foreign
    case missing
    case newer(String)
    case damaged(String)
    case unmigratable(String)
    case beyondSalvage
    case gone
    /// Another program is in the middle of writing.
    case locked
    /// The disk is full or failing, which may pass.
    case disk(String)
    case inaccessible(String)

    init(_ error: SystemError, while action: String) {
        let cause: String = "cannot \(action): \(error)"
        self = [ENOSPC, EDQUOT, EIO].contains(error.code) ? .disk(cause) : .inaccessible(cause)
    }

    /// Whether waiting may be enough.
    var isPassing: Bool {
        switch self {
        case .locked, .disk: true
        default: false
        }
    }

    /// What is wrong with a row, without what that means for the database.
    var detail: String {
        switch self {
        case .newer(let detail), .damaged(let detail): detail
        default: diagnosis
        }
    }

    fileprivate var diagnosis: String {
        switch self {
        case .inUse: "is in use by another sliderd"
        case .notAFile: "is not a regular file"
        case .foreign: "is not a sliderd database"
        case .missing: "does not exist, or is empty"
        case .newer(let detail): "comes from a newer sliderd (\(detail))"
        case .damaged(let detail): "is damaged (\(detail))"
        case .unmigratable(let cause): "cannot be brought up to this release's format (\(cause))"
        case .beyondSalvage: "has no row that can still be read"
        case .gone: "was deleted or replaced"
        case .locked: "is locked by another program"
        case .disk(let cause), .inaccessible(let cause): "cannot be used (\(cause))"
        }
    }

    fileprivate var remedy: String {
        switch self {
        case .inUse: "stop that one, or choose another file with --database"
        case .notAFile: "give --database the path of a file, such as sliders.db in a folder"
        case .foreign: "move it away, or choose another file with --database"
        case .newer: "upgrade sliderd, or choose another file with --database"
        case .missing: "name the file with --database"
        case .damaged:
            "run sliderd --salvage to keep what can be read, or move it away with its -wal and -shm files and restore a backup"
        case .unmigratable: "rename or drop what was added to it, with sqlite3"
        case .beyondSalvage: "move it away with its -wal and -shm files, then restore a backup or start afresh"
        case .gone: "it will be written again from memory"
        case .locked: "end that program's transaction"
        case .disk: "check the disk and its free space"
        case .inaccessible: "check the path, and the permissions of the file and its folder"
        }
    }
}

/// Makes system calls on a database's behalf. `action` completes "cannot …".
func attempt<Result: ~Copyable>(
    to action: @autoclosure () -> String, _ calls: () throws(SystemError) -> Result
) throws(Fault) -> Result {
    do {
        return try calls()
    } catch {
        throw Fault(error, while: action())
    }
}
