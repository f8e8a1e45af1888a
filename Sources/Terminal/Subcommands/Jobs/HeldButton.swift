import SliderCore
import SliderLink
import SliderProtocol
import SliderSystem

/// Keeps a button pressed until the time is up or a signal comes, printing each value.
struct HeldButton {
    private enum Phase: Equatable {
        case pressing
        case held(until: Instant?)
        case releasing, over
    }

    private let name: String
    private let press: Request
    private let subscription: Request
    private let duration: Duration?
    private let style: OutputStyle

    init(_ arguments: Arguments) throws(Failure) {
        name = try arguments.slider()
        press = try arguments.request(.holdBegin)
        subscription = .subscribe([try arguments.pattern()], definitions: true)
        duration = try arguments.duration("for")
        style = try OutputStyle(arguments)
    }

    func run(against endpoint: Endpoint) throws(Failure) {
        // In this order the snapshot is the first step's value, and any end of an edit is the end of ours.
        let link: Link<Void> = try endpoint.link(greeting: [press, subscription])
        var signals: SignalPipe?
        var phase: Phase = .pressing
        while phase != .over {
            var interrupts: [pollfd] = []
            if case .held(let release) = phase, let signals {
                interrupts = [signals.descriptor.interest(in: POLLIN)]
                try link.waitOrFail(for: &interrupts, until: release)
            } else {
                try link.waitOrFail(for: &interrupts)
            }
            while phase != .over, let news = link.next() {
                // Until the daemon answers, a signal must end the wait for it.
                if signals == nil { signals = try SignalPipe.catching([SIGINT, SIGTERM, SIGHUP]) }
                phase = try advance(from: phase, on: news)
            }
            guard case .held(let release) = phase,
                interrupts.contains(where: { $0.revents != 0 }) || release.map({ $0 <= .now }) == true
            else { continue }
            try Failure.unlessRefused { () throws(Refusal) in try link.send(.dragEnd(name), tag: ()) }
            phase = .releasing
        }
    }

    private func advance(from phase: Phase, on news: LinkNews<Void>) throws(Failure) -> Phase {
        switch news {
        case .ready:
            return .held(until: duration.map { .now + $0 })
        case .reply(let reply, _):
            if let refusal = reply.refusal { throw Failure(refusal) }
            return .over
        case .update(let update):
            if case .editingChanged(_, false, _, _, let reason, _) = update.event {
                if let failure = failure(for: reason) { throw failure }
                // Our own release is over only with its reply, which says that the value is saved.
                return phase == .releasing ? phase : .over
            }
            guard case .value(let state, let cause, _) = update.event, cause != .master else { return phase }
            if cause == .snapshot {
                var faults = FaultNotes()
                faults.note(on: DaemonLine(update.event).fields)
            }
            try Console.print(line(for: update) + "\n")
            return state.isEditing ? phase : .over
        case .reconnected, .row, .event, .overdue, .lost:
            return phase
        }
    }

    /// Nil if the button was simply let go.
    private func failure(for reason: EndReason?) -> Failure? {
        switch reason {
        case nil, .end?, .timeout?: nil
        case .shutdown?: Failure(.noDaemon, "the daemon stopped, which ended the hold")
        case .cancel?: Failure(.refused, "another client cancelled the hold on \(name)")
        case let reason?: Failure(.refused, "the hold ended, since \(name) was \(reason.rawValue)")
        }
    }

    private func line(for update: Update) -> String {
        switch style {
        case .plain: update.slider.state.value.description
        case .json: update.json.text
        case .template(let template): template.filled(with: update)
        }
    }
}
