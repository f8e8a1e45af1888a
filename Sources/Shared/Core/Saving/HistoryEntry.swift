/// Who is behind a change. It is a class so that a write hands on one reference.
package final class Author: Hashable, Sendable {
    /// The daemon itself.
    package static let nobody = Author()

    /// The name from `hello`.
    package let name: String?
    /// The user at the other end of the socket.
    package let user: UInt32
    /// The program there, if the system says.
    package let program: String?

    package init(name: String? = nil, user: UInt32 = 0, program: String? = nil) {
        (self.name, self.user, self.program) = (name, user, program)
    }

    package static func == (left: Author, right: Author) -> Bool {
        (left.name, left.user, left.program) == (right.name, right.user, right.program)
    }

    package func hash(into hasher: inout Hasher) { hasher.combine(name) }
}

/// One change of a slider's level or muting.
package struct HistoryEntry: Hashable, Sendable {
    /// Its place among all entries, from 1. One that is extended gets a new number.
    package var number: Int
    /// The slider's.
    package let name: String
    package let from: KeptLevel
    package var to: KeptLevel
    /// As the protocol spells it.
    package let cause: String
    /// Milliseconds since 1970 began in UTC.
    package var time: Int64
    package let author: Author
    /// Shared by the entries of one commit, recall or undo.
    package let group: Int?
    /// Not told by the cause, since an undo that fades has a fade's.
    package let isUndo: Bool
    package var isUndone: Bool
    /// Whether the history has let go of a part of its group, which then cannot be undone as one.
    package var isGroupCut: Bool

    package init(
        number: Int, name: String, from: KeptLevel, to: KeptLevel, cause: String, time: Int64, author: Author,
        group: Int? = nil, isUndo: Bool = false, isUndone: Bool = false, isGroupCut: Bool = false
    ) {
        (self.number, self.name, self.from, self.to, self.cause) = (number, name, from, to, cause)
        (self.time, self.author, self.group, self.isUndo, self.isUndone) = (time, author, group, isUndo, isUndone)
        self.isGroupCut = isGroupCut
    }
}
