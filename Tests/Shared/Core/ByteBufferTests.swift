import SliderCore
import Testing

struct ByteBufferTests {
    @Test(arguments: [1, 2, 8, 9, 21]) func spellsDigitsAsStringDoes(width: Int) {
        let edges = sequence(first: 1 as UInt64) { $0 > .max / 10 ? nil : $0 * 10 }.flatMap { [$0 - 1, $0, $0 + 1] }
        // Every four digits, in each half of the eight that are worked out at once.
        let fours = (0..<10_000 as Range<UInt64>).map { $0 * 10_000 + 9999 - $0 }
        var buffer = ByteBuffer()
        var expected = ""
        for number in edges + fours + [.max] {
            buffer.append(digitsOf: number, atLeast: width)
            buffer.append(ascii: " ")
            expected += String(repeating: "0", count: max(width - "\(number)".count, 0)) + "\(number) "
        }
        let found = buffer.text
        #expect(zip(found.split(separator: " "), expected.split(separator: " ")).first { $0 != $1 }?.0 == nil)
        #expect(found.count == expected.count)
    }
}
