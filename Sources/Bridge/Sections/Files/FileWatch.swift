import SliderSystem

/// Hears when some files are written, replaced, made or removed, or their folders are.
package final class FileWatch {
    /// What an event says of a file.
    package enum Change {
        /// Its writer may have more to write.
        case begun
        case complete
    }

    /// Says which files. Its calls may block, so they may be made on another thread, and come before a read.
    package struct Aim: Sendable {
        private static let ofFile: Int32 = IN_MODIFY | IN_CLOSE_WRITE | IN_ATTRIB | IN_DELETE_SELF | IN_MOVE_SELF
        private static let ofFolder: Int32 =
            IN_CREATE | IN_CLOSE_WRITE | IN_MOVED_TO | IN_MOVED_FROM | IN_DELETE | IN_DELETE_SELF | IN_MOVE_SELF
        /// Closing a device counts as the end of a write, so one that tries devices in a folder would wake itself.
        private static let ofEntries: Int32 = ofFolder & ~IN_CLOSE_WRITE | IN_ATTRIB

        fileprivate let inotify: Inotify
        fileprivate let listener: Int

        /// Watches whatever is at these paths now, all that comes, goes or changes its rights in these folders, and
        /// nothing else. Any of them may be missing. Call it again after each change.
        package func callAsFunction(at paths: [String] = [], in folders: [String] = []) {
            // Another listener may have ended a watch that we share, just before we were known to need it.
            for _ in 1...2 {
                var found: Set<Inotify.Subject> = []
                for path in paths.flatMap(Files.chain) { watch(path, for: Self.ofFile, noting: &found) }
                for folder in folders {
                    guard let watch = watch(folder, for: Self.ofEntries, noting: &found) else { continue }
                    found.insert(Inotify.Subject(watch: watch, name: Inotify.Subject.anyName))
                }
                guard inotify.assign(found, to: listener) else { return }
            }
        }

        /// The folder goes first, so that nothing can appear in it unseen. A missing one is awaited from above.
        @discardableResult
        private func watch(_ path: String, for events: Int32, noting found: inout Set<Inotify.Subject>) -> Int32? {
            let present: Int32? = events == Self.ofFile ? nil : inotify.watch(path, for: events)
            if present == nil, case let folder = Files.folder(of: path), folder != path,
                let above = watch(folder, for: Self.ofFolder, noting: &found)
            {
                found.insert(Inotify.Subject(watch: above, name: Files.name(of: path)))
            }
            guard let watch = present ?? inotify.watch(path, for: events) else { return nil }
            found.insert(Inotify.Subject(watch: watch))
            return watch
        }
    }

    /// Hands the events of the one inotify to their watches.
    private final class Dispatcher {
        let inotify: Inotify
        var listeners: [Int: (Change) -> Void] = [:]
        var nextListener: Int = 0
        private let watch: Watch

        init(on loop: EventLoop) throws(SystemError) {
            (inotify, watch) = (try Inotify(), Watch(on: loop))
            watch.onReady = { [weak self] _ in self?.dispatch() }
            watch.aim(at: inotify.descriptor)
        }

        func dispatch() {
            for (listener, mask) in inotify.take() {
                listeners[listener]?(mask & UInt32(IN_MODIFY | IN_CREATE) == 0 ? .complete : .begun)
            }
        }
    }

    package var onChange: (Change) -> Void = { _ in }
    package let aim: Aim

    private let dispatcher: Dispatcher

    package init(_ services: Services) throws(SystemError) {
        dispatcher = try services.shared { () throws(SystemError) in try Dispatcher(on: services.loop) }
        aim = Aim(inotify: dispatcher.inotify, listener: dispatcher.nextListener)
        dispatcher.nextListener += 1
        dispatcher.inotify.admit(aim.listener)
        dispatcher.listeners[aim.listener] = { [weak self] in self?.onChange($0) }
    }

    deinit {
        dispatcher.listeners[aim.listener] = nil
        dispatcher.inotify.assign(nil, to: aim.listener)
    }

    /// Tells now of what the loop has yet to come to.
    package func catchUp() { dispatcher.dispatch() }
}
