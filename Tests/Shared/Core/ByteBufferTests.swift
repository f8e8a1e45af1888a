import SliderCore
import Testing

struct ByteBufferTests {
    @Test(arguments: [1, 2, 8, 9, 21]) func spellsDigitsAsStringDoes(width: Int) {
        let powers: [UInt64] = (0...19).map { UInt64("1" + String(repeating: "0", count: $0)) ?? 1 }
        let edges = powers + powers.map { $0 - 1 }
        // Every four digits, in each half of the eight that are worked out at once.
        let fours = Array(stride(from: 9999 as UInt64, through: 99_990_000, by: 9999))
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
