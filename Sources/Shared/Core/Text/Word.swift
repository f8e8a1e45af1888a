#if canImport(Glibc)
import Glibc
#else
import Darwin
#endif

/// The UTF-8 of a word, lent for the length of one call and never kept.
///
/// Parsers on the path of every request read these, since making a `String` of each word is slow.
@usableFromInline
package typealias Word = UnsafeBufferPointer<UInt8>

extension Word {
    /// The same as `String(decoding:as:)`, which takes twice as long for a short word.
    @inlinable package var text: String {
        String(unsafeUninitializedCapacity: count) { $0.initialize(fromContentsOf: self) }
    }

    /// Whether this is `keyword`, which is in lower case, in any letter case.
    @inlinable
    package func spells(_ keyword: String) -> Bool {
        keyword.withWord { keyword in
            guard keyword.count == count else { return false }
            for index in indices where keyword[index] != self[index].lowercased { return false }
            return true
        }
    }

    /// The same as `firstIndex(of:)` from `start` on, which looks at one byte at a time.
    package func index(of byte: UInt8, from start: Int) -> Int? {
        guard let baseAddress, let found = memchr(baseAddress + start, Int32(byte), count - start) else { return nil }
        return UnsafeRawPointer(found) - UnsafeRawPointer(baseAddress)
    }

    var withoutLast: Word { Word(rebasing: dropLast()) }
}

extension String {
    @inlinable @inline(__always)
    package func withWord<Value, Failure>(_ body: (Word) throws(Failure) -> Value) throws(Failure) -> Value {
        var text: String = self
        return try text.withUTF8 { word in Result { () throws(Failure) in try body(word) } }.get()
    }
}

extension UInt8 {
    @inlinable package var lowercased: UInt8 {
        self >= UInt8(ascii: "A") && self <= UInt8(ascii: "Z") ? self | 0x20 : self
    }
}
