/// The subscribers that hear of a slider, as one bit for each.
///
/// So a slider costs the same however many patterns match it, and a write matches none.
struct Audience {
    /// The last is never 0.
    private var words: [UInt64] = []

    var isEmpty: Bool { words.isEmpty }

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

    func overlaps(_ other: Audience) -> Bool { zip(words, other.words).contains { $0 & $1 != 0 } }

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
