import SliderSystem

/// The loop of the benchmark's own servers: a listening socket and its clients.
struct ServedSockets: ~Copyable {
    private let listener: OwnedDescriptor
    private var sockets: Readiness
    private var chunk: [UInt8]

    init(at path: String) throws {
        let listener: OwnedDescriptor = try UnixSocket.bind(to: path)
        try systemCall { listen(listener.raw, SOMAXCONN) }
        let sockets = try Readiness()
        try sockets.watch(listener.raw, as: Int(listener.raw))
        self.listener = listener
        self.sockets = sockets
        chunk = Array(repeating: 0, count: 64 << 10)
    }

    /// Waits for input, and hands over what each source has.
    mutating func serveOnce(_ take: (_ source: Int32, UnsafeRawBufferPointer) -> Void) throws {
        for index in 0..<(try sockets.wait(milliseconds: -1)) {
            let source = Int32(sockets[ready: index])
            if source == listener.raw {
                // Left blocking, so that a send takes all that it is given.
                let client: Int32 = try systemCall { accept(source, nil, nil) }
                try sockets.watch(client, as: Int(client))
            } else if let count = try? FileDescriptor(source).read(into: &chunk), count > 0 {
                chunk[..<count].withUnsafeBytes { take(source, $0) }
            } else {
                close(source)
            }
        }
    }
}
