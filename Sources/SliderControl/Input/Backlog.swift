/// What waits its turn, first in and first out.
struct Backlog<Element> {
    private var elements: [Element] = []
    private var start: Int = 0

    var count: Int { elements.count - start }
    var isEmpty: Bool { count == 0 }
    var all: ArraySlice<Element> { elements[start...] }

    mutating func append(_ element: Element) {
        if start > count {
            elements.removeFirst(start)
            start = 0
        }
        elements.append(element)
    }

    mutating func popFirst() -> Element? {
        guard !isEmpty else { return nil }
        start += 1
        return elements[start - 1]
    }
}
