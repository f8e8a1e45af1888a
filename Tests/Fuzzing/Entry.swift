/// What libFuzzer calls. Each subject is built with this file, and has a `fuzz` that traps if anything is wrong.
@_cdecl("LLVMFuzzerTestOneInput")
public func entry(_ start: UnsafePointer<UInt8>, _ count: Int) -> CInt {
    fuzz(ArraySlice(UnsafeBufferPointer(start: start, count: count)))
    return 0
}

typealias Bytes = ArraySlice<UInt8>

extension UInt8 {
    static let newline = UInt8(ascii: "\n")
}

extension Bytes {
    /// The first byte, which chooses what is done with the rest.
    var choice: Unicode.Scalar? { first.map(Unicode.Scalar.init) }
    var text: String { String(decoding: self, as: UTF8.self) }
    var lines: [Bytes] { split(separator: .newline, omittingEmptySubsequences: false) }

    /// The first line, and all that follows it.
    var headAndRest: (Bytes, Bytes) {
        let head = prefix { $0 != .newline }
        return (head, dropFirst(head.count + 1))
    }
}
