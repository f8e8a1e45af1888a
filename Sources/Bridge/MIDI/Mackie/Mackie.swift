import SliderControls
import SliderCore
import SliderProtocol

/// A Mackie Control surface: which sliders lie on its strips, and what its messages mean.
struct Mackie {
    enum Part: CaseIterable {
        case fader, knob, knobPress, ring, mute, title, reading
    }

    /// The main fader is the strip after the last.
    struct Control: Hashable {
        let strip: Int
        let part: Part
    }

    enum News: Equatable {
        case signal(Signal, from: Control)
        /// The strips show other sliders now.
        case paged
        case handshake(MackieHandshake.Step)
    }

    static let stripCount: Int = 8

    /// The first strip's numbers.
    private static let (muteNote, knobNote, touchNote): (Int, Int, Int) = (16, 32, 104)
    private static let (knobController, ringController): (Int, Int) = (16, 48)
    /// How many strips each of the bank and channel keys moves by.
    private static let pagingNotes: [Int: Int] = [46: -stripCount, 47: stripCount, 48: -1, 49: 1]
    /// The ring's mode that draws a bar from the left.
    private static let bar: Int = 0x20
    /// A fader has ten bits, and many leave the other four at 0. So all from the first of these is its top.
    private static let topPlaces: ClosedRange<Int> = 16368...16383

    private let patterns: PatternSet
    private let main: String?
    private var handshake = MackieHandshake()
    private var names: [String] = []
    private var first: Int = 0

    init(patterns: [NamePattern], main: String?) { (self.patterns, self.main) = (PatternSet(patterns), main) }

    /// What each control does now. A spare strip has a slider that cannot exist, and so is dark and does nothing.
    var actions: [(control: Control, action: Action)] {
        let strips: [(control: Control, action: Action)] = (0..<Self.stripCount).flatMap { strip in
            let name: String = names.dropFirst(first + strip).first ?? ""
            return Part.allCases.map { (Control(strip: strip, part: $0), $0.action(on: name)) }
        }
        return strips + [(Control(strip: Self.stripCount, part: .fader), .fader(main ?? ""))]
    }

    mutating func layOut(_ sliders: some Sequence<SliderDescription>) {
        names = sliders.filter { $0.name != main && patterns.matches($0.name) }.sortedForDisplay().map(\.name)
        if first >= names.count { first = max(names.count - Self.stripCount, 0) }
    }

    mutating func read(_ message: MIDIMessage) -> News? {
        func signal(_ signal: Signal, _ part: Part, _ strip: Int) -> News {
            .signal(signal, from: Control(strip: strip, part: part))
        }
        func strips(from start: Int) -> Range<Int> { start..<start + Self.stripCount }
        switch message {
        case .bend(let place, let channel) where channel <= Self.stripCount + 1:
            let number = Number(Self.topPlaces.contains(place) ? Self.topPlaces.upperBound : place)
            return signal(.number(number), .fader, channel - 1)
        case .control(let number, let count, 1) where strips(from: Self.knobController).contains(number):
            return signal(.number(Number(count)), .knob, number - Self.knobController)
        case .note(let note, let velocity, 1):
            let isDown: Bool = velocity > 0
            switch note {
            case strips(from: Self.muteNote): return signal(.button(isDown: isDown), .mute, note - Self.muteNote)
            case strips(from: Self.knobNote): return signal(.button(isDown: isDown), .knobPress, note - Self.knobNote)
            case Self.touchNote...Self.touchNote + Self.stripCount:
                return signal(.touch(isDown), .fader, note - Self.touchNote)
            default:
                guard isDown, let distance = Self.pagingNotes[note], first + distance < names.count else { return nil }
                first = max(first + distance, 0)
                return .paged
            }
        case .exclusive(let data):
            return handshake.read(data).map(News.handshake)
        default:
            return nil
        }
    }

    func message(showing feedback: Feedback, on control: Control) -> MIDIMessage? {
        let strip: Int = control.strip
        if case .text(let text) = feedback {
            let cell: MackieCell = control.part == .title ? MackieCell(title: text) : MackieCell(reading: text)
            let offset: Int = (strip + (control.part == .title ? 0 : Self.stripCount)) * cell.bytes.count
            return handshake.message(.display, [UInt8(offset)] + cell.bytes)
        }
        guard let value = feedback.midiValue else { return nil }
        return switch control.part {
        case .fader: .bend(value, channel: strip + 1)
        case .ring: .control(Self.ringController + strip, value: Self.bar + value)
        case .mute: .note(Self.muteNote + strip, velocity: value)
        case .knob, .knobPress, .title, .reading: nil
        }
    }
}

extension Mackie.Part {
    func traits(with settings: ControlSettings<MIDIControl>) -> Traits {
        var traits: Traits = settings.traits(
            travel: DeviceRange(first: 0, last: self == .ring ? 11 : 16383), manner: .events, hasMotor: self == .fader)
        traits.springsBack = traits.hasMotor
        traits.encoding = .sign
        traits.isShown = traits.isShown && self != .knob && self != .knobPress
        return traits
    }

    fileprivate func action(on slider: String) -> Action {
        switch self {
        case .fader, .ring: .fader(slider)
        case .knob: .knob(slider)
        case .knobPress: .set(slider, .default)
        case .mute: .mute(slider)
        case .title: .showTitle(slider)
        case .reading: .showReading(slider)
        }
    }
}
