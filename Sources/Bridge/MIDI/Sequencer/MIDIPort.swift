import SliderControls
import SliderCore
import SliderSections
import SliderSystem

/// A section's port in the sequencer. It stays connected to its device, or with none is there for others to connect to.
final class MIDIPort {
    enum News {
        case appeared, left
        case message(MIDIMessage)
        /// Someone may not have had all that was sent.
        case needsEverything
    }

    private static let clientName: String = "sliderbridge"
    private static let path: String = "/dev/snd/seq"
    /// How long a slow cable gets to drain, once it has had no room for a message.
    private static let drainTime: Duration = .milliseconds(250)

    var onNews: (News) -> Void = { _ in }

    private let name: String
    private let device: DeviceName?
    private let givesFeedback: Bool
    private let services: Services
    private let search: Search
    private let arrivals: FileWatch
    private let watch: Watch
    private let resend: Timer
    private let overruns: Outage
    private var sequencer: (any Sequencer)?
    private var source: SequencerPort?
    private var senders: Set<PortAddress> = []
    private var listeners: Set<PortAddress> = []
    /// The kernel tells of a new listener twice, and drops what is sent to it before the second time.
    private var hasNewListener: Bool = false

    init(_ name: String, for device: DeviceName?, givesFeedback: Bool, services: Services, outage: Outage)
        throws(SystemError)
    {
        (self.name, self.device, self.givesFeedback, self.services) = (name, device, givesFeedback, services)
        (search, arrivals) = (Search(on: services.agenda, outage: outage), try FileWatch(services))
        (watch, resend, overruns) = (Watch(on: services.loop), Timer(on: services.agenda), Outage(log: services.log))
        search.attempt = { [unowned self] () throws(Absence) in try connect() }
        arrivals.onChange = { [unowned self] _ in search.lookAgain() }
        watch.onReady = { [unowned self] _ in read() }
        resend.onFire = { [unowned self] in onNews(.needsEverything) }
    }

    deinit { watch.stop() }

    /// The devices that there are to listen to.
    static func candidates() throws(Absence) -> [Candidate<SequencerPort>] {
        candidates(among: try open("list", isPublic: false).ports.filter(\.sends))
    }

    /// What a `device` means among the candidates, where a path in `/dev/snd` stands for its card.
    static func name(for device: DeviceName) -> DeviceName {
        guard let file = device.path.flatMap({ Files.chain(from: $0).last }).map(Files.name),
            let prefix = ["midiC", "controlC"].first(where: file.hasPrefix)
        else { return device }
        return DeviceName("hw:\(file.dropFirst(prefix.count).prefix(while: \.isNumber))")
    }

    func send(_ message: MIDIMessage) {
        guard resend.deadline == nil else { return }
        do {
            try sequencer?.send(message)
        } catch {
            resend.deadline = services.agenda.now + Self.drainTime
        }
    }

    private static func open(_ name: String, isPublic: Bool) throws(Absence) -> any Sequencer {
        do {
            return try ALSASequencer.open(name: clientName, portName: name, isPublic: isPublic)
        } catch {
            guard error.code == ENOENT else { throw Absence(opening: path, error: error, group: "audio") }
            throw Absence(.setUp, "there is no \(path); load the kernel's module snd-seq")
        }
    }

    private static func candidates(among ports: [SequencerPort]) -> [Candidate<SequencerPort>] {
        ports.filter { $0.clientName != clientName }.map { port in
            Candidate(
                port, title: port.name, place: port.address.description,
                aliases: [port.clientName, "\(port.clientName):\(port.name)"] + (port.card.map { ["hw:\($0)"] } ?? []))
        }
    }

    private func connect() throws(Absence) {
        arrivals.aim(at: (sequencer == nil ? [Self.path] : []) + (device?.path.map { [$0] } ?? []))
        let sequencer: any Sequencer =
            if let sequencer { sequencer } else { try Self.open(name, isPublic: device == nil) }
        self.sequencer = sequencer
        watch.aim(at: sequencer.descriptor)
        if let device {
            let found: SequencerPort = try Self.name(for: device)
                .choose(among: Self.candidates(among: sequencer.ports.filter(\.sends))).handle
            do {
                try sequencer.connect(from: found.address)
            } catch {
                throw Absence(.passing, "cannot listen to \(found.name.cited): \(error); another program may have it")
            }
            source = found
            connectFeedback(through: sequencer)
        }
        arrivals.aim()
        (senders, listeners) = (sequencer.senders, sequencer.listeners)
        services.log(.debug, source.map { "reading \($0.name.cited) at \($0.address)" } ?? "reading its own port")
        onNews(.appeared)
    }

    /// A device has one port for both ways. A program often has two, and may make the second later.
    private func connectFeedback(through sequencer: any Sequencer) {
        guard givesFeedback, let source, let device, sequencer.listeners.isEmpty else { return }
        let others: [Candidate<SequencerPort>] = Self.candidates(
            among: sequencer.ports.filter { $0.listens && !$0.sends })
        guard let listener = source.listens ? source : try? Self.name(for: device).choose(among: others).handle else {
            return
        }
        do {
            try sequencer.connect(to: listener.address)
        } catch {
            overruns.note("cannot send to \(listener.name.cited): \(error); another program may have it")
        }
    }

    private func read() {
        do {
            guard let (messages, hasChanged) = try sequencer?.receive() else { return }
            for message in messages { onNews(.message(message)) }
            if hasChanged { lookAround() }
        } catch {
            guard !error.wouldBlock else { return }
            // A release may be among what was lost.
            overruns.note("messages were lost: \(error.code == ENOSPC ? "they came too fast" : error.description)")
            if source != nil || device == nil { onNews(.appeared) }
            lookAround()
        }
    }

    private func lookAround() {
        guard let sequencer else { return }
        connectFeedback(through: sequencer)
        let (formerSenders, formerListeners): (Set<PortAddress>, Set<PortAddress>) = (senders, listeners)
        (senders, listeners) = (sequencer.senders, sequencer.listeners)
        let isHalfConnected: Bool = hasNewListener
        hasNewListener = !listeners.isSubset(of: formerListeners)
        if let device, let address = source?.address, !senders.contains(address) {
            source = nil
            onNews(.left)
            search.lost(device)
        } else if device == nil, !formerSenders.isSubset(of: senders) {
            onNews(.appeared)
        } else if hasNewListener || isHalfConnected {
            onNews(.needsEverything)
        }
        search.lookAgain()
    }
}
