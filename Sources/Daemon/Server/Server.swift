import SliderCore
import SliderEngine
import SliderStore
import SliderSystem

/// The loop that carries bytes, time and commits between the system and the engine.
struct Server: ~Copyable {
    /// How long clients with much to do are served before the loop looks for others again.
    private static let timeForBusy: Duration = .milliseconds(2)
    /// How many changes may gather before subscribers are sent them, so that a fast one never falls behind.
    /// It is also about as much work as a quick commit.
    static let manyChanges: Int = 256
    /// One failure may be a passing one, and one may only find that the database must be made again.
    private static let commitTriesAtShutdown: Int = 3
    private static let timeToSendAtShutdown: Duration = .seconds(1)
    /// How long a timeout waits for input to run dry, on a daemon that is never idle.
    private static let timeoutPatience: Duration = .milliseconds(100)

    let engine: Engine
    let log: Log
    var epoll: Epoll
    var now: Instant = .now

    let listeners: [Listener]
    var admission: Admission = .open
    var lastRefusalLogged: Instant?
    /// By descriptor.
    var connections: [Connection?] = []
    var scheduler = Scheduler()
    /// Kept only for its memory.
    var readyClients: [Client] = []
    var chunk = [UInt8](repeating: 0, count: 16 << 10)

    private let signals: Signals
    private var alarm: Alarm
    private let doorbell: Doorbell
    let store: Store
    let understudy: Understudy
    /// Whether the last commit outlasted the loop's patience, as the next then probably will.
    var isDiskSlow: Bool = false
    var sequenceAtCommit: Int = 0
    var failedCommits: Int = 0
    private let reloader: Reloader
    private var trimmer = MemoryTrimmer()
    /// Until when clients with much to do are served.
    private var busyUntil = Instant(nanoseconds: 0)
    private var isToStop: Bool = false
    private var editsOverdueSince: Instant?
    /// Set once the last commit has been tried, and only output is left.
    private var exitDeadline: Instant?

    init(engine: Engine, store: Store, listeners: [Listener], reloader: Reloader, signals: consuming Signals, log: Log)
        throws
    {
        let doorbell = try Doorbell()
        let alarm = try Alarm()
        let epoll = try Epoll()
        for descriptor in listeners.map({ $0.socket.borrowed }) + [signals.descriptor.borrowed, alarm.descriptor] {
            try epoll.add(descriptor, for: .readable)
        }
        try epoll.add(doorbell.descriptor.borrowed, for: [.readable, .edges])
        let understudy = try Understudy(doorbell: doorbell)
        self.init(engine, store, log, epoll, listeners, reloader, signals, alarm, doorbell, understudy)
    }

    /// Apart from all that can fail, since Swift 6.2 miscompiles a throw between a noncopyable value's fields.
    private init(
        _ engine: Engine, _ store: Store, _ log: Log, _ epoll: consuming Epoll, _ listeners: [Listener],
        _ reloader: Reloader, _ signals: consuming Signals, _ alarm: consuming Alarm, _ doorbell: Doorbell,
        _ understudy: Understudy
    ) {
        self.engine = engine
        self.store = store
        self.log = log
        self.epoll = epoll
        self.listeners = listeners
        self.reloader = reloader
        self.signals = signals
        self.alarm = alarm
        self.doorbell = doorbell
        self.understudy = understudy
    }

    /// Serves until a signal says to stop, and then saves and sends what is owed. Returns whether everything is on disk.
    mutating func run() -> Bool {
        while !isToStop { commitOrStep() }
        failedCommits = 0
        while !engine.isSaved, failedCommits < Self.commitTriesAtShutdown {
            if engine.isStorageFailing { engine.hurryCommit() }
            commitOrStep()
        }
        let isSaved: Bool = engine.isSaved
        let deadline: Instant = .now + Self.timeToSendAtShutdown
        exitDeadline = deadline
        while now < deadline, !scheduler.isEmpty || connections.contains(where: { $0?.isBlocked == true }) { step() }
        for connection in connections { connection?.socket.borrowed.discardInput() }
        store.close()
        return isSaved
    }

    /// Does one bounded piece of work, waiting for some if there is none, and sends what comes of it.
    mutating func step() {
        if scheduler.hasWoken {
            serveWoken()
        } else if scheduler.hasBusy, .now < busyUntil, let connection = scheduler.takeNextBusy() {
            serve(connection, sharedBy: 1)
        } else {
            turn(mayWait: scheduler.isEmpty)
        }
        sendOutput()
    }

    /// Takes in what has arrived, and returns whether a connection was among it.
    @discardableResult
    mutating func turn(mayWait: Bool) -> Bool {
        trimmer.note(clientMemory: engine.clientMemory, at: now)
        if mayWait { alarm.set(to: deadline, now: now, isIdle: engine.isSaved) }
        let count: Int = epoll.wait(blocking: mayWait)
        now = .now
        engine.advance(to: now, calendarTime: Self.calendarTime)
        var knocked: [Listener] = []
        var hasInput: Bool = false
        for index in 0..<count {
            let (descriptor, events): (Int32, Epoll.Events) = epoll[index]
            if let connection = connection(Int(descriptor)) {
                handle(events, on: connection)
                hasInput = true
            } else if descriptor == signals.descriptor.raw {
                readSignals()
            } else {
                knocked += listeners.filter { $0.socket.raw == descriptor }
            }
        }
        endOverdueEdits(isQuiet: !hasInput && knocked.isEmpty && scheduler.isEmpty)
        serveWoken()
        // Before any are admitted, so that a connection that comes with the order to stop is left for the next daemon.
        if isToStop { stopServing() } else { reloader.advance(engine, doorbell: doorbell, now: now) }
        if let deadline = admission.deadline, deadline <= now { setAdmission(.open) }
        for listener in knocked { admit(at: listener) }
        return hasInput
    }

    private var deadline: Instant? {
        exitDeadline ?? earlier(engine.deadline, earlier(admission.deadline, trimmer.deadline))
    }

    /// Takes no more connections or requests, and ends every edit.
    private mutating func stopServing() {
        guard admission != .closed else { return }
        Systemd.report(.stopping, log: log)
        setAdmission(.closed)
        for listener in listeners { listener.withdraw() }
        engine.shutDown()
    }

    /// Milliseconds since 1970.
    static var calendarTime: Int64 {
        var time = timespec()
        clock_gettime(CLOCK_REALTIME, &time)
        return Int64(time.tv_sec) * 1000 + Int64(time.tv_nsec) / 1_000_000
    }

    /// Input that has arrived counts before a timeout does, even on a connection that has yet to be accepted.
    private mutating func endOverdueEdits(isQuiet: Bool) {
        guard engine.hasOverdueEdits else { return }
        let since: Instant = editsOverdueSince ?? now
        editsOverdueSince = since
        guard isQuiet || now - since >= Self.timeoutPatience else { return }
        editsOverdueSince = nil
        engine.endOverdueEdits()
    }

    private mutating func serveWoken() {
        let first: Int = engine.sequence
        while engine.sequence - first < Self.manyChanges || isToStop, let next = scheduler.takeNextWoken() {
            serve(next.connection, sharedBy: next.among)
        }
        if scheduler.hasBusy { busyUntil = .now + Self.timeForBusy }
    }

    private func serve(_ connection: Connection, sharedBy count: Int) {
        connection.isScheduled = false
        if isOpen(connection) { engine.serve(connection.client, sharedBy: count) }
    }

    private mutating func readSignals() {
        while let number = signals.next() {
            if number == SIGHUP { reloader.request() } else { isToStop = true }
        }
    }
}
