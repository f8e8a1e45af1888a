/// The connections that wait for a turn. Those that have just sent something go before those with much left to do.
struct Scheduler {
    private var woken: [Connection] = []
    private var wokenServed: Int = 0
    private var busy: [Connection] = []
    /// Those whose output there was no time to send.
    private var unsent: [Connection] = []

    var isEmpty: Bool { woken.isEmpty && busy.isEmpty && unsent.isEmpty }
    var hasWoken: Bool { !woken.isEmpty }
    var hasBusy: Bool { !busy.isEmpty }

    mutating func add(_ connection: Connection, isBusy: Bool) {
        guard !connection.isScheduled else { return }
        connection.isScheduled = true
        if isBusy { busy.append(connection) } else { woken.append(connection) }
    }

    /// The next of those that have woken together, and how many they are.
    mutating func takeNextWoken() -> (connection: Connection, among: Int)? {
        guard hasWoken else { return nil }
        let next: (Connection, Int) = (woken[wokenServed], woken.count)
        wokenServed += 1
        if wokenServed == woken.count {
            woken.removeAll(keepingCapacity: true)
            wokenServed = 0
        }
        return next
    }

    mutating func takeNextBusy() -> Connection? { busy.isEmpty ? nil : busy.removeFirst() }

    mutating func postponeSending(to connection: Connection) {
        guard !connection.isUnsent else { return }
        connection.isUnsent = true
        unsent.append(connection)
    }

    mutating func takeNextUnsent() -> Connection? {
        unsent.first?.isUnsent = false
        return unsent.isEmpty ? nil : unsent.removeFirst()
    }
}
