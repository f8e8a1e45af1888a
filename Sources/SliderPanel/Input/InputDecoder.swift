/// Turns a terminal's bytes into input, however they arrive, in bounded memory.
///
/// What it does not understand it drops whole: a stray byte of a sequence could pass for a key and move a slider.
package struct InputDecoder: Sendable {
    private enum State: Hashable {
        case idle
        case escape
        /// After `ESC [` or `ESC O`.
        case sequence
        /// After `ESC [ M`: three raw bytes, from a terminal without the newer mouse reports.
        case oldMouseReport
        /// After `ESC ]`.
        case report
        case reportEscape
        /// Inside pasted text, with this much of its end marker seen.
        case paste(matched: Int)
    }

    private static let escape: UInt8 = 0x1B
    private static let bell: UInt8 = 0x07
    private static let pasteEnd: [UInt8] = Array("\u{1B}[201~".utf8)
    private static let longestSequence: Int = 64

    private var state: State = .idle
    private var collected: [UInt8] = []

    package init() {}

    /// How long a silence may last before `giveUp()` is due; nil unless a sequence is unfinished.
    package var patience: Duration? {
        switch state {
        case .idle: nil
        case .escape: .milliseconds(50)
        default: .seconds(1)
        }
    }

    package mutating func decode(_ bytes: some Sequence<UInt8>) -> [Input] {
        var inputs: [Input] = []
        for byte in bytes { take(byte, into: &inputs) }
        return inputs
    }

    /// Abandons an unfinished sequence. Only silence tells the Escape key from the start of one.
    package mutating func giveUp() -> [Input] {
        defer { enter(.idle) }
        return state == .escape ? [.key(.escape)] : []
    }

    private mutating func take(_ byte: UInt8, into inputs: inout [Input]) {
        let character: Unicode.Scalar = Unicode.Scalar(byte)
        switch (state, byte) {
        case (.paste(let matched), _):
            let count: Int = byte == Self.pasteEnd[matched] ? matched + 1 : byte == Self.escape ? 1 : 0
            enter(count == Self.pasteEnd.count ? .idle : .paste(matched: count))
        case (.escape, _) where character == "[" || character == "O":
            enter(.sequence)
        case (.escape, _) where character == "]":
            enter(.report)
        case (.escape, _):
            inputs += giveUp()
            take(byte, into: &inputs)
        case (.report, Self.escape):
            state = .reportEscape
        case (.report, Self.bell), (.reportEscape, UInt8(ascii: "\\")):
            finish(Input(report: collected), into: &inputs)
        case (.reportEscape, _):
            enter(.escape)
            take(byte, into: &inputs)
        case (_, Self.escape):
            enter(.escape)
        case (.idle, _):
            if character.isASCII { inputs.append(.key(.character(character))) }
        case (.oldMouseReport, _):
            collect(byte)
            guard collected.count == 3 else { return }
            let numbers: [Int] = collected.map { Int($0) - 32 }
            finish(Input(button: numbers[0], column: numbers[1], row: numbers[2], isRelease: false), into: &inputs)
        case (.sequence, 0x40...0x7E):
            endSequence(with: character, into: &inputs)
        case (.sequence, _), (.report, _):
            collect(byte)
        }
    }

    private mutating func endSequence(with final: Unicode.Scalar, into inputs: inout [Input]) {
        switch (String(decoding: collected, as: UTF8.self), final) {
        case ("", "M"): enter(.oldMouseReport)
        case ("200", "~"): enter(.paste(matched: 0))
        // The Linux console's function keys are `ESC [ [ A` and so on.
        case ("", "["): collect(UInt8(ascii: "["))
        case ("[", _): enter(.idle)
        default: finish(Input(parameters: collected, final: final), into: &inputs)
        }
    }

    private mutating func collect(_ byte: UInt8) {
        if collected.count < Self.longestSequence { collected.append(byte) }
    }

    private mutating func finish(_ input: Input?, into inputs: inout [Input]) {
        if let input, collected.count < Self.longestSequence { inputs.append(input) }
        enter(.idle)
    }

    private mutating func enter(_ next: State) {
        state = next
        collected.removeAll(keepingCapacity: true)
    }
}
