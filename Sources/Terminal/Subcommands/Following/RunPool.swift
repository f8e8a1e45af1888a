import SliderCore
import SliderLink

/// Decides whose command runs next. Each slider has a `RunQueue` of its own, and they take turns at a few places.
struct RunPool<Value> {
    private let places: Int
    /// Only for sliders with something to run, so memory follows the work and not the number of sliders.
    private var queues: [String: RunQueue<Value>] = [:]
    /// Those that may have a run due, in the order that they came to. A busy slider thus keeps no other waiting.
    private var line: ArraySlice<String> = []
    private var isInLine: Set<String> = []
    private var running: Set<String> = []
    private var pauses: [String: Instant] = [:]
    private var retired: Set<String> = []

    init(places: Int) { self.places = places }

    /// When to call `start(at:)`, since a pause after a failure may have ended.
    private(set) var deadline: Instant?

    mutating func offer(_ value: Value, for name: String) {
        queues[name, default: RunQueue()].offer(value)
        retired.remove(name)
        queueUp(name)
    }

    /// Forgets whatever has not run yet.
    mutating func withdraw(_ name: String) {
        guard queues[name]?.withdraw() != nil else { return }
        queueUp(name)
    }

    /// The slider is gone. Its last value still has its run, but no second try.
    mutating func retire(_ name: String) {
        guard queues[name] != nil else { return }
        retired.insert(name)
        queueUp(name)
    }

    /// A run to start now, if there is one and room for it. It must be followed by `succeed` or `fail`.
    mutating func start(at now: Instant) -> (name: String, value: Value)? {
        if let deadline, deadline <= now { endPauses(at: now) }
        while running.count < places, let name = line.popFirst() {
            isInLine.remove(name)
            if let value = queues[name]?.start(at: now) {
                running.insert(name)
                return (name, value)
            }
            if let end = queues[name]?.deadline, !retired.contains(name) {
                pauses[name] = end
                deadline = earlier(deadline, end)
            } else {
                queues[name] = nil
                retired.remove(name)
            }
        }
        return nil
    }

    mutating func succeed(_ name: String) {
        queues[name]?.succeed()
        end(name)
    }

    /// Returns the pause before the same value is tried again, or nil if it will not be.
    mutating func fail(_ name: String, at now: Instant) -> Duration? {
        let pause: Duration? = queues[name]?.fail(at: now)
        end(name)
        return retired.contains(name) ? nil : pause
    }

    private mutating func endPauses(at now: Instant) {
        for (name, _) in pauses.filter({ $0.value <= now }).sorted(by: { $0.value < $1.value }) { queueUp(name) }
        deadline = pauses.values.min()
    }

    private mutating func end(_ name: String) {
        running.remove(name)
        queueUp(name)
    }

    private mutating func queueUp(_ name: String) {
        pauses[name] = nil
        if !running.contains(name), isInLine.insert(name).inserted { line.append(name) }
    }
}
