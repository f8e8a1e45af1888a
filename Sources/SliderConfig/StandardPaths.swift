import SliderSystem

/// Where the configuration, the database and the socket are. The daemon and its clients share these rules.
package struct StandardPaths: Sendable {
    /// Where the system service listens.
    package static let systemSocket: String = "/run/sliderd.sock"

    private let environment: Environment

    package init(environment: Environment = .process) { self.environment = environment }

    package func database(flag: String?, configuration: Configuration) -> String {
        flag.map(expanded) ?? configuration.database ?? stateFolder.appending(path: "sliders.db")
    }

    /// Where the daemon listens, unless systemd passes it a socket.
    package func socket(flag: String?, configuration: Configuration) -> String {
        socket(flag: flag, configured: configuration.socket)
    }

    /// Where a daemon that was started without flags listens. Only the file's `socket` need be free of faults.
    package func clientSocket() -> String { socket(flag: nil, configured: configuredSocket) }

    var configuration: String {
        (folder("XDG_CONFIG_HOME") ?? home.appending(path: ".config")).appending(path: "sliderd/sliderd.conf")
    }

    /// System services have no `HOME`. The last resort is that of `login`.
    var home: String { environment["HOME"] ?? Self.homeInPasswordFile ?? "/" }

    /// Shells leave the tilde of `--socket=~/s` alone, and so do unit files.
    func expanded(_ path: String) -> String { path.pathInHome.map(home.appending(path:)) ?? path }

    private func socket(flag: String?, configured: @autoclosure () -> String?) -> String {
        (flag ?? environment["SLIDERD_SOCKET"]).map(expanded) ?? configured()
            ?? (runtimeFolder ?? stateFolder).appending(path: "sliderd.sock")
    }

    private var configuredSocket: String? {
        guard let bytes = try? Files.contents(of: configuration), Self.mayNameSocket(bytes) else { return nil }
        var ignored: Faults = Faults()
        let entry: Section.Entry? = Section.all(in: bytes, faults: &ignored)
            .filter { $0.heading?.kind == "daemon" }
            .flatMap(\.entries)
            .first { $0.key == DaemonKey.socket.rawValue }
        guard let word = entry?.value, !word.isEmpty else { return nil }
        return try? PathResolver(file: configuration, home: home).file(word)
    }

    /// Whether the letters before some line's `=` spell `socket`. In most files none do, and reading one properly
    /// would add a third to the work of a key press.
    private static func mayNameSocket(_ bytes: [UInt8]) -> Bool {
        let key: [UInt8] = Array(DaemonKey.socket.rawValue.utf8)
        var letters: [UInt8] = []
        var isInKey: Bool = true
        for byte in bytes {
            switch Unicode.Scalar(byte) {
            case "\n", "\r":
                letters.removeAll(keepingCapacity: true)
                isInKey = true
            case "=" where isInKey && letters == key: return true
            case "=", "#", ";": isInKey = false
            case "a"..."z", "A"..."Z": if isInKey { letters.append(byte | 0x20) }
            default: continue
            }
        }
        return false
    }

    private var stateFolder: String {
        (folder("XDG_STATE_HOME") ?? home.appending(path: ".local/state")).appending(path: "sliderd")
    }

    /// Cron jobs have no `XDG_RUNTIME_DIR`, but must find the daemon of their user's session.
    private var runtimeFolder: String? {
        if let named = folder("XDG_RUNTIME_DIR") { return named }
        let usual: String = "/run/user/\(getuid())"
        return (try? Files.status(of: usual))?.isFolder == true ? usual : nil
    }

    /// The XDG specification has relative paths ignored.
    private func folder(_ variable: String) -> String? {
        environment[variable].flatMap { $0.isAbsolutePath ? $0 : nil }
    }

    /// Read by hand, since `getpwuid` loads shared libraries, which a static program cannot.
    private static var homeInPasswordFile: String? {
        let accounts: [UInt8] = (try? Files.contents(of: "/etc/passwd")) ?? []
        for account in String(decoding: accounts, as: UTF8.self).split(separator: "\n") {
            let fields: [Substring] = account.split(separator: ":", omittingEmptySubsequences: false)
            if fields.count == 7, uid_t(fields[2]) == getuid() { return String(fields[5]) }
        }
        return nil
    }
}
