import Foundation
import SliderSystem

/// The `sqlite3` program: someone else's connection to a database, open until the test lets go of it.
package final class SQLiteShell {
    private let input: Pipe = Pipe()
    private let process: Child

    /// Runs `script` and stays connected, in the middle of any transaction that it began.
    package init(_ database: String, holding script: String) throws {
        let descriptor: Int32 = input.fileHandleForReading.fileDescriptor
        process = try Child(Self.command(database), streams: [0: descriptor])
        try input.fileHandleForWriting.write(contentsOf: Data("\(script);\n.shell echo done\n".utf8))
        try eventually("sqlite3 has run `\(script)`") {
            guard process.isRunning else { throw TestFailure("sqlite3 says: \(process.errors)") }
            return process.output.hasSuffix("done\n")
        }
    }

    /// Runs `script` to its end, and returns the lines that it prints.
    @discardableResult
    package static func run(_ database: String, _ script: String) throws -> [String] {
        let outcome: Child.Outcome = try Child.run(command(database) + [script])
        guard outcome.status == 0 else { throw TestFailure("sqlite3 says: \(outcome.errors)") }
        return outcome.output.split(separator: "\n").map(String.init)
    }

    private static func command(_ database: String) -> [String] {
        ["sqlite3", "-init", "/dev/null", "-batch", "-bail", "-cmd", ".timeout 60000", database]
    }
}
