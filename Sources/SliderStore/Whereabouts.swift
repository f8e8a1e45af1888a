import SliderSystem

/// An open file, and the path that should go on leading to it.
struct Whereabouts {
    let path: String
    private let original: stat

    init(path: String, status: stat) {
        self.path = path
        original = status
    }

    init(of path: String) throws(Fault) {
        guard let status = try Location.status(of: path) else { throw .gone }
        self.init(path: path, status: status)
    }

    /// The file as it is now, or nil if the path no longer leads to it.
    var status: stat? {
        guard let found = try? Files.status(of: path), found.isSameFile(as: original) else { return nil }
        return found
    }

    var isInPlace: Bool { status != nil }

    /// Deletes the file, but not another that has taken its place.
    func remove() {
        if isInPlace { unlink(path) }
    }
}
