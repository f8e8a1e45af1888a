import SliderSystem

/// Why a device cannot be had, in words that say what to do.
package struct Absence: Error, CustomStringConvertible {
    package enum Cause: Sendable {
        /// It is not there, which is no fault: a control may come late, go and return.
        case away
        /// Someone must put something right, and an event will tell of that.
        case setUp
        /// It may end with no event to tell of that, as when another program has the device.
        case passing
    }

    package let description: String
    let cause: Cause

    package init(_ cause: Cause, _ description: String) { (self.cause, self.description) = (cause, description) }

    /// A device file would not open. `group` is the one that usually owns such files.
    package init(opening path: String, error: SystemError, group: String) {
        switch error.code {
        case ENOENT:
            self.init(.away, "\(path) is not there; waiting for it")
        case EACCES:
            let owner: gid_t? = (try? Files.status(of: path))?.st_gid
            let name: String? = owner.flatMap { $0 == 0 ? nil : getgrgid($0) }.map {
                String(cString: $0.pointee.gr_name)
            }
            self.init(.setUp, "no permission for \(path); join the group \(name ?? group), and log in again")
        default:
            self.init(.passing, "cannot open \(path): \(error)")
        }
    }

    /// What `--check-config` says of an attempt to find a device.
    package static func warnings(from attempt: () throws(Absence) -> Void) -> [String] {
        do {
            try attempt()
            return []
        } catch {
            return [error.description]
        }
    }
}
