import Foundation

extension Scratch {
    /// The bytes of every file whose name starts with `prefix`, to show that nothing was changed or added.
    package func snapshot(of prefix: String) throws -> [String: Data] {
        let names: [String] = try FileManager.default.contentsOfDirectory(atPath: path).filter { $0.hasPrefix(prefix) }
        return Dictionary(
            uniqueKeysWithValues: names.map { ($0, FileManager.default.contents(atPath: self[$0]) ?? Data()) })
    }
}
