import SliderCore
import SliderDevices
import SliderSections
import SliderSystem

/// The bridge at work, from its first configuration to its last writes.
final class BridgeService {
    private let path: String?
    private let services: Services
    private let log: Log
    private let bridge: Bridge
    /// Only while there is neither a file nor a screen.
    private var screenSearch: ScreenSearch?

    init(configuredAt path: String?, _ services: Services, log: Log) {
        (self.path, self.services, self.log, bridge) = (path, services, log, Bridge(with: services))
    }

    func run() throws {
        // Each section takes a handful, and the soft limit is usually 1,024.
        try? OwnedDescriptor.raiseLimit()
        // Catching SIGPIPE, unlike ignoring it, is not passed on to the programs that we run. Ignoring SIGCHLD, as
        // whatever started us may have, would lose their statuses.
        let signals = try Signals(catching: [SIGHUP, SIGINT, SIGTERM, SIGPIPE], on: services.loop)
        defer { extendLifetime(signals) }
        signal(SIGCHLD, SIG_DFL)

        try configure(saying: "running")
        log.mayWait = false
        Systemd.report(.ready, log: log)
        while case let caught = signals.wait(), caught.isDisjoint(with: [SIGINT, SIGTERM]) {
            if caught.contains(SIGHUP) { reload() }
        }
        Systemd.report(.stopping, log: log)
        screenSearch = nil
        bridge.run([])
        while !bridge.isSettled { services.loop.turn() }
        services.loop.run(for: .seconds(2)) { services.record.isAtRest }
        log(.info, "stopped")
    }

    private func configure(saying lead: String) throws(ConfigurationError) {
        let file: BridgeConfiguration? = try .file(at: path, environment: .process)
        screenSearch = file == nil ? searchForScreen() : nil
        let configuration: BridgeConfiguration = if let file { file } else { try .standard() }
        bridge.run(configuration.sections)
        log(.info, "\(lead) \(configuration.summary)")
    }

    private func reload() {
        Systemd.report(.reloading, log: log)
        defer { Systemd.report(.ready, log: log) }
        do {
            try configure(saying: "read the configuration again, and running")
        } catch {
            log.report(error)
            log(.warning, "keeping the old configuration")
        }
    }

    private func searchForScreen() -> ScreenSearch? {
        ScreenSearch(for: Backlight(device: nil), on: services.agenda) { [unowned self] in
            try? configure(saying: "found a screen, and running")
        }
    }
}
