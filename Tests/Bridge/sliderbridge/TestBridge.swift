import SliderSystem
import TestSupport

/// The real bridge and a real daemon, in a folder of their own. `DIR` in a configuration stands for that folder.
final class TestBridge {
    static let program = Child.product("sliderbridge")

    let daemon: TestDaemon
    /// That of a user whose home is the folder, with stand-ins in its `bin` and our programs on the path. There is no bus
    /// and no sound server, unless a test brings its own.
    var environment: [String: String]
    private var running: Child?

    var scratch: Scratch { daemon.scratch }
    var log: String { running?.errors ?? "" }

    var process: Child {
        get throws {
            guard let running else { throw TestFailure("the bridge was never started") }
            return running
        }
    }

    init() throws {
        daemon = try TestDaemon()
        let path = [daemon.scratch["bin"], Child.product(""), Environment.process["PATH"] ?? ""]
        environment = [
            "PATH": path.joined(separator: ":"), "HOME": daemon.scratch.path, "SLIDERD_SOCKET": daemon.socket,
            "XDG_STATE_HOME": daemon.scratch["state"], "XDG_CONFIG_HOME": daemon.scratch["config"],
            "PULSE_SERVER": "unix:\(daemon.scratch["none"])",
            "DBUS_SYSTEM_BUS_ADDRESS": "unix:path=\(daemon.scratch["none"])",
        ]
    }

    /// A clean stop ends the commands that the bridge has started.
    deinit { _ = try? stop() }

    func configure(_ text: String) throws {
        try scratch.write("config/sliderd/bridges.conf", text.replacing("DIR", with: scratch.path))
    }

    func start(_ configuration: String? = nil, under wrapper: [String] = []) throws {
        try configuration.map(configure)
        running = try Child(
            wrapper + [Self.program, "--socket", daemon.socket, "--log-level", "debug"], environment: environment)
        try awaitLog("running ")
    }

    @discardableResult
    func stop() throws -> Child.Outcome {
        try process.signal(SIGTERM)
        return try process.wait()
    }

    /// A slider's level, with an `m` after it if it is muted; nil if there is no such slider.
    func level(of name: String) throws -> String? {
        let reply = try daemon.connect().ask("get \(name)")
        guard reply.hasPrefix("OK") else { return nil }
        return reply.firstMatch(of: /restore=(\S+)/).map { $0.1 + "m" } ?? String(reply.split(separator: " ")[2])
    }

    func awaitLevel(of name: String, _ wanted: String?) throws {
        try awaitEqual(wanted) { try level(of: name) }
    }

    /// Waits until the slider's fault has this part in it, or with nil until it is reported to be working.
    func awaitFault(of name: String, _ part: String?) throws {
        var reports = ""
        try eventually("\(reports) has \(part ?? "no fault"): \(log.suffix(1500))") {
            reports = try daemon.sliderctl("reports", name, "--json").output
            return part.map(reports.contains) ?? (!reports.isEmpty && !reports.contains("fault"))
        }
    }

    /// Runs the bridge for an errand such as `--try`.
    func run(_ arguments: String...) throws -> Child.Outcome {
        try Child.run([Self.program] + arguments, environment: environment)
    }

    func awaitFile(_ name: String, _ wanted: String) throws { try awaitEqual(wanted) { scratch.read(name) } }

    func awaitLog(_ part: String, count: Int = 1) throws {
        try eventually("the log has \(part): \(log)") { log.ranges(of: part).count >= count }
    }

    /// Waits until a section has first settled who is right, which may leave no other trace.
    func awaitStep(of heading: String, count: Int = 1) throws { try awaitLog("\(heading) is in step", count: count) }

    func awaitEqual<Value: Equatable>(_ wanted: Value, _ actual: () throws -> Value) throws {
        var latest = try actual()
        try eventually("\(latest) is \(wanted); the bridge says:\n\(log.suffix(1500))") {
            latest = try actual()
            return latest == wanted
        }
    }

    /// What the log says at the usual level.
    func warnings(about part: String) -> [Substring] {
        log.split(separator: "\n").filter { $0.contains(part) && !$0.contains("debug: ") }
    }

    /// What a section has written so far.
    func writes(of heading: String) -> [String] {
        log.split(separator: "\n").compactMap {
            $0.firstRange(of: "debug: \(heading) writing ").map { [line = $0] in String(line[$0.upperBound...]) }
        }
    }
}
