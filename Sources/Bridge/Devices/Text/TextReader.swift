import SliderCore
import SliderJSON
import SliderLink
import SliderProtocol
import SliderRule

/// Finds a device's level and muting in what it says. A wrong number is far worse than none.
package struct TextReader: Sendable {
    /// Where the number is.
    enum Place: Sendable {
        /// The first word that is a number, between the text of a format if that has any.
        case anywhere(before: String = "", after: String = "")
        /// Counted from 1.
        case word(Int)
        case match(Pattern)
        case json([String])
        /// Where a format that is JSON has it. The device may yet answer with the bare number.
        case jsonOrBare([String])
    }

    package enum Outcome: Equatable, Sendable {
        /// `isGuess` if nothing but its coming first spoke for the number.
        case reading(Reading, isGuess: Bool = false)
        /// JSON that is about something else.
        case otherSubject
        /// The reason follows a sample of the text.
        case unreadable(String)
    }

    /// The most bytes that a device may say at once.
    package static let sizeLimit: Int = 64 << 10

    var place: Place = .anywhere()
    var muting: Pattern?
    /// Whether a whole number shows that the device has no others.
    var infersStep: Bool = true

    /// Whether reading may take long.
    var hasPattern: Bool { if case .match = place { true } else { muting != nil } }

    package func read(_ bytes: [UInt8]) -> Outcome {
        guard bytes.count <= Self.sizeLimit else { return .unreadable("is over \(Self.sizeLimit) bytes long") }
        let text = String(Substring(String(decoding: bytes, as: UTF8.self).unicodeScalars.drop { $0 == "\u{FEFF}" }))
        let isMuted: Bool = muting?.firstMatch(in: text) != nil
        let outcome: Outcome
        do {
            outcome = try find(in: text)
        } catch {
            guard error.code != .limit else { return .unreadable("is refused: \(error.message)") }
            outcome = .unreadable("has no number: \(error.message)")
        }
        guard isMuted else { return outcome }
        guard case .reading(var reading, let isGuess) = outcome else {
            var off = Reading(Setting(level: 0, isMuted: true))
            off.hasLevel = false
            return .reading(off)
        }
        reading.setting.isMuted = true
        return .reading(reading, isGuess: isGuess)
    }

    private func find(in text: String) throws(Refusal) -> Outcome {
        switch place {
        case .anywhere(let before, let after):
            return find(in: text, between: before, and: after)
        case .word(let count):
            let word: Substring = text.split(whereSeparator: \.isWhitespace).dropFirst(count - 1).first ?? ""
            let inner: [Number] = word.innerNumbers
            return outcome(word.asNumber ?? (inner.count == 1 ? inner[0] : nil), or: "has no number as word \(count)")
        case .match(let pattern):
            guard let group = pattern.firstMatch(in: text) else { return .unreadable("has no line that match fits") }
            return outcome(group.asNumber, or: "has no number where match says, but \(group.cited)")
        case .jsonOrBare where text.asNumber != nil:
            return outcome(text.asNumber, or: "")
        case .json(let path), .jsonOrBare(let path):
            switch try path.reduce(JSONValue(parsing: text.utf8), { $0?[$1] }) {
            case .number(let value): return outcome(Number(rounding: value), or: "has a number that is too large")
            case .string(let word): return outcome(word.asNumber, or: "has no number at \(path.joined(separator: "."))")
            case nil, .null: return .otherSubject
            case .flag, .array, .object: return .unreadable("has no number at \(path.joined(separator: "."))")
            }
        }
    }

    private func find(in text: String, between before: String, and after: String) -> Outcome {
        let hasLead: Bool = !before.allSatisfy(\.isWhitespace)
        let leads: [Range<String.Index>] = hasLead ? text.ranges(of: before) : []
        // `level=` stands in `max_level=` too.
        let lead: Range<String.Index>? =
            leads.first { text[..<$0.lowerBound].last?.isPartOfName != true } ?? leads.first
        var rest: Substring = text[(lead?.upperBound ?? text.startIndex)...]
        if !after.allSatisfy(\.isWhitespace), let trail = rest.firstRange(of: after) {
            rest = rest[..<trail.lowerBound]
        }
        if let level = lead == nil ? rest.asNumber : rest.leadingNumber { return .reading(reading(of: level)) }

        let inner: [Number] = rest.innerNumbers
        if let level = rest.firstNumberWord {
            return .reading(reading(of: level), isGuess: inner.count > 1 || hasLead)
        }
        guard rest.first(where: { !$0.isWhitespace }) != "{" else {
            return .unreadable("is JSON; give json, to say at which key")
        }
        // Without the format's own words, the text is about something else.
        guard inner.count == 1, !hasLead else {
            return .unreadable(
                inner.count > 1 ? "has no number as a word, and several within; give match" : "has no number")
        }
        return .reading(reading(of: inner[0]))
    }

    private func outcome(_ level: Number?, or reason: String) -> Outcome {
        level.map { .reading(reading(of: $0)) } ?? .unreadable(reason)
    }

    /// A 0 or a 1 may as well be an end of a range that has only decimals between.
    private func reading(of level: Number) -> Reading {
        Reading(Setting(level: level), step: infersStep && level.whole.map { abs($0) > 1 } == true ? 1 : 0)
    }
}

extension TextReader.Place {
    /// Where a format puts the value.
    init(in format: Template) {
        let (value, level): (Number, Number) = (987_654_321, 987_654_322)
        let state = SliderState(name: "s", value: value, position: 0, restore: level, target: 0)
        let sample: String? = (try? Track(Definition([]))).map {
            format.filled(with: SliderDescription(state: state, definition: Definition([]), track: $0))
        }
        if let json = try? JSONValue(parsing: (sample ?? "").utf8), case .object = json,
            let path = json.path(to: value) ?? json.path(to: level)
        {
            self = .jsonOrBare(path)
        } else {
            let (before, after): (String, String) = format.text(around: [.value, .level, .output])
            self = .anywhere(before: before, after: after)
        }
    }
}

extension JSONValue {
    fileprivate func path(to number: Number) -> [String]? {
        let members: [(String, JSONValue)]
        switch self {
        case .number(let value): return Number(rounding: value) == number ? [] : nil
        case .string(let word): return word.asNumber == number ? [] : nil
        case .null, .flag: return nil
        case .array(let elements): members = elements.enumerated().map { (String($0), $1) }
        case .object(let object): members = object.sorted { $0.key < $1.key }.map { ($0, $1) }
        }
        return members.lazy.compactMap { key, value in value.path(to: number).map { [key] + $0 } }.first
    }
}
