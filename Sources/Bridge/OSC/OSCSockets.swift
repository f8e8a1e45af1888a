import SliderControls
import SliderCore
import SliderLink
import SliderNetwork
import SliderSections
import SliderSystem

/// A UDP port that hands on the messages of those whom it allows.
final class OSCListener {
    /// So that a flood leaves the loop to other sections.
    private static let mostInTurn: Int = 64

    var onOpen: () -> Void = {}
    var onMessage: (OSCMessage, _ sender: SocketAddress) -> Void = { _, _ in }

    private let address: ListenAddress
    /// Nil allows all who can reach the port.
    private let allowed: [Subnet]?
    private let log: SectionLog
    private let search: Search
    private let watch: Watch
    private let faults: Outage
    private var socket: DatagramSocket?
    private var buffer = [UInt8](repeating: 0, count: 1 << 16)

    /// The address's host must be in numbers.
    init(at address: ListenAddress, allowing allowed: [Subnet]?, services: Services, outage: Outage) {
        (self.address, self.allowed, log, faults) = (address, allowed, services.log, Outage(log: services.log))
        (search, watch) = (Search(on: services.agenda, outage: outage), Watch(on: services.loop))
        search.attempt = { [unowned self] () throws(Absence) in try open() }
        watch.onReady = { [unowned self] _ in read() }
    }

    deinit { watch.stop() }

    private func open() throws(Absence) {
        do {
            let resolved = try SocketAddress(resolving: address)
            let made = try DatagramSocket(for: resolved)
            if resolved.isIPv6 {
                try systemCall { setsockopt(made.descriptor.raw, Int32(IPPROTO_IPV6), IPV6_V6ONLY, [Int32(0)], 4) }
            }
            try systemCall { resolved.withPointer { bind(made.descriptor.raw, $0, $1) } }
            socket = made
            watch.aim(at: made.descriptor)
        } catch {
            throw Absence(.passing, "cannot listen on \(address): \(error); change listen")
        }
        log(.debug, "reading \(address)")
        onOpen()
    }

    private func read() {
        for _ in 1...Self.mostInTurn {
            guard let socket, let (count, sender) = try? SocketAddress.receive(on: socket.descriptor, into: &buffer)
            else { return }
            guard allowed?.contains(where: { $0.contains(Subnet(bytes: sender.hostBytes)) }) != false else {
                faults.note("passed over a packet from \(sender.host), which is not in allow")
                continue
            }
            do {
                for message in try OSCMessage.all(in: buffer[..<count]) { onMessage(message, sender) }
            } catch {
                faults.note("passed over a packet from \(sender.host): \(error)")
            }
        }
    }
}

/// A host that gets feedback. Its name is looked up on another thread, until it is found.
final class OSCReceiver {
    /// Called when it may have missed something.
    var onGap: () -> Void = {}

    private let address: ListenAddress
    private let loop: EventLoop
    private let outage: Outage
    private let timer: Timer
    private var pauses: BackOff = .retrying
    private var route: (socket: DatagramSocket, to: SocketAddress)?

    init(at address: ListenAddress, on loop: EventLoop, outage: Outage) {
        (self.address, self.loop, self.outage, timer) = (address, loop, outage, Timer(on: loop.agenda))
        timer.onFire = { [unowned self] in if route == nil { lookUp() } else { onGap() } }
        if (try? Subnet(parsing: address.host)) == nil { lookUp() } else { take(Self.resolve(address)) }
    }

    func send(_ packet: [UInt8]) {
        guard let (socket, destination) = route else { return }
        do {
            try systemCall {
                destination.withPointer { Int32(sendto(socket.descriptor.raw, packet, packet.count, 0, $0, $1)) }
            }
            if outage.message != nil { pauses = .retrying }
            outage.end()
        } catch {
            if !error.wouldBlock { outage.begin("cannot send to \(address): \(error); check send", isFault: false) }
            if timer.deadline == nil { timer.deadline = loop.agenda.now + pauses.next() }
        }
    }

    private static func resolve(_ address: ListenAddress) -> Result<SocketAddress, Refusal> {
        Result { () throws(Refusal) in try SocketAddress(resolving: address) }
    }

    private func lookUp() {
        loop.offload { [address] in
            Self.resolve(address)
        } then: { [weak self] in
            self?.take($0)
        }
    }

    private func take(_ found: Result<SocketAddress, Refusal>) {
        do {
            route = try (DatagramSocket(for: found.get()), found.get())
            outage.end()
            onGap()
        } catch {
            outage.begin("cannot send to \(address): \(error); check send", isFault: false)
            timer.deadline = loop.agenda.now + pauses.next()
        }
    }
}

private final class DatagramSocket {
    private let owned: OwnedDescriptor

    init(for address: SocketAddress) throws(SystemError) {
        let kind = Int32(SOCK_DGRAM.rawValue | SOCK_NONBLOCK.rawValue | SOCK_CLOEXEC.rawValue)
        owned = OwnedDescriptor(owning: try systemCall { socket(address.family, kind, 0) })
    }

    var descriptor: FileDescriptor { owned.borrowed }
}
