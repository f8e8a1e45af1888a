import SliderCore
import SliderProtocol
import SliderSystem

/// Keeps a button pressed until the time is up or a signal comes, printing each value.
struct Hold {
    private enum Phase: Equatable {
        case pressing, subscribing, held, releasing, over
    }

    private let name: String
    private let press: Request
    private let duration: Duration?
    private let style: OutputStyle

    init(_ arguments: Arguments) throws(Failure) {
        name = try arguments.slider()
        press = try arguments.request(.holdBegin)
        duration = try arguments.duration("for")
        style = try OutputStyle(arguments)
    }

    func run(against daemon: Daemon) throws(Failure) {
        let link: Link = Link(to: daemon, reconnects: false)
        var signals: SignalPipe?
        var mirror: SliderMirror = SliderMirror()
        var phase: Phase = .pressing
        var release: Instant?
        while phase != .over {
            let isHeld: Bool = phase == .held
            var interrupts: [pollfd] = isHeld ? signals.map { [$0.channel.interest(in: POLLIN)] } ?? [] : []
            for news in try link.wait(for: &interrupts, until: isHeld ? release : nil, isOwedReply: !isHeld) {
                switch news {
                case .opened:
                    signals = try SignalPipe.catching([SIGINT, SIGTERM, SIGHUP])
                    // In this order the snapshot is the first step's value, and any end of an edit is the end of ours.
                    link.send(try Daemon.line(press).utf8)
                    link.send("subscribe \(name) definitions=true".utf8)
                    release = duration.map { .now + $0 }
                case .line(let line) where phase != .over:
                    phase = try advance(from: phase, on: Response(line: line), mirror: &mirror)
                case .line, .lost:
                    break
                }
            }
            if phase == .held, interrupts.contains(where: { $0.revents != 0 }) || release.map({ $0 <= .now }) == true {
                link.send(try Daemon.line(.dragEnd(name)).utf8)
                phase = .releasing
            }
        }
    }

    private func advance(from phase: Phase, on response: Response, mirror: inout SliderMirror) throws(Failure) -> Phase
    {
        switch response {
        case .ok:
            return phase == .pressing ? .subscribing : phase == .subscribing ? .held : .over
        case .refused(let refusal):
            throw Failure(refusal)
        case .event(.editingChanged(_, false, _, _, let reason, _)):
            if let failure = failure(for: reason) { throw failure }
            // Our own release is over only with its reply, which says that the value is saved.
            return phase == .releasing ? phase : .over
        case .event(let event):
            guard let update = mirror.apply(event).last, case .value(let state, _, _) = event else { return phase }
            try Console.print(line(for: update) + "\n")
            return state.isEditing ? phase : .over
        case .row, .unknown:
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
        case .json: JSON(update.event).text
        case .template(let template): template.filled(with: update.slider)
        }
    }
}
