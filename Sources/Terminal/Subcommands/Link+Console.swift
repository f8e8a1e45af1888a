import SliderCore
import SliderLink
import SliderSystem

extension Link {
    /// A link that has ended throws only once its news has been taken, so that its owner can finish first.
    func waitOrFail(for others: inout [pollfd], until limit: Instant? = nil) throws(Failure) {
        if let failure, deadline == nil { throw endpoint.failure(failure) }
        do { try wait(for: &others, until: limit) } catch { throw Failure(.refused, "cannot wait for input: \(error)") }
    }

    /// Tells of the daemon's goings and comings on standard error.
    func report(_ news: LinkNews<Tag>) {
        switch news {
        case .reconnected: Console.report("connected to \(endpoint.socket)")
        case .overdue: Console.report("\(endpoint.trouble(.timedOut)); waiting for it")
        case .lost(let cause, _) where failure == nil: Console.report("\(endpoint.trouble(cause)); waiting for it")
        case .lost, .update, .ready, .row, .reply, .event: break
        }
    }
}
