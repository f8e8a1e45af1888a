/// Finds out which model a surface is, and answers the challenge without which a Logic Control stays offline.
struct MackieHandshake {
    enum Step: Equatable {
        /// It has just started, or been asked what it is. It may have heard nothing so far.
        case ready
        case answer(MIDIMessage)
        case refused
    }

    enum Command: UInt8 {
        case query, greeting, answer, acceptance, refusal
        case display = 0x12
    }

    private enum Model: UInt8, CaseIterable {
        case mackie = 0x14
        case mackieExtender = 0x15
        case logic = 0x10
        case logicExtender = 0x11

        var challenges: Bool { self == .logic || self == .logicExtender }

        func message(_ command: Command, _ data: [UInt8] = []) -> MIDIMessage {
            .exclusive(maker + [rawValue, command.rawValue] + data)
        }
    }

    /// Each model answers only its own.
    static let queries: [MIDIMessage] = Model.allCases.map { $0.message(.query) }

    private static let maker: [UInt8] = [0x00, 0x00, 0x66]
    private static let (serialLength, challengeLength): (Int, Int) = (7, 4)

    private var model: Model = .mackie

    /// A message for the model that has last greeted us.
    func message(_ command: Command, _ data: [UInt8]) -> MIDIMessage { model.message(command, data) }

    /// Takes what stands between `F0` and `F7`.
    mutating func read(_ exclusive: [UInt8]) -> Step? {
        var rest: ArraySlice<UInt8> = exclusive.dropFirst(Self.maker.count)
        guard exclusive.starts(with: Self.maker), let sender = rest.popFirst().flatMap(Model.init) else { return nil }
        switch rest.popFirst().flatMap(Command.init) {
        case .greeting:
            model = sender
            guard model.challenges else { return .ready }
            guard rest.count == Self.serialLength + Self.challengeLength else { return nil }
            let response: [UInt8] = Self.response(to: Array(rest.suffix(Self.challengeLength)))
            return .answer(message(.answer, rest.prefix(Self.serialLength) + response))
        case .acceptance: return .ready
        case .refusal: return .refused
        case .query, .answer, .display, nil: return nil
        }
    }

    /// The formula is in Apple's manual for Logic Pro 7, under "Logic Control: MIDI Implementation".
    private static func response(to challenge: [UInt8]) -> [UInt8] {
        let (a, b, c, d): (UInt8, UInt8, UInt8, UInt8) = (challenge[0], challenge[1], challenge[2], challenge[3])
        let first: UInt8 = a &+ (b ^ 0x0A) &- d
        let second: UInt8 = (c >> 4) ^ (a &+ d)
        let third: UInt8 = (d &- (c << 2)) ^ (a | b)
        let fourth: UInt8 = b &- c &+ (0xF0 ^ (d << 4))
        return [first, second, third, fourth].map { $0 & 0x7F }
    }
}
