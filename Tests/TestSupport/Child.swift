import Foundation
import SliderSystem

/// A running program, killed when the test lets go of it.
///
/// Its streams are files unless the test passes its own, so it never waits for the test to read.
package final class Child {
    /// How a program ended. A signal shows as 128 plus its number.
    package struct Outcome: Equatable, Sendable {
        package var status: Int32
        package var output: String
        package var errors: String

        package init(status: Int32 = 0, output: String = "", errors: String = "") {
            self.status = status
            self.output = output
            self.errors = errors
        }
    }

    // These variables put another build under test, as `make test-shipped` does with the static one.
    package static let sliderd: String = Environment.process["SLIDERD_TEST_SLIDERD"] ?? product("sliderd")
    package static let sliderctl: String = Environment.process["SLIDERD_TEST_SLIDERCTL"] ?? product("sliderctl")

    /// The path of a program that was built beside the tests.
    package static func product(_ name: String) -> String {
        URL(filePath: "/proc/self/exe").resolvingSymlinksInPath().deletingLastPathComponent().path + "/" + name
    }

    package let pid: pid_t
    private let scratch: Scratch
    private var status: Int32?

    /// Starts a program with an empty home and runtime folder, so that no default path leads to a real daemon.
    ///
    /// `streams` maps the program's descriptors to the test's own.
    package init(
        _ arguments: [String], environment: [String: String] = [:], input: String = "", streams: [Int32: Int32] = [:]
    ) throws {
        scratch = try Scratch()
        var actions: posix_spawn_file_actions_t = posix_spawn_file_actions_t()
        posix_spawn_file_actions_init(&actions)
        defer { posix_spawn_file_actions_destroy(&actions) }
        posix_spawn_file_actions_addopen(&actions, 0, try scratch.write("input", input), O_RDONLY, 0)
        posix_spawn_file_actions_addopen(&actions, 1, scratch["output"], O_WRONLY | O_CREAT, 0o600)
        posix_spawn_file_actions_addopen(&actions, 2, scratch["errors"], O_WRONLY | O_CREAT, 0o600)
        for (theirs, ours) in streams { posix_spawn_file_actions_adddup2(&actions, ours, theirs) }

        // The test runner's threads block signals, and a child would inherit that.
        var attributes: posix_spawnattr_t = posix_spawnattr_t()
        posix_spawnattr_init(&attributes)
        defer { posix_spawnattr_destroy(&attributes) }
        var signals: sigset_t = sigset_t()
        posix_spawnattr_setsigmask(&attributes, &signals)
        sigfillset(&signals)
        posix_spawnattr_setsigdefault(&attributes, &signals)
        posix_spawnattr_setflags(&attributes, Int16(POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF))

        let inherited: [String: String] = ProcessInfo.processInfo.environment.filter {
            ["PATH", "LD_LIBRARY_PATH", "TSAN_OPTIONS"].contains($0.key)
        }
        let variables: [String: String] =
            inherited
            .merging(["HOME": scratch.path, "XDG_RUNTIME_DIR": scratch.path, "LANG": "C.UTF-8"]) { $1 }
            .merging(environment) { $1 }
        let argv: [UnsafeMutablePointer<CChar>?] = arguments.map { strdup($0) }
        let envp: [UnsafeMutablePointer<CChar>?] = variables.map { strdup("\($0)=\($1)") }
        defer { for string in argv + envp { free(string) } }
        var started: pid_t = 0
        let code: Int32 = posix_spawnp(&started, arguments[0], &actions, &attributes, argv + [nil], envp + [nil])
        guard code == 0 else { throw TestFailure("cannot start \(arguments[0]): \(SystemError(code: code))") }
        pid = started
    }

    deinit {
        guard status == nil else { return }
        kill(pid, SIGKILL)
        waitpid(pid, nil, 0)
    }

    /// Runs a program to its end.
    @discardableResult
    package static func run(
        _ arguments: [String], environment: [String: String] = [:], input: String = ""
    ) throws -> Outcome {
        try Child(arguments, environment: environment, input: input).wait()
    }

    /// Standard output so far.
    package var output: String { scratch.read("output") }
    /// Standard error so far.
    package var errors: String { scratch.read("errors") }

    package var isRunning: Bool {
        var raw: Int32 = 0
        if status == nil, waitpid(pid, &raw, WNOHANG) == pid {
            status = raw & 0x7F == 0 ? raw >> 8 : 128 + raw & 0x7F
        }
        return status == nil
    }

    package func signal(_ number: Int32) {
        if isRunning { kill(pid, number) }
    }

    @discardableResult
    package func wait() throws -> Outcome {
        try eventually("process \(pid) exits; it has said: \(errors)") { !isRunning }
        return Outcome(status: status ?? -1, output: output, errors: errors)
    }
}
