import SliderCore
import SliderSections
import SliderSystem

/// A file in `/dev` that is kept open whenever it is there, however often it is unplugged.
package final class DeviceFile {
    /// Devices of one sort, such as serial ports.
    package struct Family: Sendable {
        /// The group that may usually read them.
        let group: String
        /// Where they appear.
        let folders: [String]
        /// Those that are there now, by path.
        package let members: @Sendable () -> [Candidate<String>]

        package init(group: String, folders: [String], members: @escaping @Sendable () -> [Candidate<String>]) {
            (self.group, self.folders, self.members) = (group, folders, members)
        }

        /// For `--check-config`. It opens nothing, since that would reset an Arduino.
        package func warnings(about name: DeviceName) -> [String] {
            Absence.warnings { () throws(Absence) in
                let path: String = try path(of: name)
                if access(path, R_OK) != 0 {
                    throw Absence(opening: path, error: SystemError(code: errno), group: group)
                }
            }
        }

        fileprivate func path(of name: DeviceName) throws(Absence) -> String {
            if let path = name.path { path } else { try name.choose(among: members()).handle }
        }
    }

    /// Reads some of what waits, and returns whether more does that the descriptor will not tell of.
    package typealias Reader = () throws(SystemError) -> Bool

    package var onOpen: (FileDescriptor, _ path: String) throws(Absence) -> Reader = { _, _ in { false } }
    package var onClose: () -> Void = {}

    private let name: DeviceName
    private let family: Family
    private let log: SectionLog
    private let search: Search
    private let arrivals: FileWatch
    private let watch: Watch
    private let timer: Timer
    private var reader: Reader?
    private var file: OwnedDescriptor?

    package init(_ name: DeviceName, of family: Family, services: Services, outage: Outage) throws(SystemError) {
        (self.name, self.family, log) = (name, family, services.log)
        (search, arrivals) = (Search(on: services.agenda, outage: outage), try FileWatch(services))
        (watch, timer) = (Watch(on: services.loop), Timer(on: services.agenda))
        search.attempt = { [unowned self] () throws(Absence) in try open() }
        arrivals.onChange = { [unowned self] _ in search.lookAgain() }
        watch.onReady = { [unowned self] _ in read() }
        timer.onFire = { [unowned self] in read() }
    }

    deinit { watch.stop() }

    private func open() throws(Absence) {
        arrivals.aim(at: name.path.map { [$0] } ?? [], in: name.path == nil ? family.folders : [])
        let path: String = try family.path(of: name)
        let opened: OwnedDescriptor
        do {
            opened = try OwnedDescriptor(opening: path, flags: O_RDONLY | O_NONBLOCK | O_NOCTTY)
        } catch {
            throw Absence(opening: path, error: error, group: family.group)
        }
        reader = try onOpen(opened.borrowed, path)
        watch.aim(at: opened.borrowed)
        file = consume opened
        // Much happens in /dev that need not wake us now.
        arrivals.aim()
        log(.debug, "reading \(path)")
    }

    private func read() {
        do {
            if try reader?() == true { timer.fireSoon() }
        } catch {
            guard !error.wouldBlock else { return }
            watch.stop()
            reader = nil
            file = nil
            onClose()
            search.lost(name)
        }
    }
}
