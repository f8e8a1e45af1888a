import SliderCore

/// One line from the daemon, as a client reads it.
package enum Response: Hashable, Sendable {
    /// The longest line that a client takes whole. The daemon's are well under it.
    package static let lineLimit: Int = 64 << 10

    case ok(Fields)
    case refused(Refusal)
    /// `SLIDER`, `TICK`, `HELP` or a kind from a later release.
    case row(kind: String, Fields)
    case event(Event)
    /// A line that this build cannot read, which a client passes over.
    case unknown

    package init(line: ArraySlice<UInt8>) {
        if line.starts(with: "ERR ".utf8) {
            let parts: [String] = line.split(separator: UInt8(ascii: " "), maxSplits: 2).map {
                String(decoding: $0, as: UTF8.self)
            }
            let code: Refusal.Code = Refusal.Code(rawValue: parts.count > 1 ? parts[1] : "")
            self = .refused(Refusal(code, parts.count > 2 ? parts[2] : code.rawValue))
            return
        }
        let words: [String] = (try? Words.split(line)) ?? []
        switch words.first {
        case nil: self = .unknown
        case "OK": self = .ok(Fields(words.dropFirst()))
        case "EVENT":
            let event: Event? = words.count > 1 ? Event(kind: words[1], Fields(words.dropFirst(2))) : nil
            self = event.map(Response.event) ?? .unknown
        case let kind?: self = .row(kind: kind, Fields(words.dropFirst()))
        }
    }
}

/// The words and keys of a line from the daemon.
package struct Fields: Hashable, Sendable {
    package struct Pair: Hashable, Sendable {
        package let key: String
        package let value: String
    }

    package private(set) var words: [String] = []
    /// In the order that they came.
    package private(set) var pairs: [Pair] = []

    init(_ all: ArraySlice<String>) {
        for word in all {
            if let (key, value) = Words.option(word) {
                pairs.append(Pair(key: key, value: value))
            } else {
                words.append(word)
            }
        }
    }

    package subscript(key: String) -> String? { pairs.first { $0.key == key }?.value }

    package func number(_ key: String) -> Number? { self[key].flatMap(Number.init) }
    package func integer(_ key: String) -> Int? { self[key].flatMap { Int($0) } }
    package func flag(_ key: String) -> Bool { self[key] == "true" }
}
