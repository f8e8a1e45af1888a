import SliderCore

/// One request, with every word of it checked as far as that can be done without the sliders.
package enum Request: Hashable, Sendable {
    case define(String, [Definition.Setting])
    case remove(String)
    case get(String)
    case describe(String)
    case list([NamePattern])
    case ticks(String)
    case set(String, Adjustment, over: Duration? = nil, expecting: Number? = nil, force: Bool = false)
    case step(String, count: Int, force: Bool = false)
    case mute(String, Muting, force: Bool = false)
    indirect case dragBegin(String, DragOptions)
    case dragMove(String, to: Number)
    /// Also spelled `hold-end`.
    case dragEnd(String, force: Bool = false)
    case dragCancel(String, force: Bool = false)
    indirect case holdBegin(String, HoldOptions)
    case subscribe([NamePattern], definitions: Bool? = nil)
    case unsubscribe([NamePattern])
    case hello(client: String?)
    case status, sync, ping, help, quit
}

package enum Muting: String, CaseIterable, Sendable {
    case on, off, toggle
}

package struct DragOptions: Hashable, Sendable {
    package var geometry: DragGeometry?
    package var detach: Bool
    package var timeout: Duration?
    package var force: Bool

    package init(geometry: DragGeometry? = nil, detach: Bool = false, timeout: Duration? = nil, force: Bool = false) {
        self.geometry = geometry
        self.detach = detach
        self.timeout = timeout
        self.force = force
    }
}

package struct HoldOptions: Hashable, Sendable {
    package var isUp: Bool
    package var delay: Duration
    package var every: Duration
    package var timeout: Duration?
    package var force: Bool

    package init(
        isUp: Bool, delay: Duration? = nil, every: Duration? = nil, timeout: Duration? = nil, force: Bool = false
    ) {
        self.isUp = isUp
        self.delay = delay ?? .milliseconds(400)
        self.every = every ?? .milliseconds(80)
        self.timeout = timeout
        self.force = force
    }
}
