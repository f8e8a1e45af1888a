import SliderCore
import SliderProtocol
import SliderSystem

/// Sets a slider from each line of standard input.
struct Feed {
    private struct Write {
        let number: Int
        let request: Request

        var isRelative: Bool {
            if case .set(_, let adjustment, _, _, _) = request { adjustment.isRelative } else { false }
        }
    }

    private let name: String
    private let reconnects: Bool

    init(_ arguments: Arguments) throws(Failure) {
        name = try arguments.slider()
        reconnects = try !arguments.isOn("no-reconnect")
    }

    func run(against daemon: Daemon) throws(Failure) -> ExitStatus {
        let input: Input = try Input()
        let link: Link = Link(to: daemon, reconnects: reconnects)
        // While the link is open all of these have been sent, and otherwise none.
        var unanswered: ArraySlice<Write> = []
        while !input.hasEnded || !unanswered.isEmpty {
            let wasOpen: Bool = link.isOpen
            var interests: [pollfd] = input.interests(waiting: unanswered.count)
            for news in try link.wait(for: &interests, isOwedReply: !unanswered.isEmpty) {
                switch news {
                case .opened: for write in unanswered { link.send(try Daemon.line(write.request).utf8) }
                case .line(let line): settle(&unanswered, with: Response(line: line), in: input)
                case .lost where wasOpen && reconnects: dropUnrepeatable(from: &unanswered, in: input)
                case .lost: break
                }
            }
            for line in try input.read(after: interests) {
                do throws(Refusal) {
                    let request: Request = try request(on: line.bytes)
                    link.send(try request.line().utf8)
                    unanswered.append(Write(number: line.number, request: request))
                } catch {
                    input.record(line: line.number, Failure(error))
                }
            }
        }
        return input.status
    }

    func request(on line: ArraySlice<UInt8>) throws(Refusal) -> Request {
        guard line.count <= LineFramer.requestLimit else {
            throw Refusal(.limit, "it is over \(LineFramer.requestLimit) bytes long")
        }
        let words: [String] = try Words.split(RequestParser.withoutByteOrderMark(line))
        guard words.count(where: { Words.option($0) == nil }) == 1 else {
            throw Refusal(.syntax, "\(words.joined(separator: " ").cited) is not one value, such as 40, 40% or 5+")
        }
        return try Command.set.request(typed: [name] + words)
    }

    private func settle(_ unanswered: inout ArraySlice<Write>, with response: Response, in input: Input) {
        switch response {
        case .ok(let fields):
            guard let write = unanswered.popFirst(), let note = write.request.clampingNote(for: fields) else { return }
            input.note(line: write.number, note)
        case .refused(let refusal):
            if let write = unanswered.popFirst() { input.record(line: write.number, Failure(refusal)) }
        case .row, .event, .unknown:
            break
        }
    }

    /// An unanswered write may have run. Sending it again is harmless only from an absolute value onwards.
    private func dropUnrepeatable(from unanswered: inout ArraySlice<Write>, in input: Input) {
        while unanswered.first?.isRelative == true, let write = unanswered.popFirst() {
            input.record(line: write.number, Failure(.refused, "this move got no answer, and may not have been made"))
        }
    }
}
