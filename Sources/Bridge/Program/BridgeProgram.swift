import SliderCore
import SliderSections
import SliderSystem

/// What the bridge does with its options.
package struct BridgeProgram: Service {
    package static let ignoredSignals: [Int32] = []

    private let options: BridgeOptions
    private let log: Log

    package init(options: BridgeOptions, log: Log) {
        self.options = options
        self.log = log
    }

    package func run() throws {
        log.level = options.logLevel
        let services: Services = try services()
        switch options.action {
        case .run: try BridgeService(configuredAt: options.configuration, services, log: log).run()
        case .checkConfiguration: try check(services)
        case .list: try print(Suggestion.text(of: Kind.all.map { ($0, $0.list(services)) }))
        case .try(let name): try probe(name, services)
        case .learn(let device): try learn(device, services)
        }
    }

    private func print(_ text: String) throws(SystemError) { try FileDescriptor.standardOutput.write(text) }

    private func configuration() throws(ConfigurationError) -> BridgeConfiguration {
        guard let file = try BridgeConfiguration.file(at: options.configuration, environment: .process) else {
            return try .standard()
        }
        return file
    }

    private func services() throws -> Services {
        let paths = StandardPaths()
        let socket: String = paths.clientSocket(flag: options.socket)
        if case .run = options.action, socket.utf8.count > UnixSocket.longestPath {
            throw Refusal(
                .invalid, "\(socket) is too long; a socket's path has at most \(UnixSocket.longestPath) bytes")
        }
        let loop = try EventLoop()
        let record = Record(path: paths.stateFolder.appending(path: "bridges.record"), on: loop, log: SectionLog(log))
        return Services(loop: loop, socket: socket, record: record, log: SectionLog(log))
    }

    private func check(_ services: Services) throws {
        let configuration: BridgeConfiguration = try configuration()
        try print(configuration.text)
        if configuration.sections.isEmpty {
            log(.warning, "the file has no section, so nothing runs; sliderbridge --list prints some to paste")
        }
        for section in configuration.sections {
            for warning in section.plan.warnings(services) { log(.warning, "\(section.heading) \(warning)") }
        }
    }

    /// A name that several kinds of section have is given with its kind.
    private func probe(_ name: String, _ services: Services) throws {
        let configuration: BridgeConfiguration = try configuration()
        let sections: [Section] = configuration.sections
        let found: [Section] = sections.filter { [$0.name, $0.heading, "\($0.kind) \($0.name ?? "")"].contains(name) }
        guard let section = found.first else {
            let hint: String = NearMiss.hint(for: name, among: sections.compactMap(\.name))
            let others: String = "; the configuration has \(configuration.summary)"
            throw Refusal(.invalid, "there is no section \(name.cited)\(hint.isEmpty ? others : hint)")
        }
        guard found.count == 1 else {
            throw Refusal(.invalid, "several sections are called \(name.cited); give one, as in '\(section.heading)'")
        }
        let probe: TrialReading = try section.plan.probe(services.given(to: section))
        try print(([section.heading] + probe.lines).map { $0 + "\n" }.joined())
        guard probe.hasValue else { throw Refusal(.invalid, "\(section.heading) gave no number") }
    }

    /// Runs until it is interrupted.
    private func learn(_ device: String, _ services: Services) throws {
        let signals = try Signals(catching: [SIGINT, SIGTERM], on: services.loop)
        for kind in Kind.all {
            guard let learner = try kind.learn(device, services, { line in try? print(line + "\n") }) else { continue }
            return withExtendedLifetime(learner) { _ = signals.wait() }
        }
        throw Refusal(.invalid, "there is no control \(device.cited); sliderbridge --list prints those that there are")
    }
}
