import SliderCore
import SliderLink
import SliderProtocol

/// The rule for keeping one slider and all its devices in step, with no I/O.
///
/// It is told what happens on either side, and `next` says what to do. Each device has one read or write under way at a
/// time and the slider one request, and each must be answered.
package struct Synchronizer {
    package enum Action {
        case read
        case write(Instruction)
        /// `isWished` is false if the request is none that a person has caused.
        case ask(Request, isWished: Bool)
        /// The slider cannot be made.
        case complain(String)
    }

    private enum Question {
        case define(from: Reading?)
        case move(thenWrites: Bool)
        /// Whether anyone has moved the slider to its default, or it has only been defined afresh.
        case history
    }

    /// How long a device that has yet to be read holds up those after it, since the first has the say at a start.
    package static let longestWait: Duration = .seconds(2)

    /// By each one's number, which is the caller's.
    package private(set) var pairings: [Int: Pairing] = [:]
    /// As last heard of; nil if it does not exist.
    package private(set) var slider: SliderDescription?
    package private(set) var isConnected: Bool = false

    private let name: String
    /// The pairings' numbers, in the order of the file.
    private var order: [Int] = []
    private var question: (asker: Int, Question)?
    private var needsHistory: Bool = false
    private var latestSequence: Int = 0
    private var waitEnd: Instant?

    package init(slider name: String) { self.name = name }

    /// When `next` has something to do though nothing has happened; nil at rest.
    package func deadline(at now: Instant) -> Instant? {
        pairings.values.map { $0.deadline(at: now) }.reduce(waitEnd.flatMap { $0 > now ? $0 : nil }, earlier)
    }

    // MARK: The devices' side

    package mutating func add(_ pairing: Pairing, as number: Int) {
        pairings[number] = pairing
        order.append(number)
        guard isConnected else { return }
        pairings[number]?.observer.prompt()
        if let slider { pairings[number]?.writes.agree(with: slider.state) }
    }

    package mutating func remove(_ number: Int) {
        pairings[number] = nil
        order.removeAll { $0 == number }
        if question?.asker == number { question = nil }
        // Nobody is left to hear what happens to the slider.
        if !pairings.values.contains(where: \.isLinked) { isConnected = false }
    }

    package mutating func sort(by place: (Int) -> Int) { order.sort { place($0) < place($1) } }
    package mutating func link(_ number: Int, _ isLinked: Bool) { pairings[number]?.isLinked = isLinked }
    /// The device may have changed.
    package mutating func prompt(_ number: Int) { pairings[number]?.observer.prompt() }
    /// Lets a move through that waits only for its pace.
    package mutating func flush(_ number: Int, at now: Instant) { pairings[number]?.writes.flush(at: now) }

    package mutating func finishRead(_ number: Int, _ result: ReadResult, at now: Instant) {
        pairings[number]?.finishRead(result, for: slider, at: now)
    }

    package mutating func finishWrite(_ number: Int, succeeded: Bool, at now: Instant) {
        pairings[number]?.finishWrite(succeeded: succeeded, hasSlider: slider != nil, at: now)
    }

    /// Where the slider wants a device.
    package func setting(for number: Int) -> Setting? {
        slider.flatMap { pairings[number]?.mapping(of: $0).setting() }
    }

    /// Where a device rests, if it could not be told from there that it stands for its slider.
    package func looseAgreement(of number: Int) -> Pairing.Agreement? {
        guard let slider, let pairing = pairings[number], pairing.isInStep, !pairing.writes.isBehind,
            !slider.state.isMuted,
            let setting = pairing.observer.baseline.setting, pairing.writes.agreed == slider.outputLevel,
            pairing.mapping(of: slider).level(for: setting) != slider.outputLevel
        else { return nil }
        return Pairing.Agreement(slider: slider.state.output, device: setting.level)
    }

    // MARK: The slider's side

    /// The daemon is there, and this is the slider as it has it.
    package mutating func connect(to current: SliderDescription?) {
        (isConnected, latestSequence) = (true, current?.state.sequence ?? 0)
        forEach { $0.partAndRead() }
        // A daemon that comes back may have an older value, which has no number.
        let isMove: Bool = current?.state.sequence != 0
        if let current, let slider, isMove, current.outputLevel != slider.outputLevel, !current.state.isEditing {
            needsHistory = current.state.value == current.defaultValue
        }
        follow(current, isWished: isMove)
    }

    package mutating func disconnect(at now: Instant) {
        (isConnected, question) = (false, nil)
        forEach {
            $0.endRequest()
            $0.writes.flush(at: now)
        }
    }

    /// Each section hears the same events, some sooner than others, and all may be passed on.
    /// `isWished` is false if the event comes of a request that no person has caused.
    package mutating func apply(_ update: Update, isWished: Bool, at now: Instant) {
        var (current, sequence): (SliderDescription?, Int) = (update.slider, update.slider.state.sequence)
        var isMove: Bool = isWished
        switch update.event {
        case .removed(_, let number, _): (current, sequence) = (nil, number)
        case .defined, .value(_, .define, _): isMove = false
        case .value, .editingChanged: break
        }
        guard isConnected, sequence >= latestSequence else { return }
        latestSequence = sequence
        follow(current, isWished: isMove)
        guard current != nil else { return }
        forEach { if $0.policy.movesDevice { $0.writes.accept(update, at: now) } }
    }

    /// `state` is the slider as the reply has it, and `hasRows` whether rows came before that.
    package mutating func finishRequest(
        of number: Int, refusal: Refusal.Code?, state: SliderState?, hasRows: Bool, at now: Instant
    ) {
        guard let (asker, asked) = question, asker == number else { return }
        question = nil
        pairings[number]?.endRequest()
        guard let slider else { return }
        switch asked {
        case .history:
            needsHistory = false
            if !hasRows { forEach { $0.part { $0.isWished = false } } }
        case .define(let reading) where refusal == nil:
            pairings[number]?.adoptNewSlider(state ?? slider.state, madeFor: reading)
        case .move(let writes) where refusal != .stale && refusal != .busy:
            let isDone: Bool = refusal == nil
            pairings[number]?.settle(at: state ?? slider.state, with: slider, writing: writes && isDone, at: now)
        case .define, .move:
            break
        }
    }

    private mutating func follow(_ current: SliderDescription?, isWished: Bool) {
        defer { slider = current }
        let mover: Int? = question.flatMap { if case .move = $0.1 { $0.asker } else { nil } }
        switch (slider, current) {
        case (_, nil):
            forEach {
                $0.hasMetDevice = false
                $0.partAndRead()
            }
        case (nil, let current?):
            forEach {
                $0.writes.agree(with: current.state)
                $0.observer.assume(nil)
                $0.partAndRead { $0 = .start }
            }
        case (let former?, let current?) where former.bounds != current.bounds || former.unit != current.unit:
            forEach { $0.partAndRead { ($0.slider, $0.isWished) = (.unknown, false) } }
        case (let former?, let current?) where former.outputLevel != current.outputLevel:
            for number in order where number != mover { pairings[number]?.noteMove(isWished: isWished) }
        case (.some, .some):
            break
        }
    }

    // MARK: What to do

    package mutating func next(at now: Instant) -> (number: Int, action: Action)? {
        forEach { $0.advance(to: now) }
        if !pairings.values.contains(where: \.isUndecided) { waitEnd = nil }
        for (place, number) in order.enumerated() where pairings[number]?.isIdle == true {
            let urgent: Action? = isConnected ? nil : slider.flatMap { pairings[number]?.muteArrival(for: $0) }
            if let action = urgent ?? decide(number, after: order[..<place], at: now)
                ?? pairings[number]?.transfer(at: now)
            {
                return (number, action)
            }
        }
        return nil
    }

    private mutating func decide(_ number: Int, after earlier: ArraySlice<Int>, at now: Instant) -> Action? {
        guard isConnected, question == nil, var pairing = pairings[number], pairing.isLinked else { return nil }
        defer { pairings[number] = pairing }
        func ask(_ request: Request, _ asked: Question) -> Action {
            question = (number, asked)
            defer { pairing.beginRequest() }
            return .ask(request, isWished: pairing.isInStep)
        }
        if needsHistory {
            return ask(.history([try? NamePattern(parsing: name)].compactMap(\.self), limit: 1), .history)
        }
        guard let sighting = pairing.observer.sighting else { return nil }
        let before: [Pairing] = earlier.compactMap { pairings[$0] }
        if pairing.isUndecided, before.contains(where: \.isUndecided) {
            waitEnd = waitEnd ?? now + Self.longestWait
            if let waitEnd, now < waitEnd { return nil }
        }

        guard let slider else {
            pairing.observer.forgetSighting()
            guard pairing.canMakeSlider(after: sighting) else { return nil }
            do {
                let definition = try Definition(
                    ofSlider: name, for: sighting.reading, nature: pairing.observer.nature, policy: pairing.policy)
                return ask(.define(name, definition.settings), .define(from: sighting.reading))
            } catch {
                return .complain(error.message)
            }
        }
        let others: [Pairing] = order.compactMap { $0 == number ? nil : pairings[$0] }.filter(\.isFollowing)
        let siblings = Siblings(
            haveDecided: before.contains { $0.isInStep && $0.hasMetDevice },
            roles: Set(others.map(\.observer.nature.role)))
        guard let verdict = pairing.verdict(on: slider, among: siblings, at: now) else { return nil }
        if let move = verdict.move { return ask(.write(move), .move(thenWrites: verdict.writes)) }
        pairing.writes.withdraw()
        pairing.settle(at: slider.state, with: slider, writing: verdict.writes, at: now)
        return nil
    }

    private mutating func forEach(_ change: (inout Pairing) -> Void) {
        for index in pairings.indices { change(&pairings.values[index]) }
    }
}
