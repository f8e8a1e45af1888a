import SliderCore
import SliderEngine
import SliderStore
import SliderSystem

/// The loop that carries bytes, time and commits between the system and the engine.
struct Server: ~Copyable {
    /// What a signal asks of whoever runs the loop.
    enum Order { case reload, stop }

    /// How many changes may gather in a turn before subscribers are sent them, so that a fast one never falls behind.
    private static let changesBetweenSends: Int = 512
    /// One failure may be that of a commit under way, and one may only find that the database must be made again.
    private static let commitTriesAtShutdown: Int = 3
    private static let timeToSendAtShutdown: Duration = .seconds(1)

    var engine: Engine
    let log: Log
    var poller: Poller
    var now: Instant = .now

    let listener: Listener
    var admission: Admission = .open
    var lastRefusalLogged: Instant?
    /// By descriptor.
    var connections: [Connection?] = []
    /// The connections that get a turn next.
    var scheduled: [Connection] = []
    /// Kept only for their memory.
    var inTurn: [Connection] = []
    var readyClients: [Client] = []
    var chunk: [UInt8] = [UInt8](repeating: 0, count: 16 << 10)

    private let signals: Signals
    private var alarm: Alarm
    private let doorbell: Doorbell
    private let writer: Writer
    private var failedCommits: Int = 0
    private var order: Order?
    /// Set once the last commit has been tried, and only output is left.
    private var exitDeadline: Instant?

    init(engine: consuming Engine, store: Store, listener: Listener, signals: consuming Signals, log: Log) throws {
        let doorbell: Doorbell = try Doorbell()
        let alarm: Alarm = try Alarm()
        let poller: Poller = try Poller()
        for channel in [
            listener.socket.channel, signals.descriptor.channel, alarm.descriptor.channel, doorbell.descriptor.channel,
        ] {
            try poller.add(channel, for: .readable)
        }
        let writer: Writer = try Writer(store: store) { doorbell.ring() }
        self.engine = engine
        self.log = log
        self.poller = poller
        self.listener = listener
        self.signals = signals
        self.alarm = alarm
        self.doorbell = doorbell
        self.writer = writer
    }

    /// Serves until a signal comes.
    mutating func run() -> Order {
        while true {
            if let order = order.take() { return order }
            turn()
        }
    }

    /// Ends edits, saves and sends what is owed. Returns whether everything is on disk.
    mutating func shutDown() -> Bool {
        setAdmission(.closed)
        listener.withdraw()
        engine.shutDown()
        failedCommits = 0
        while !engine.isSaved, failedCommits < Self.commitTriesAtShutdown {
            turn()
            if engine.isStorageFailing { engine.hurryCommit() }
        }
        let isSaved: Bool = engine.isSaved
        let deadline: Instant = .now + Self.timeToSendAtShutdown
        exitDeadline = deadline
        sendOutput()
        while now < deadline, !scheduled.isEmpty || connections.contains(where: { $0?.isBlocked == true }) {
            turn()
        }
        for connection in connections { connection?.socket.channel.discardInput() }
        writer.stop()
        return isSaved
    }

    private mutating func turn() {
        sendOutput()
        startCommit()
        alarm.set(to: exitDeadline ?? earlier(engine.deadline, admission.deadline), now: now)

        let count: Int = poller.wait(blocking: scheduled.isEmpty)
        now = .now
        engine.advance(to: now)
        var isSomeoneWaiting: Bool = false
        for index in 0..<count {
            let (descriptor, events): (Int32, Poller.Events) = poller[index]
            if let connection = connection(Int(descriptor)) {
                handle(events, on: connection)
            } else if descriptor == doorbell.descriptor.raw {
                doorbell.silence()
            } else if descriptor == signals.descriptor.raw {
                readSignals()
            } else if descriptor == listener.socket.raw {
                isSomeoneWaiting = true
            }
        }
        if finishCommit() { sendOutput() }
        serveScheduled()
        // Last, so that a connection that comes with the order to stop stays queued for the next daemon.
        if order != .stop { admit(isSomeoneWaiting: isSomeoneWaiting) }
    }

    private mutating func serveScheduled() {
        swap(&scheduled, &inTurn)
        var lastSent: Int = engine.sequence
        for connection in inTurn {
            connection.isScheduled = false
            guard self.connection(connection.client.token) === connection else { continue }
            engine.serve(connection.client)
            // Neither the writer nor those who waited for it should wait for the end of a long turn as well.
            if finishCommit() || engine.sequence - lastSent >= Self.changesBetweenSends {
                sendOutput()
                lastSent = engine.sequence
            }
        }
        inTurn.removeAll(keepingCapacity: true)
    }

    private mutating func readSignals() {
        while let number = signals.next() {
            order = number == SIGHUP && order != .stop ? .reload : .stop
        }
    }

    private mutating func startCommit() {
        if exitDeadline == nil, let changes = engine.startCommit() { writer.submit(changes) }
    }

    /// Returns whether a commit has just ended. The next starts at once.
    private mutating func finishCommit() -> Bool {
        guard let outcome = writer.takeOutcome() else { return false }
        let wasFailing: Bool = engine.isStorageFailing
        engine.finishCommit(outcome)
        startCommit()
        switch outcome {
        case .saved:
            if wasFailing { log(.info, "saving works again") }
        case .failed(let reason), .lost(let reason):
            failedCommits += 1
            log(wasFailing ? .debug : .error, "cannot save, and will keep trying: \(reason)")
        }
        return true
    }
}
