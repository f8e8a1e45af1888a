import SliderCore

/// One request, with every word of it checked as far as that can be done without the sliders.
package enum Request: Hashable, Sendable {
    case define(String, [Definition.Setting])
    case remove(String)
    case get(String)
    case describe(String)
    case list([NamePattern])
    case ticks(String)
    case part(String, freesMembers: Bool = false)
    case dump
    case write(Write)
    case fadeEnd(String)
    indirect case dragBegin(String, DragOptions)
    case dragMove(String, to: Number)
    /// Also spelled `hold-end`.
    case dragEnd(String, force: Bool = false)
    case dragCancel(String, force: Bool = false)
    indirect case holdBegin(String, HoldOptions)
    case begin, discard
    case commit(CommitOptions)
    case sceneSave(String, [NamePattern])
    case scenePut(String, slider: String, Adjustment, isMuted: Bool = false, isExact: Bool = false)
    case sceneDefine(String, [SceneSettings.Setting])
    case sceneRecall(String, [NamePattern], only: Way? = nil, CommitOptions)
    case sceneShow(String)
    case sceneList
    case sceneRemove(String)
    case history([NamePattern], limit: Int = 100)
    /// `history undoable=true`
    case undoable
    case undo(String?, CommitOptions)
    case restrict([NamePattern], Access)
    case report(String, ReportStatus, text: String? = nil)
    case reports([NamePattern])
    case clients
    case subscribe([NamePattern], definitions: Bool? = nil, scenes: Bool? = nil, reports: Bool? = nil)
    case unsubscribe([NamePattern])
    /// What is nil stays as it is, and an empty `fault` withdraws the last.
    case hello(client: String?, fault: String? = nil)
    case status, sync, ping, help, quit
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
