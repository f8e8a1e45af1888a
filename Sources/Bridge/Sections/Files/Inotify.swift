import SliderSystem
import Synchronization

/// One inotify for all who watch files, since a user has only 128. Any thread may say what it wants to hear of.
final class Inotify: Sendable {
    /// A name in a watched folder. The empty one stands for what is watched itself.
    struct Subject: Hashable {
        static let anyName: String = "/"

        let watch: Int32
        var name: String = ""
    }

    private struct Table {
        var listeners: [Subject: Set<Int>] = [:]
        var subjects: [Int: Set<Subject>] = [:]
    }

    private let inotify: OwnedDescriptor
    private let table = Mutex(Table())

    init() throws(SystemError) {
        inotify = OwnedDescriptor(owning: try systemCall { inotify_init1(Int32(IN_NONBLOCK | IN_CLOEXEC)) })
    }

    var descriptor: FileDescriptor { inotify.borrowed }

    /// Nil if nothing is there. It may block.
    func watch(_ path: String, for events: Int32) -> Int32? {
        try? systemCall { inotify_add_watch(inotify.raw, path, UInt32(events | IN_MASK_ADD)) }
    }

    func admit(_ listener: Int) { table.withLock { $0.subjects[listener] = [] } }

    /// Gives a listener these subjects and no others, or with nil takes it away for good. Returns whether any is new.
    @discardableResult
    func assign(_ subjects: Set<Subject>?, to listener: Int) -> Bool {
        table.withLock { table in
            let former: Set<Subject>? = table.subjects[listener]
            let (old, new): (Set<Subject>, Set<Subject>) = former.map { ($0, subjects ?? []) } ?? (subjects ?? [], [])
            if former != nil { table.subjects[listener] = subjects }
            for subject in new.subtracting(old) { table.listeners[subject, default: []].insert(listener) }
            for subject in old.subtracting(new) {
                table.listeners[subject]?.remove(listener)
                guard table.listeners[subject]?.isEmpty != false else { continue }
                table.listeners[subject] = nil
                if subject.name.isEmpty { inotify_rm_watch(inotify.raw, subject.watch) }
            }
            return !new.isSubset(of: old)
        }
    }

    /// The events that wait, for each listener in turn.
    func take() -> [(listener: Int, mask: UInt32)] {
        var rest = ArraySlice((try? descriptor.bytes(atMost: 16 << 10)) ?? [])
        var events: [(listener: Int, mask: UInt32)] = []
        while !rest.isEmpty {
            let event: inotify_event = rest.withUnsafeBytes { $0.loadUnaligned(as: inotify_event.self) }
            rest.removeFirst(MemoryLayout<inotify_event>.size)
            let name = String(decoding: rest.prefix(Int(event.len)).prefix { $0 != 0 }, as: UTF8.self)
            rest.removeFirst(Int(event.len))
            let listeners: [Int] = table.withLock { table in
                let isOverflow: Bool = event.wd == -1
                let subjects: [Subject] = [name, Subject.anyName].map { Subject(watch: event.wd, name: $0) }
                return isOverflow ? Array(table.subjects.keys) : subjects.flatMap { table.listeners[$0] ?? [] }
            }
            events += listeners.map { ($0, event.mask) }
        }
        return events
    }
}
