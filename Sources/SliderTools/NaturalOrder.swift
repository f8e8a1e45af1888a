/// A key that sorts names as people do: `ch2` before `ch10`, and letter case only to break a tie.
package struct NaturalOrder: Hashable, Comparable {
    /// The text in lower case, with each run of digits as its length and then its digits; then the text as it is.
    private var key: [UInt8] = []

    package init(_ text: String) {
        var rest = ArraySlice(text.lowercased().utf8)
        while let byte = rest.first {
            let digits: ArraySlice<UInt8> = rest.prefix { (UInt8(ascii: "0")...UInt8(ascii: "9")).contains($0) }
            let number: ArraySlice<UInt8> = digits.drop { $0 == UInt8(ascii: "0") }
            key += digits.isEmpty ? [byte] : [UInt8(ascii: "0"), UInt8(clamping: number.count)] + number
            rest.removeFirst(max(digits.count, 1))
        }
        key += [0] + text.utf8
    }

    package static func < (left: NaturalOrder, right: NaturalOrder) -> Bool {
        left.key.lexicographicallyPrecedes(right.key)
    }
}

extension Sequence {
    package func sortedNaturally(by name: (Element) -> String) -> [Element] {
        map { (key: NaturalOrder(name($0)), element: $0) }.sorted { $0.key < $1.key }.map(\.element)
    }
}
