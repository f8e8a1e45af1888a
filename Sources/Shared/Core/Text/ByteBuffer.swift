#if canImport(Glibc)
import Glibc
#else
import Darwin
#endif

/// A queue of bytes with one owner, so that appending needs no check for sharing. All output is rendered into one.
@usableFromInline
package struct ByteBuffer: ~Copyable {
    /// An emptied buffer keeps this much memory at most, so that a burst does not cost for ever.
    private static let keptCapacity: Int = 8 << 10

    @usableFromInline var storage: UnsafeMutableRawPointer?
    @usableFromInline package internal(set) var capacity: Int = 0
    @usableFromInline var start: Int = 0
    @usableFromInline var end: Int = 0

    package init() {}

    deinit { free(storage) }

    @inlinable package var count: Int { end &- start }
    @inlinable package var isEmpty: Bool { end == start }

    package var text: String { withBytes { String(decoding: $0, as: UTF8.self) } }

    @inlinable
    package func withBytes<Result, Failure>(
        _ body: (UnsafeRawBufferPointer) throws(Failure) -> Result
    ) throws(Failure) -> Result {
        try body(UnsafeRawBufferPointer(start: storage?.advanced(by: start), count: count))
    }

    @inlinable @inline(__always)
    package mutating func append(_ bytes: UnsafeRawBufferPointer) {
        guard let source = bytes.baseAddress, !bytes.isEmpty else { return }
        extend(by: bytes.count).copyMemory(from: source, byteCount: bytes.count)
    }

    @inlinable @inline(__always)
    package mutating func append(_ other: borrowing ByteBuffer) {
        other.withBytes { append($0) }
    }

    @inlinable @inline(__always)
    package mutating func append(literal: StaticString) {
        append(UnsafeRawBufferPointer(start: literal.utf8Start, count: literal.utf8CodeUnitCount))
    }

    @inlinable @inline(__always)
    package mutating func append(ascii character: Unicode.Scalar) {
        extend(by: 1).storeBytes(of: UInt8(ascii: character), as: UInt8.self)
    }

    @inlinable
    package mutating func append(_ text: String) {
        text.withWord { append(UnsafeRawBufferPointer($0)) }
    }

    /// Appends a number in decimal, padded with zeros to `width`.
    @inlinable @inline(__always)
    package mutating func append(digitsOf number: UInt64, atLeast width: Int = 1) {
        guard number < 100_000_000, width <= 8 else { return append(manyDigitsOf: number, atLeast: width) }
        let digits: UInt64 = number.eightDigits
        let zeros: Int = min(digits.trailingZeroBitCount / 8, 8 &- width)
        let text: UInt64 = (digits | 0x3030_3030_3030_3030) &>> UInt64(truncatingIfNeeded: 8 &* zeros)
        extend(by: 8).storeBytes(of: text.littleEndian, as: UInt64.self)
        end &-= zeros
    }

    @usableFromInline
    mutating func append(manyDigitsOf number: UInt64, atLeast width: Int) {
        let (high, low): (UInt64, UInt64) = number.quotientAndRemainder(dividingBy: 100_000_000)
        append(digitsOf: high, atLeast: max(width - 8, 1))
        append(digitsOf: low, atLeast: 8)
    }

    package mutating func removeFirst(_ length: Int) {
        precondition((0...count).contains(length))
        start += length
        if isEmpty { return removeAll() }
        guard capacity > Self.keptCapacity, count < capacity / 8, let old = storage else { return }
        old.copyMemory(from: old + start, byteCount: count)
        (start, end, capacity) = (0, count, 2 * count)
        storage = realloc(old, capacity)
    }

    package mutating func removeAll() {
        (start, end) = (0, 0)
        guard capacity > Self.keptCapacity else { return }
        free(storage)
        (storage, capacity) = (nil, 0)
    }

    /// Adds `length` bytes, which the caller fills in.
    @inlinable @inline(__always)
    mutating func extend(by length: Int) -> UnsafeMutableRawPointer {
        if length > capacity &- end { makeRoom(for: length) }
        defer { end &+= length }
        return storage.unsafelyUnwrapped + end
    }

    @usableFromInline
    mutating func makeRoom(for length: Int) {
        // Moving down only when that frees as much as it copies keeps appending linear.
        if let storage, start >= count {
            storage.copyMemory(from: storage + start, byteCount: count)
            (start, end) = (0, count)
        }
        guard end + length > capacity else { return }
        capacity = max(2 * capacity, end + length, 128)
        storage = realloc(storage, capacity)
        precondition(storage != nil, "out of memory")
    }
}

extension UInt64 {
    /// The decimal digits of a number below 10^8, one in each byte, with the first in the lowest.
    ///
    /// It is cut into fours, twos and ones, and each cut divides all the parts at once, by multiplying and shifting.
    @inlinable @inline(__always)
    var eightDigits: UInt64 {
        let fours: UInt64 = self / 10_000 | (self % 10_000) &<< 32
        let hundreds: UInt64 = (fours &* 10_486) &>> 20 & 0x7F_0000_007F
        let twos: UInt64 = hundreds | (fours &- 100 &* hundreds) &<< 16
        let tens: UInt64 = (twos &* 103) &>> 10 & 0xF_000F_000F_000F
        return tens | (twos &- 10 &* tens) &<< 8
    }
}
