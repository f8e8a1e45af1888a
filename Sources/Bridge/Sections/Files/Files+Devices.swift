import SliderSystem

extension Files {
    /// As much of a file as one of the kernel's values could take.
    package static func beginning(of path: String) throws(SystemError) -> String {
        String(decoding: try bytes(of: path, atMost: 4096), as: UTF8.self)
    }

    /// What one read gives, without waiting for a writer.
    package static func bytes(of path: String, atMost limit: Int) throws(SystemError) -> [UInt8] {
        let file = try OwnedDescriptor(opening: path, flags: O_RDONLY | O_NONBLOCK | O_NOCTTY)
        return try file.borrowed.bytes(atMost: limit)
    }

    package static func name(of path: String) -> String { path.split(separator: "/").last.map(String.init) ?? path }

    /// The path, and each that its symbolic links lead to in turn, whether or not anything is there.
    package static func chain(from path: String) -> [String] {
        Array(sequence(first: path, next: destination).prefix(mostLinks))
    }

    /// As many as Linux follows.
    private static let mostLinks: Int = 40

    private static func destination(ofLink path: String) -> String? {
        guard let bytes = try? [UInt8](atMost: Int(PATH_MAX), readBy: { readlink(path, $0, $1) }) else { return nil }
        let target = String(decoding: bytes, as: UTF8.self)
        return target.hasPrefix("/") ? target : "\(folder(of: path))/\(target)"
    }

    /// What a folder holds, but for hidden files; nothing if it cannot be read.
    package static func names(in folder: String) -> [String] {
        guard let listing = opendir(folder) else { return [] }
        defer { closedir(listing) }
        var names: [String] = []
        while let entry = readdir(listing) {
            names.append(
                withUnsafeBytes(of: &entry.pointee.d_name) { String(decoding: $0.prefix { $0 != 0 }, as: UTF8.self) })
        }
        return names.filter { !$0.hasPrefix(".") }
    }
}

extension FileDescriptor {
    /// What one read gives.
    func bytes(atMost limit: Int) throws(SystemError) -> [UInt8] {
        try [UInt8](atMost: limit) { Glibc.read(raw, $0, $1) }
    }
}

extension [UInt8] {
    /// What a system call leaves in a buffer. A generous limit costs nothing, since no more than that is touched.
    fileprivate init(atMost limit: Int, readBy call: (UnsafeMutablePointer<CChar>, Int) -> Int) throws(SystemError) {
        let buffer: UnsafeMutablePointer<CChar> = .allocate(capacity: limit)
        defer { buffer.deallocate() }
        self.init(UnsafeRawBufferPointer(start: buffer, count: try systemCall { call(buffer, limit) }))
    }
}

extension stat {
    package var isRegularFile: Bool { st_mode & S_IFMT == S_IFREG }
}
