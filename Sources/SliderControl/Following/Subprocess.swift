import SliderSystem

/// A program that `bind` has started.
struct Subprocess {
    enum Ending {
        case exited(Int32)
        case killed(signal: Int32)
    }

    private let pid: pid_t

    /// Finds the program along `PATH`. It shares our output, and gets no input, which may be meant for someone else.
    init(_ words: [String]) throws(SystemError) {
        var actions: posix_spawn_file_actions_t = posix_spawn_file_actions_t()
        posix_spawn_file_actions_init(&actions)
        defer { posix_spawn_file_actions_destroy(&actions) }
        posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0)
        let arguments: [UnsafeMutablePointer<CChar>?] = words.map { strdup($0) }
        defer { for argument in arguments { free(argument) } }
        var started: pid_t = 0
        let code: Int32 = posix_spawnp(&started, words[0], &actions, nil, arguments + [nil], environ)
        guard code == 0 else { throw SystemError(code: code) }
        pid = started
    }

    /// How it ended, or nil if it still runs and we are not to wait. It gives an ending only once.
    func reap(waiting: Bool) -> Ending? {
        var status: Int32 = 0
        guard (try? systemCall { waitpid(pid, &status, waiting ? 0 : WNOHANG) }) == pid else { return nil }
        return status & 0x7F == 0 ? .exited(status >> 8 & 0xFF) : .killed(signal: status & 0x7F)
    }
}
