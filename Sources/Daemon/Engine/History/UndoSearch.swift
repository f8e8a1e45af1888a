import SliderCore
import SliderProtocol

/// Looks back for what an undo with no name takes back: the newest entry that a client sees, and the rest of its group.
///
/// With many patterns that takes many turns, and the history may change between them.
struct UndoSearch {
    private let history: History
    private let permissions: Permissions
    private var cursor: Int = .max
    private var found: [History.Record] = []

    init(in history: History, for client: Client) { (self.history, permissions) = (history, client.permissions) }

    /// Nil until it has ended. It finds nothing rather than a part of a group.
    mutating func proceed(in turn: inout Turn) -> [History.Record]? {
        let isResumed: Bool = cursor != .max
        for record in history.records(backFrom: cursor) {
            // A group's entries have numbers from the group's own on, and are never extended.
            let group: Int? = found.first?.entry.group
            if let group, record.entry.number < group { break }
            cursor = record.entry.number
            turn.spend(.matches(permissions.scope?.cost ?? 1))
            if record.isOpen, found.isEmpty || record.entry.group == group, permissions.sees(record.entry.name) {
                found.append(record)
                if record.entry.group == nil { break }
            }
            guard turn.hasTime else { return nil }
        }
        if isResumed, !found.allSatisfy({ $0.isOpen && $0.slider.newestOpenRecord === $0 }) {
            (cursor, found) = (.max, [])
            return nil
        }
        return found.contains(where: \.entry.isGroupCut) ? [] : found
    }
}

extension Slider {
    /// What an undo with its name takes back.
    var newestOpenRecord: History.Record? { records.last(where: \.isOpen) }
}
