/// The subscribers that hear of a slider, as one bit for each.
///
/// So a slider costs the same however many patterns match it, and a write matches none.
struct Audience: Equatable {
    /// The last is never 0.
    private var words: [UInt64] = []

    var isEmpty: Bool { words.isEmpty }
    var footprint: Int { isEmpty ? 0 : 48 + 8 * words.count }

    func contains(_ seat: Int) -> Bool { word(seat / 64) & Self.bit(seat) != 0 }

    mutating func insert(_ seat: Int) {
        // Not by appending, which would leave spare room in every slider's.
        if seat / 64 >= words.count { words = (0...seat / 64).map(word) }
        words[seat / 64] |= Self.bit(seat)
    }

    mutating func remove(_ seat: Int) {
        guard contains(seat) else { return }
        words[seat / 64] &= ~Self.bit(seat)
        trim()
    }

    mutating func subtract(_ other: Audience) {
        for index in 0..<min(words.count, other.words.count) { words[index] &= ~other.words[index] }
        trim()
    }

    mutating func toggle(_ seat: Int) { if contains(seat) { remove(seat) } else { insert(seat) } }

    /// Toggles each seat that both of the others have.
    mutating func toggle(_ some: Audience, among others: Audience) {
        words = (0..<max(words.count, some.words.count)).map { word($0) ^ (some.word($0) & others.word($0)) }
        trim()
    }

    /// Whether it has a seat that the other lacks.
    @inline(__always)
    func exceeds(_ other: Audience) -> Bool { words.indices.contains { words[$0] & ~other.word($0) != 0 } }

    /// Whether the two have a seat in common that passes the test.
    @inline(__always)
    func overlaps(_ other: Audience, where isWanted: (Int) -> Bool = { _ in true }) -> Bool {
        for index in 0..<min(words.count, other.words.count) {
            var word: UInt64 = words[index] & other.words[index]
            while word != 0 {
                if isWanted(64 * index + word.trailingZeroBitCount) { return true }
                word &= word - 1
            }
        }
        return false
    }

    /// Visits the seats in rising order.
    @inline(__always)
    func forEachSeat(except others: Audience = .init(), _ visit: (Int) -> Void) {
        for index in words.indices {
            var word: UInt64 = words[index] & ~others.word(index)
            while word != 0 {
                visit(64 * index + word.trailingZeroBitCount)
                word &= word - 1
            }
        }
    }

    private func word(_ index: Int) -> UInt64 { index < words.count ? words[index] : 0 }

    private mutating func trim() {
        if words.last == 0 { words = Array(words[..<((words.lastIndex { $0 != 0 } ?? -1) + 1)]) }
    }

    private static func bit(_ seat: Int) -> UInt64 { 1 &<< UInt64(seat % 64) }
}
