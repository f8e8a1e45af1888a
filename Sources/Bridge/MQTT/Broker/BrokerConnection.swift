#if Bridge
import SliderCMosquitto
import SliderCore
import SliderRule
import SliderSections
import SliderSystem

/// One connection by libmosquitto, which is never used for a second.
///
/// `open` blocks, and so runs on a thread. That thread alone has the object until it returns, and the loop from then on.
final class BrokerConnection: @unchecked Sendable {
    enum Event {
        case accepted
        case delivery(Delivery)
        case subscriptionDenied
        /// The answer to `askForReceipt`.
        case receipt
    }

    /// A side that hears nothing for this long asks whether the other is still there.
    static let keepAlive: Int32 = 30
    private static let libraryStatus: Int32 = mosquitto_lib_init()
    /// What a `SUBACK` has in the place of a quality of service.
    private static let denied: Int32 = 0x80

    /// Why it has ended, if it has.
    private(set) var failure: String?
    private let settings: BrokerSettings
    private let handle: OpaquePointer
    private var events: [Event] = []
    private var isAccepted: Bool = false
    /// Only the library's log says what was wrong with TLS.
    private var firstLoggedError: String?

    /// The broker makes up an `identifier` if there is none.
    init(to settings: BrokerSettings, as identifier: String?) throws(Trouble) {
        // The library makes SIGPIPE ignored, which the programs that we start would inherit.
        var usual = sigaction()
        sigaction(SIGPIPE, nil, &usual)
        defer { sigaction(SIGPIPE, &usual, nil) }
        guard Self.libraryStatus == 0, let handle = mosquitto_new(identifier, true, nil) else {
            throw Trouble("libmosquitto cannot start: \(SystemError(code: errno))")
        }
        (self.settings, self.handle) = (settings, handle)
        mosquitto_user_data_set(handle, Unmanaged.passUnretained(self).toOpaque())
        mosquitto_int_option(handle, MOSQ_OPT_TCP_NODELAY, 1)
        installCallbacks()
    }

    deinit { mosquitto_destroy(handle) }

    var descriptor: FileDescriptor { FileDescriptor(mosquitto_socket(handle)) }
    /// Whether to wait for room to write. From 2.0.15 on, the library wants that all through a TLS handshake, although
    /// it is waiting for the broker. So until the broker has accepted us, only `read` writes.
    var hasUnsent: Bool { isAccepted && mosquitto_want_write(handle) }

    /// Reads the files, looks up the host and connects. `will` is retained if the connection breaks.
    func open(will: Message?) {
        do {
            let password: String? = try settings.passwordFile.map(Self.password)
            if let username = settings.username { check(mosquitto_username_pw_set(handle, username, password)) }
            if let file = settings.caFile {
                _ = try Self.contents(of: file)
                check(mosquitto_tls_set(handle, file, nil, nil, nil, nil))
            } else if settings.usesTLS {
                check(mosquitto_int_option(handle, MOSQ_OPT_TLS_USE_OS_CERTS, 1))
            }
        } catch {
            return fail(error.message)
        }
        if let will {
            check(mosquitto_will_set(handle, will.topic, Int32(will.payload.utf8.count), will.payload, 0, true))
        }
        guard failure == nil else { return }
        check(mosquitto_connect(handle, settings.host, Int32(settings.port), Self.keepAlive))
        try? descriptor.makeCloseOnExec()
    }

    /// Reads a packet, or those of a TLS record, and gives what has happened.
    func read() -> [Event] {
        check(mosquitto_loop_read(handle, 1))
        if !isAccepted, failure == nil, mosquitto_want_write(handle) { flush() }
        defer { events = [] }
        return events
    }

    func flush() { check(mosquitto_loop_write(handle, 1)) }

    /// Sends a ping if one is due, and gives up if the last was not answered.
    func checkIsAlive() {
        mosquitto_loop_misc(handle)
        if descriptor.raw < 0 { fail("it has stopped answering") }
    }

    func subscribe(to filter: String) { check(mosquitto_subscribe(handle, nil, filter, 0)) }

    /// Nothing is acknowledged or sent again: each new connection starts from how things stand.
    func publish(_ message: Message, retained: Bool) {
        let size = Int32(message.payload.utf8.count)
        check(mosquitto_publish(handle, nil, message.topic, size, message.payload, 0, retained))
    }

    /// While this is on, what is published waits in the kernel for a full segment.
    func cork(_ isOn: Bool) {
        var flag: Int32 = isOn ? 1 : 0
        setsockopt(descriptor.raw, Int32(IPPROTO_TCP), TCP_CORK, &flag, socklen_t(MemoryLayout<Int32>.size))
    }

    /// A broker works in order, so its answer to a request that does nothing shows that it has all that went before.
    func askForReceipt() { check(mosquitto_unsubscribe(handle, nil, "receipt")) }

    /// If this does not get through, the broker publishes the will.
    func sayGoodbye() { mosquitto_disconnect(handle) }

    func fail(_ cause: String) { failure = failure ?? cause }

    private func check(_ status: Int32) {
        guard status != MOSQ_ERR_SUCCESS.rawValue else { return }
        fail(BrokerFault.cause(status: status, errno: errno, logged: firstLoggedError, settings))
    }

    private func installCallbacks() {
        mosquitto_connect_callback_set(handle) { _, owner, code in
            let this: BrokerConnection = borrowed(owner)
            guard code == 0 else { return this.fail(BrokerFault.refusal(code, this.settings)) }
            this.isAccepted = true
            this.events.append(.accepted)
        }
        mosquitto_message_callback_set(handle) { _, owner, message in
            guard let message = message?.pointee else { return }
            let size: Int = min(Int(message.payloadlen), Delivery.sizeLimit)
            let payload: [UInt8] = Array(UnsafeRawBufferPointer(start: message.payload, count: size))
            let delivery = Delivery(topic: String(cString: message.topic), payload: payload, isRetained: message.retain)
            (borrowed(owner) as BrokerConnection).events.append(.delivery(delivery))
        }
        mosquitto_subscribe_callback_set(handle) { _, owner, _, count, granted in
            guard UnsafeBufferPointer(start: granted, count: Int(count)).contains(BrokerConnection.denied) else {
                return
            }
            (borrowed(owner) as BrokerConnection).events.append(.subscriptionDenied)
        }
        mosquitto_unsubscribe_callback_set(handle) { _, owner, _ in
            (borrowed(owner) as BrokerConnection).events.append(.receipt)
        }
        mosquitto_log_callback_set(handle) { _, owner, level, text in
            guard level == MOSQ_LOG_ERR, let text else { return }
            let this: BrokerConnection = borrowed(owner)
            this.firstLoggedError = this.firstLoggedError ?? String(cString: text)
        }
    }

    private static func contents(of path: String) throws(Trouble) -> [UInt8] {
        do {
            return try Files.contents(of: path)
        } catch {
            throw Trouble("cannot read \(path): \(error)")
        }
    }

    private static func password(in path: String) throws(Trouble) -> String {
        let bytes: [UInt8] = try contents(of: path)
        guard !bytes.contains(0), let text = String(validating: bytes, as: UTF8.self) else {
            throw Trouble("\(path) is not a text file; save it as UTF-8")
        }
        let line: Substring = text.trimmingPrefix("\u{FEFF}").prefix { !$0.isNewline }
        guard !line.isEmpty else { throw Trouble("\(path) has no password on its first line") }
        return String(line)
    }
}
#endif
