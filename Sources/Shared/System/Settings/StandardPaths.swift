/// Where the configuration, the database and the socket are. The daemon and its clients share these rules.
package struct StandardPaths: Sendable {
    /// Where the system service listens.
    package static let systemSocket: String = "/run/sliderd.sock"

    package static let daemonFileName: String = "sliderd.conf"

    private let environment: Environment

    package init(environment: Environment = .process) { self.environment = environment }

    /// Where a client finds the daemon. Only the configuration's `socket` need be free of faults.
    package func clientSocket(flag: String? = nil) -> String { socket(flag: flag, configured: configuredSocket) }

    /// Whether `systemctl --user enable` has made the service start at login.
    package func hasEnabled(_ service: String) -> Bool {
        (try? Files.status(of: configurationHome.appending(path: "systemd/user/default.target.wants/\(service)")))
            != nil
    }

    private var configurationHome: String { folder("XDG_CONFIG_HOME") ?? home.appending(path: ".config") }
    private var configurationFolder: String { configurationHome.appending(path: "sliderd") }

    /// System services have no `HOME`. The last resort is that of `login`.
    package var home: String { environment["HOME"] ?? Self.homeInPasswordFile ?? "/" }

    /// Shells leave the tilde of `--socket=~/s` alone, and so do unit files.
    package func expanded(_ path: String) -> String { path.pathInHome.map(home.appending(path:)) ?? path }

    /// The file at `path`; with nil, the one with this name in the usual folder, which is nil if it is missing.
    package func configurationFile(
        at path: String?, orNamed name: String
    ) throws(ConfigurationError) -> (path: String, bytes: [UInt8])? {
        let file: String = path.map(expanded) ?? configurationFolder.appending(path: name)
        do {
            return (file, try Files.contents(of: file))
        } catch {
            if path == nil, error.code == ENOENT || error.code == ENOTDIR { return nil }
            throw ConfigurationError(faults: ["\(file): cannot read the configuration: \(error)"])
        }
    }

    package func socket(flag: String?, configured: @autoclosure () -> String?) -> String {
        (flag ?? environment["SLIDERD_SOCKET"]).map(expanded) ?? configured()
            ?? (runtimeFolder ?? stateFolder).appending(path: "sliderd.sock")
    }

    private var configuredSocket: String? {
        guard let (path, bytes) = try? configurationFile(at: nil, orNamed: Self.daemonFileName),
            Self.mayNameSocket(bytes)
        else { return nil }
        var ignored = Faults()
        let entry: INISection.Entry? = INISection.all(in: bytes, layout: [], faults: &ignored)
            .filter { $0.heading?.kind == "daemon" }
            .flatMap(\.entries)
            .first { $0.key == "socket" }
        guard let word = entry?.value, !word.isEmpty else { return nil }
        return try? PathResolver(file: path, home: home).file(word)
    }

    /// Whether the letters before some line's `=` spell `socket`. In most files none do, and reading one properly
    /// would add a third to the work of a key press.
    private static func mayNameSocket(_ bytes: [UInt8]) -> Bool {
        let key: [UInt8] = Array("socket".utf8)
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

    package var stateFolder: String {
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
