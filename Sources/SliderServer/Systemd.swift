import SliderSystem

/// What systemd tells or asks a service, as sd_listen_fds(3), sd_notify(3) and systemd.exec(5) have it.
enum Systemd {
    enum State: String {
        case ready = "READY=1"
        case reloading = "RELOADING=1"
        case stopping = "STOPPING=1"
    }

    /// The listening socket that was passed to this very process, if one was.
    static func passedSocket() throws(StartError) -> Descriptor? {
        guard Environment.process["LISTEN_PID"] == String(getpid()),
            let count = Environment.process["LISTEN_FDS"], count != "0"
        else { return nil }
        let first: Int32 = 3
        guard count == "1", option(SO_ACCEPTCONN, of: first) == 1, option(SO_DOMAIN, of: first) == AF_UNIX,
            option(SO_TYPE, of: first) == Int32(SOCK_STREAM.rawValue)
        else {
            throw StartError("systemd must pass one listening Unix socket: one ListenStream=PATH, with Accept=no")
        }
        return Descriptor(owning: first)
    }

    static func report(_ state: State) throws(SystemError) {
        guard let address = Environment.process["NOTIFY_SOCKET"] else { return }
        let path: String = address.hasPrefix("@") ? "\0" + address.dropFirst() : address
        let socket: Descriptor = try UnixSocket.connect(to: path, kind: .datagram)
        try socket.channel.write(state.rawValue)
    }

    /// Whether the journal reads `channel`, and so understands a priority at the start of each line.
    static func isJournal(_ channel: Channel) -> Bool {
        var status: stat = stat()
        return fstat(channel.raw, &status) == 0
            && Environment.process["JOURNAL_STREAM"] == "\(status.st_dev):\(status.st_ino)"
    }

    private static func option(_ name: Int32, of socket: Int32) -> Int32? {
        var value: Int32 = 0
        var length: socklen_t = socklen_t(MemoryLayout<Int32>.size)
        return getsockopt(socket, SOL_SOCKET, name, &value, &length) == 0 ? value : nil
    }
}
