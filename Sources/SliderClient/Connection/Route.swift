import SliderCore
import SliderLink
import SliderProtocol

/// Where the daemon is, and what every connection to it gives up.
struct Route: Sendable {
    let endpoint: Endpoint
    var access: Access = .all
    /// Nil for every slider.
    var patterns: [String]?

    var isRestricted: Bool { access != .all || patterns != nil }

    /// A new connection, which starts with the restriction and then `greeting`.
    func link<Tag>(greeting: [Request] = [], reconnects: Bool) throws(SliderError) -> Link<Tag> {
        let restriction: [Request] = isRestricted ? [.restrict(try patterns.map(checkedSelection) ?? [], access)] : []
        return try checking { () throws(Refusal) in
            try Link(to: endpoint, greeting: restriction + greeting, reconnects: reconnects)
        }
    }

    func poller() throws(SliderError) -> Poller {
        do { return try Poller.shared() } catch { throw self.error(.unreachable(error)) }
    }

    func error(_ cause: LinkFailure) -> SliderError {
        let failure: String = "cannot reach sliderd at \(endpoint.socket)"
        return switch cause {
        case .unreachable(let error): SliderError(.unreachable, "\(failure): \(error)")
        case .timedOut: SliderError(.unreachable, "\(failure): too many connections are waiting")
        case .closed: .disconnected
        case .refused(let refusal): SliderError(refusal)
        }
    }
}
