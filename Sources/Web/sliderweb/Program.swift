#if Web
import SliderCore
import SliderNetwork
import SliderSystem
import SliderWebCore

/// What sliderweb does with its options.
struct Program: Service {
    static let ignoredSignals: [Int32] = [SIGPIPE]

    let options: WebOptions
    let log: Log
    private let paths = StandardPaths()

    func run() throws {
        guard options.onlyPrintsAddresses else { return try serve() }
        try printAddresses(at: options.address, with: tokens(for: options.address))
        guard options.wantsNewTokens else { return }
        let advice: String = "restart it, as with: systemctl --user try-restart sliderweb"
        log(.warning, "a sliderweb that is running still takes the old addresses, and not these; \(advice)")
    }

    private func serve() throws {
        try? OwnedDescriptor.raiseLimit()
        // These two come first, so that a start which fails leaves the tokens as they were.
        let listener = try WebListener(at: options.address)
        let loop = try WebsocketsLoop(certificate: options.certificate, key: options.key)
        let tokens: Tokens = try tokens(for: listener.address)
        let socket: String = paths.clientSocket(flag: options.socket)
        let gate = Gate(tokens: tokens, access: options.access, patterns: options.patterns, socket: socket, log: log)
        let site = Site(origins: options.origins, log: log)
        let server = try Server(loop: loop, listener: listener, site: site, gate: gate)

        if !listener.address.isLoopback, options.certificate == nil {
            log(.warning, "without --tls-cert, the token and the values travel in the clear")
        }
        if Systemd.isJournal(.standardOutput) || Environment.process["NOTIFY_SOCKET"] != nil {
            log(.info, "listening on \(listener.address); the same flags with --print-addresses print the addresses")
        } else {
            try printAddresses(at: listener.address, with: tokens)
        }
        log.mayWait = false
        Systemd.report(.ready, log: log)
        server.run()
        Systemd.report(.stopping, log: log)
    }

    private func tokens(for address: ListenAddress) throws(WebError) -> Tokens {
        let path: String = options.tokenFile.map(paths.expanded) ?? "\(paths.stateFolder)/web-tokens-\(address.port)"
        return try Tokens(keptIn: path, replacing: options.wantsNewTokens, log: log)
    }

    private func printAddresses(at address: ListenAddress, with tokens: Tokens) throws {
        let scheme: String = options.certificate == nil ? "http" : "https"
        let places: [ListenAddress] = try address.reachable()
        let mayControl: Bool = options.access != .read
        let paragraphs: [String] = places.map { place in
            let start: String = "\(scheme)://\(place)/#token="
            let (control, watch): (String, String) = (start + tokens.control, start + tokens.watch)
            guard FileDescriptor.standardOutput.isTerminal else { return "\(control)\n\(watch)\n" }
            // No phone can reach loopback, so its code would only push the useful ones off the screen.
            let code: String = place.isLoopback && place != places.first ? "" : QRCode(control)?.drawing ?? ""
            return "\(code)\(mayControl ? "Control:" : "Watch:  ") \(control)\nWatch:   \(watch)\n\n"
        }
        try FileDescriptor.standardOutput.write(paragraphs.joined())
        // Scripts read the bare addresses, so there the words go beside them.
        let roles: String = "the first address of a pair controls the sliders, and the second only watches"
        if !FileDescriptor.standardOutput.isTerminal { log(.info, mayControl ? roles : "both addresses only watch") }
    }
}
#endif
