import Foundation

/// A temporary folder, deleted when the test lets go of it.
package final class Scratch: Sendable {
    /// The root of the package under test.
    package static let project: String = URL(filePath: #filePath).appending(path: "../../..").standardized.path

    package let path: String

    package init() throws {
        // Not $TMPDIR, which may be too long for a socket's path.
        path = "/tmp/sliderd-test-\(UUID().uuidString.prefix(13))"
        try FileManager.default.createDirectory(atPath: path, withIntermediateDirectories: false)
    }

    deinit { try? FileManager.default.removeItem(atPath: path) }

    package subscript(name: String) -> String { "\(path)/\(name)" }

    /// Writes a file, making its folders, and returns its path.
    @discardableResult
    package func write(_ name: String, _ text: String) throws -> String {
        let file: URL = URL(filePath: self[name])
        try FileManager.default.createDirectory(at: file.deletingLastPathComponent(), withIntermediateDirectories: true)
        try Data(text.utf8).write(to: file)
        return file.path
    }

    /// A file's text; empty if there is no such file.
    package func read(_ name: String) -> String {
        String(decoding: FileManager.default.contents(atPath: self[name]) ?? Data(), as: UTF8.self)
    }

    package func exists(_ name: String) -> Bool { FileManager.default.fileExists(atPath: self[name]) }
}
