import Foundation
import SliderCore
import SliderLink
import SliderProtocol

@testable import SliderSubcommands

/// What clients read: the daemon's lines, templates, and `sliderctl`'s arguments and input.
func fuzz(_ input: Bytes) {
    let rest = input.dropFirst()
    switch input.choice {
    case "a": _ = try? Job(Arguments(rest.lines.map(\.text)))
    case "b": checkBatch(rest)
    case "f": checkFeed(range: rest.headAndRest.0.text, line: rest.headAndRest.1)
    case "t": checkTemplate(rest.text)
    default:
        var subscriber = Subscriber()
        for line in rest.lines { subscriber.step(line) }
    }
}

private let volume: SliderDescription = {
    let line = "OK volume 0.25 position=0.25 target=1"
    guard let slider = SliderDescription(DaemonLine(Bytes(line.utf8)).fields) else { preconditionFailure(line) }
    return slider
}()

/// Any text is its own template once its braces are doubled.
private func checkTemplate(_ text: String) {
    _ = try? Template(parsing: text).filled(with: volume)
    let doubled = text.utf8.flatMap { "{}".utf8.contains($0) ? [$0, $0] : [$0] }
    precondition((try? Template(parsing: doubled[...].text))?.filled(with: volume) == text)
}

/// The lines are the same however the bytes come, and each stays one line that the daemon will answer.
private func checkBatch(_ input: Bytes) {
    var (whole, piecemeal) = (LineSplitter(), LineSplitter())
    let lines = whole.split(input) + whole.finish()
    precondition(input.flatMap { piecemeal.split([$0]) } + piecemeal.finish() == lines, "the pieces matter")
    for line in lines.map({ Batch.withDecimalPoints($0.bytes) }) {
        precondition(!line.contains(.newline) && !RequestParser.ignores(line), "the replies would be out of step")
    }
}

/// What is typed after `set NAME` is the request that the daemon reads, and a range keeps its ends.
private func checkFeed(range: String, line: Bytes) {
    guard let words = try? Words.split(line) else { return }
    if let request = try? Command.set.request(typed: ["volume"] + words), let text = try? request.line() {
        precondition(Request(on: Bytes(text.utf8)) == request, "the daemon would read another request")
    }
    guard let parsed = try? DeviceRange(parsingWithMiddle: range) else { return }
    if let number = words.first.flatMap(Number.init) {
        precondition((0...100).contains(parsed.convert(number, to: .percent)))
    }
    let points = range.split(separator: ":").map { Number(String($0)).map { parsed.convert($0, to: .percent) } }
    precondition(points[0] ?? 0 == 0 && points[points.count - 1] ?? 100 == 100, "an end is not reached")
}

/// Each line is the daemon's, except that `?` sends a request and `!` loses the connection.
private struct Subscriber {
    private static let everyField = try? Template(
        parsing: TemplateField.allCases.map { "{\($0)}" }.joined() + "{level:.2}")
    private static let now = Instant(nanoseconds: 1)

    private var machine: ClientMachine<Int>
    private var (sent, settled) = (0, 0)
    /// The sliders that an owner who only listens to the news knows of.
    private var names: Set<String> = []

    init() {
        let endpoint = Endpoint(socket: "/none", client: nil, wait: nil)
        let greeting: [Request] = [.subscribe([], definitions: true, scenes: true)]
        guard let made = try? ClientMachine<Int>(endpoint, greeting: greeting, reconnects: true) else {
            preconditionFailure("the greeting is refused")
        }
        machine = made
    }

    mutating func step(_ bytes: Bytes) {
        guard machine.failure == nil else { return }
        if !machine.isConnected { machine.connected(at: Self.now) }
        switch bytes.text {
        case "?":
            machine.sent(sent, at: Self.now)
            sent += 1
        case "!":
            machine.lose(.closed, at: Self.now)
        default:
            Self.check(JSON(DaemonLine(bytes)))
            machine.receive(DaemonLine(bytes), at: Self.now)
        }
        while let news = machine.next() { hear(news) }
        precondition(!machine.isReady || names == Set(machine.mirror.sliders.keys), "the news and the mirror differ")
    }

    private mutating func hear(_ news: LinkNews<Int>) {
        switch news {
        case .update(let update):
            if case .removed = update.event { names.remove(update.event.name) } else { names.insert(update.event.name) }
            Self.check(update.json)
            Self.check(JSON(update.slider))
            _ = Self.everyField?.filled(with: update)
        case .reply(_, let tag): settle([tag])
        case .lost(_, let tags): settle(tags)
        case .row(_, let tag): precondition(tag == settled, "a row goes to another request")
        case .reconnected, .ready, .event, .overdue: break
        }
    }

    private mutating func settle(_ tags: [Int]) {
        precondition(tags == Array(settled..<settled + tags.count), "a request is skipped, or is answered twice")
        settled += tags.count
    }

    /// Someone else's parser takes it, and it is one line.
    private static func check(_ json: JSON) {
        let bytes = Data(json.text.utf8)
        precondition(!bytes.contains(.newline) && (try? JSONSerialization.jsonObject(with: bytes)) != nil, json.text)
    }
}
