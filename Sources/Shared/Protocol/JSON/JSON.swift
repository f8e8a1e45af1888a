import SliderCore

/// A JSON value, whose objects keep their keys in order.
package enum JSON {
    package typealias Member = (key: String, value: JSON)

    case string(String)
    case number(Number)
    case flag(Bool)
    case array([JSON])
    case object([Member])

    package static func strings(_ strings: [String]) -> JSON { .array(strings.map(JSON.string)) }

    /// On one line.
    package var text: String {
        var bytes = ByteBuffer()
        write(to: &bytes)
        return bytes.text
    }

    private func write(to bytes: inout ByteBuffer) {
        switch self {
        case .string(let string): Self.write(string, to: &bytes)
        case .number(let number): bytes.append(number.description)
        case .flag(let flag): bytes.append(literal: flag ? "true" : "false")
        case .array(let elements):
            bytes.append(ascii: "[")
            for (index, element) in elements.enumerated() {
                if index > 0 { bytes.append(ascii: ",") }
                element.write(to: &bytes)
            }
            bytes.append(ascii: "]")
        case .object(let members):
            bytes.append(ascii: "{")
            for (index, member) in members.enumerated() {
                if index > 0 { bytes.append(ascii: ",") }
                Self.write(member.key, to: &bytes)
                bytes.append(ascii: ":")
                member.value.write(to: &bytes)
            }
            bytes.append(ascii: "}")
        }
    }

    private static func write(_ string: String, to bytes: inout ByteBuffer) {
        let isPlain: Bool = string.utf8.allSatisfy {
            $0 >= 0x20 && $0 != UInt8(ascii: "\"") && $0 != UInt8(ascii: "\\")
        }
        bytes.append(ascii: "\"")
        bytes.append(isPlain ? string : string.unicodeScalars.map(escaped).joined())
        bytes.append(ascii: "\"")
    }

    private static func escaped(_ scalar: Unicode.Scalar) -> String {
        switch scalar {
        case "\"", "\\": "\\\(scalar)"
        case ..<" ": (scalar.value < 0x10 ? "\\u000" : "\\u00") + String(scalar.value, radix: 16)
        default: String(scalar)
        }
    }
}
