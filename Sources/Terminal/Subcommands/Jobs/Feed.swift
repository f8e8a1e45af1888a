import SliderCore
import SliderLink
import SliderProtocol

/// Sets a slider from each line of standard input.
struct Feed {
    private let name: String
    private let range: DeviceRange?
    /// What a fader must hear to know where its slider is; empty unless it is to pick that up.
    private let subscription: [Request]
    private let reconnects: Bool

    init(_ arguments: Arguments) throws(Failure) {
        name = try arguments.slider()
        range = try arguments.value("range", DeviceRange.init(parsingWithMiddle:))
        subscription = try arguments.isOn("pickup") ? [.subscribe([arguments.pattern()], definitions: true)] : []
        reconnects = try !arguments.isOn("no-reconnect")
    }

    func run(against endpoint: Endpoint) throws(Failure) -> ExitStatus {
        let input = try Input()
        let link: Link<NumberedLine> = try endpoint.link(greeting: subscription, reconnects: reconnects)
        var sender = Sender(input, on: link)
        var pickup = Pickup()
        var faults = FaultNotes()
        while !sender.isDone {
            try sender.advance { news in
                guard case .reply(let reply, let line) = news else { return }
                if let refusal = reply.refusal { return input.record(line: line.number, Failure(refusal)) }
                faults.note(on: reply, to: line)
                if !subscription.isEmpty, let state = SliderState(reply.fields) { pickup.wrote(state) }
                guard let fields = reply.clamping, let note = Request(on: line.bytes)?.clampingNote(for: fields) else {
                    return
                }
                input.note(line: line.number, note)
            } request: { line throws(Refusal) in
                ArraySlice(try request(on: line).line().utf8)
            } admits: { line in
                guard let slider = link.mirror[name], let place = Self.place(of: line, on: slider) else { return true }
                return pickup.admits(place, for: slider.state, isWriting: link.isOwedReply)
            }
        }
        return input.status
    }

    /// Nil for a move, which makes no jump, and for a line that the daemon will refuse.
    private static func place(of line: NumberedLine, on slider: SliderDescription) -> Number? {
        guard case .write(let write) = Request(on: line.bytes), case .set(let typed) = write.action,
            let adjustment = try? slider.track.resolved(typed), !adjustment.isRelative
        else { return nil }
        return slider.track.stop(from: slider.state.value, adjustedBy: adjustment)
    }

    private func request(on line: ArraySlice<UInt8>) throws(Refusal) -> Request {
        guard line.count <= LineFramer.requestLimit else {
            throw Refusal(.limit, "it is over \(LineFramer.requestLimit) bytes long")
        }
        let typed: ArraySlice<UInt8> = RequestParser.withoutByteOrderMark(line)
        let words: [String] = try Words.split(typed)
        let values: [String] = words.filter { Words.option($0) == nil }
        let parts: [Substring] = String(decoding: typed, as: UTF8.self).split { $0 == " " || $0 == "\t" }
        // Quotes in the midst of a word, as in JSON, would be missing from any later message.
        guard values.count == 1, parts.contains(where: { $0 == values[0] || $0.first == "\"" }) else {
            throw Refusal(.syntax, "\(parts.joined(separator: " ").cited) is not one value, such as 40, 40% or 5+")
        }
        guard let range else { return try Command.set.request(typed: [name] + words) }
        let percent: Number = range.convert(try Number(typed: values[0]), to: .percent)
        return try Command.set.request(typed: [name, "\(percent)%"] + words.filter { $0 != values[0] })
    }
}
