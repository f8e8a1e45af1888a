import SliderCore
import SliderLink
import SliderProtocol

/// What a method and a path ask for, and the one request of the protocol that does it.
enum APIRoute {
    case list
    case describe(String)
    case write(String)
    case recall(String)

    init(_ head: APIHead) throws(APIError) {
        let parts: [Substring] = head.path.split(separator: "/", maxSplits: 1)
        let name: String? = parts.count == 2 ? String(parts[1]) : nil
        let (get, post): (APIRoute?, APIRoute?) =
            switch parts.first {
            case "sliders": (name.map(Self.describe) ?? .list, name.map(Self.write))
            case "scenes": (nil, name.map(Self.recall))
            default: (nil, nil)
            }
        guard get != nil || post != nil else {
            let paths: String = "/api/sliders, /api/sliders/NAME and /api/scenes/SCENE"
            throw APIError(.notFound, .unknownCommand, "there is no such path; there are \(paths)")
        }
        guard let route = ["GET": get, "HEAD": get, "POST": post][head.method] ?? nil else {
            let allowed: String = ((get == nil ? [] : ["GET", "HEAD"]) + (post == nil ? [] : ["POST"]))
                .joined(separator: ", ")
            throw APIError(.wrongMethod, .unknownCommand, "this path takes \(allowed)", headers: ["Allow: \(allowed)"])
        }
        // Passing over `?over=5s` would make another move than the one that was meant.
        guard !(head.isChange && head.hasQuery) else {
            throw APIError(.badRequest, .syntax, "the value and its options go in the body, and not in the URL")
        }
        self = route
    }

    /// The body is parsed here and worded again, so nothing in it can reach the daemon as a second request.
    func request(with body: [UInt8]) throws(Refusal) -> Request {
        switch self {
        case .list: return .list([])
        case .describe(let name): return .describe(try Spelling.name(name))
        case .recall(let scene):
            let rest: [String] =
                switch try APIBody(parsing: body) {
                case .words(let words): words
                case .keys(let keys): Self.options(keys)
                }
            return try Command.sceneRecall.request(typed: [Spelling.name(scene)] + rest)
        case .write(let name):
            return try Self.change(APIBody(parsing: body), to: Spelling.name(name))
        }
    }

    private static func change(_ body: APIBody, to name: String) throws(Refusal) -> Request {
        switch body {
        case .words([]): throw Refusal(.syntax, #"the body is empty; send a value such as 40, or {"value": 40}"#)
        case .words(let words): return try Command.set.request(typed: [name] + words)
        case .keys(var keys):
            if let value = keys.removeValue(forKey: "value") {
                return try Command.set.request(typed: [name, argument(value)] + options(keys))
            }
            guard let muted = keys.removeValue(forKey: "muted") else {
                throw Refusal(.syntax, #"the JSON needs "value" or "muted""#)
            }
            let muting: String = (try? Spelling.flag(muted)).map { $0 ? "on" : "off" } ?? muted
            return try Command.mute.request(typed: [name, argument(muting)] + options(keys))
        }
    }

    private static func argument(_ word: String) throws(Refusal) -> String {
        guard Words.option(word) == nil else {
            throw Refusal(.invalid, "\(word.cited) has =; in JSON, each option is a key of its own")
        }
        return word
    }

    private static func options(_ keys: [String: String]) -> [String] { keys.map { "\($0)=\($1)" }.sorted() }
}
