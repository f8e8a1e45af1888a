import SliderCore
import SliderSections
import SliderSystem

/// The keys that kinds of control have in common, and their lines.
package struct ControlSettings<Address: Hashable & CustomStringConvertible & Sendable> {
    /// A connection can subscribe to only so many names and patterns.
    private static var mostSliders: Int { 256 }
    private static var widestDeadband: Number { 25 }

    /// In the order of the file.
    package private(set) var lines: [(address: Address, action: Action)] = []
    package private(set) var patterns: [NamePattern] = []
    package private(set) var givesFeedback: Bool = false
    /// These are nil unless the section says.
    private var hasMotors: Bool?
    package let picksUp: Bool?
    private let deadband: Number?

    /// Takes `pickup`, `deadband` and the lines. `address` reads a line's key, and refuses a control that cannot have
    /// the action.
    package init(_ form: inout SectionForm, address: (String, Action) throws(Refusal) -> Address) {
        picksUp = form.flag("pickup")
        deadband = form.take("deadband", spelled: { "\($0)%" }, Self.deadband)
        var found: [(address: Address, action: Action)] = []
        form.takeOthers { entry throws(Refusal) in
            // Anything else is more likely a misspelt key of the section's own.
            let isLine: Bool =
                entry.key.contains { $0 == "." || $0 == "/" } || (try? Action(parsing: entry.value)) != nil
                || (try? address(entry.writtenKey, .fader(entry.key))) != nil
            guard isLine else { return nil }
            let action = try Action(parsing: entry.value)
            let address: Address = try address(entry.writtenKey, action)
            found.append((address, action))
            return (address.description, action.description)
        }
        lines = found
    }

    package var actions: [Action] { lines.map(\.action) }

    /// Takes `feedback` and `motors`.
    package mutating func takeFeedback(from form: inout SectionForm, isPossible: Bool = true) {
        givesFeedback = (form.flag("feedback") ?? true) && isPossible
        hasMotors = form.flag("motors")
    }

    /// Takes `sliders`.
    package mutating func takePatterns(from form: inout SectionForm, otherwise usual: [NamePattern] = []) {
        let given: [NamePattern]? = form.takeAsTyped("sliders") { text throws(Refusal) in
            try text.listItems().map(NamePattern.init(parsing:))
        }
        patterns = given ?? usual
    }

    /// Refuses a section that the daemon could not serve.
    package func check(besides others: [Action] = []) throws(Refusal) {
        let count: Int = Set((actions + others).compactMap(\.slider)).count + patterns.count
        guard count <= Self.mostSliders else {
            throw Refusal(.limit, "the section names \(count) sliders, and at most \(Self.mostSliders) fit; split it")
        }
    }

    /// A control's traits, with what the section says in place of its kind's usual ways.
    ///
    /// A fader that `followsFeedback` is drawn on a screen, and so is where its slider is.
    package func traits(
        travel: DeviceRange?, manner: Traits.Manner, followsFeedback: Bool = false, hasMotor: Bool = false
    ) -> Traits {
        var traits = Traits(travel: travel, manner: manner)
        traits.isShown = givesFeedback
        traits.hasMotor = givesFeedback && (hasMotors ?? hasMotor)
        traits.picksUp = !traits.hasMotor && (picksUp ?? !(followsFeedback && givesFeedback))
        traits.deadband = deadband ?? (manner == .states ? 1 : 0)
        return traits
    }

    private static func deadband(_ word: String) throws(Refusal) -> Number {
        let digits = String(word[...].droppingLast { $0 == "%" || $0.isWhitespace })
        let percent = try Number(typed: digits)
        guard (0...widestDeadband).contains(percent), word.hasSuffix("%") || percent == 0 else {
            throw Refusal(
                .invalid, "\(word.cited) is not a share of the travel from 0% to \(widestDeadband)%, such as 1%")
        }
        return percent
    }
}

extension Kind.Key {
    package static let pickup = Kind.Key(
        "pickup", "false lets a fader take over at its first move, without having reached its slider")
    package static let deadband = Kind.Key("deadband", "how far a resting fader must go to have moved, such as 1%")
    package static let feedback = Kind.Key("feedback", "false sends nothing to the device")
    package static let motors = Kind.Key(
        "motors", "whether the faders have motors, which follow the feedback; only Mackie strips have unless given")
}

extension SectionForm {
    package mutating func device() -> DeviceName? {
        let paths: PathResolver = paths
        return take("device", spelled: \.text) { text throws(Refusal) in
            let isPath: Bool = ["/", "~/", "./", "../"].contains(where: text.hasPrefix)
            return DeviceName(try isPath ? paths.file(text) : Spelling.text(text))
        }
    }

    package mutating func requiredDevice() -> Result<DeviceName, Refusal> {
        device().map(Result.success)
            ?? .failure(Refusal(.invalid, "the section needs a device; see sliderbridge --list"))
    }
}

extension Action {
    /// What sort of control an action is for.
    package enum Sort: String {
        case fader, knob, button
    }

    package var sort: Sort {
        switch self {
        case .fader: .fader
        case .knob: .knob
        default: .button
        }
    }

    /// Refuses an action that a control cannot have. Only MIDI's knobs have an `encoding`.
    package func check(isFor sorts: [Sort], takesEncoding: Bool = false) throws(Refusal) {
        guard sorts.contains(sort) else {
            let choices: String = sorts.map { "a \($0)" }.joined(separator: " or ")
            throw Refusal(.invalid, "this control can be \(choices), and \(description.cited) is for a \(sort)")
        }
        if case .knob(_, .some, _) = self, !takesEncoding {
            throw Refusal(.invalid, "encoding is only for MIDI; this control's numbers are read as they are")
        }
    }
}

extension String {
    /// The items of a list, which people part with spaces or commas.
    package func listItems() throws(Refusal) -> [String] {
        let items: [String] = split { $0.isWhitespace || $0 == "," }.map(String.init)
        guard !items.isEmpty else { throw Refusal(.syntax, "the list \(cited) has nothing in it") }
        return items
    }
}
