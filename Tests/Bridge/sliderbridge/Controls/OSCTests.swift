import SliderNetwork
import SliderSystem
import TestSupport
import Testing

#if Bridge
/// liblo's `oscsend` as a tablet's finger, and a loopback port for its screen, which liblo's `oscdump` reads out.
private final class Tablet {
    /// Where the bridge is to listen.
    let bridgePort: UInt16
    let screenPort: UInt16
    private let socket: OwnedDescriptor
    private let scratch: Scratch
    private var dump: Child?
    private let dumpSocket: String

    init() throws {
        scratch = try Scratch()
        dumpSocket = scratch["dump"]
        let probe = try Self.bound()
        bridgePort = try SocketAddress(of: probe.borrowed).port
        let socket = try Self.bound()
        screenPort = try SocketAddress(of: socket.borrowed).port
        self.socket = socket
    }

    var keys: String { "listen = 127.0.0.1:\(bridgePort)\nsend = 127.0.0.1:\(screenPort)\n" }

    private static func bound() throws -> OwnedDescriptor {
        let kind = Int32(SOCK_DGRAM.rawValue | SOCK_NONBLOCK.rawValue | SOCK_CLOEXEC.rawValue)
        let made = OwnedDescriptor(owning: try systemCall { Glibc.socket(AF_INET, kind, 0) })
        let address = try SocketAddress(resolving: ListenAddress(host: "127.0.0.1", port: 0))
        try systemCall { address.withPointer { bind(made.raw, $0, $1) } }
        return made
    }

    /// Takes an address, and perhaps types and values.
    func send(_ messages: String...) throws {
        for message in messages {
            let outcome = try Child.run(
                ["oscsend", "127.0.0.1", "\(bridgePort)"] + message.split(separator: " ").map(String.init))
            #expect(outcome == Child.Outcome())
        }
    }

    func send(bytes: [UInt8]) throws {
        let address = try SocketAddress(resolving: ListenAddress(host: "127.0.0.1", port: bridgePort))
        try systemCall { address.withPointer { Int32(sendto(socket.raw, bytes, bytes.count, 0, $0, $1)) } }
    }

    /// All the feedback so far, as `/address f 0.500000`. `oscdump` would listen on every address of this machine, so
    /// it gets each packet through a private socket.
    func shown() throws -> [String] {
        if dump == nil {
            dump = try Child(["oscdump", "-L", "osc.unix://localhost\(dumpSocket)"])
            try eventually("oscdump listens: \(dump?.errors ?? "")") { scratch.exists("dump") }
        }
        let relay = OwnedDescriptor(
            owning: Glibc.socket(AF_UNIX, Int32(SOCK_DGRAM.rawValue | SOCK_CLOEXEC.rawValue), 0))
        let address = withUnsafeBytes(of: sa_family_t(AF_UNIX), Array.init) + dumpSocket.utf8 + [0]
        var packet = [UInt8](repeating: 0, count: 1024)
        while let count = try? socket.borrowed.read(into: &packet) {
            _ = address.withUnsafeBytes {
                sendto(
                    relay.raw, packet, count, 0, $0.assumingMemoryBound(to: sockaddr.self).baseAddress,
                    socklen_t($0.count))
            }
        }
        return (dump?.output ?? "").split(separator: "\n").map { String($0.drop { $0 != "/" }) }
    }

    func awaitShown(_ address: String, _ value: String) throws {
        try eventually("\(address) shows \(value): \((try? shown()) ?? [])") {
            try shown().last { $0.hasPrefix(address + " ") }.flatMap { Double($0.split(separator: " ")[2]) }
                == Double(value)
        }
    }
}

@Suite struct OSCTests {
    private let bridge: TestBridge
    private let tablet: Tablet

    init() throws {
        (bridge, tablet) = try (TestBridge(), Tablet())
        try bridge.define("volume", "ch/1", "ch/2")
    }

    private func start(_ configuration: String) throws {
        try bridge.start(configuration)
        try bridge.awaitSliders()
        try bridge.awaitLog("reading ")
    }

    @Test func theReadyFileForTouchOSCWorksBothWays() throws {
        try start(
            TestBridge.readyFile("touchosc").replacing("0.0.0.0:8000", with: "127.0.0.1:\(tablet.bridgePort)")
                .replacing("192.168.1.20:9000", with: "127.0.0.1:\(tablet.screenPort)")
                .replacing("192.168.1.20", with: "127.0.0.1"))
        try tablet.awaitShown("/1/fader1", "0.5")
        try tablet.send("/1/fader1/z f 1", "/1/fader1 f 0.6", "/1/fader1 f 0.804")
        try bridge.awaitLevel(of: "volume", "80")
        #expect(try bridge.daemon.connect().ask("set volume 1").contains("bridge/osc/tablet"))
        try tablet.send("/1/fader1/z f 0")
        try tablet.awaitShown("/1/fader1", "0.8")
        #expect(try tablet.shown().count { $0.hasPrefix("/1/fader1 ") } == 2)
        #expect(try bridge.moves(of: "volume") == ["50>80"])
        try tablet.send("/1/push1 f 1", "/1/push1 f 0")
        try tablet.awaitShown("/1/push1", "1")
        #expect(try bridge.level(of: "volume") == "80m")
    }

    @Test func patternsGiveEachSliderItsAddressesAndKeepOthersOut() throws {
        try bridge.daemon.run("scene-put low ch/2 10", "scene-put low volume 10")
        try start("[osc desk]\n\(tablet.keys)sliders = ch/*")
        try tablet.send("/value/volume i 0", "/position/ch/1 d 0.25")
        try tablet.awaitShown("/value/ch/1", "25")
        try tablet.send("/mute/ch/1 T", "/mute/ch/1 i 1", "/scene/low", "/touch/ch/1 i 1")
        try tablet.awaitShown("/touch/ch/1", "1")
        try tablet.awaitShown("/position/ch/2", "0.1")
        #expect(try ["volume", "ch/1"].map(bridge.level) == ["50", "25m"])

        try bridge.define("ch/3")
        try tablet.awaitShown("/value/ch/3", "50")
        try tablet.send("/refresh")
        try bridge.awaitEqual(2) { try tablet.shown().count { $0.hasPrefix("/value/ch/3 ") } }
        try tablet.send("/value/ch/3 h 70")
        try bridge.awaitRest(of: "ch/3", at: "70")
        #expect(try !tablet.shown().contains { $0.contains("volume") })
    }

    @Test func theManualsExample() throws {
        let page = try ManualPage("controls")
        try bridge.define("light/desk")
        try start(page.block(under: "OSC").replacing("send = 127.0.0.1:9001\n", with: tablet.keys))
        try Child.run(["sh", "-c", page.block(1, under: "OSC").replacing("9000", with: "\(tablet.bridgePort)")])
        try bridge.awaitRest(of: "volume", at: "25")
        try bridge.awaitRest(of: "light/desk", at: "80")
    }

    @Test func anAddressKeepsItsLetterCaseAndUnderscores() throws {
        try start("[osc t]\n\(tablet.keys)/Main_Out = fader volume\n/main-out = fader ch/1")
        try tablet.send("/Main_Out f 1")
        try bridge.awaitLevel(of: "volume", "100")
        #expect(try bridge.level(of: "ch/1") == "50")
    }

    @Test func aSenderOutsideAllowMovesNothing() throws {
        try start("[osc t]\n\(tablet.keys)sliders = *\nallow = 127.0.0.2, 127.1.0.0/16")
        try tablet.send("/position/volume f 1")
        try bridge.awaitLog("from 127.0.0.1, which is not in allow")
        #expect(try bridge.level(of: "volume") == "50")
    }

    @Test func badPacketsMoveNothingAndAreLoggedAtABoundedRate() throws {
        try start("[osc t]\n\(tablet.keys)sliders = *")
        func bundle(_ parts: [UInt8]...) -> [UInt8] {
            "#bundle\0".utf8 + [0, 0, 0, 0, 0, 0, 0, 1]
                + parts.flatMap { withUnsafeBytes(of: UInt32($0.count).bigEndian, Array.init) + $0 }
        }
        let good = Array("/value/volume\0\0\0,i\0\0\0\0\0\u{7}".utf8)
        let deep = (1...2000).reduce(good) { inner, _ in bundle(inner) }
        try tablet.send("/position/volume f nan", "/position/volume f 64", "/value/volume f inf", "/value/volume s 7")
        try tablet.send("/position/volume", "/value/* i 7", "/mute/volume")
        try tablet.send(bytes: deep)
        for length in 0..<good.count { try tablet.send(bytes: Array(good[..<length])) }
        for _ in 1...2000 { try tablet.send(bytes: bundle(good, [1, 2, 3])) }
        try eventually("a good bundle is heard") {
            try tablet.send(bytes: bundle(bundle(Array("/value/ch/1\0,i\0\0\0\0\0\u{7}".utf8))))
            return try bridge.level(of: "ch/1") == "7"
        }
        #expect(try bridge.moves(of: "volume").isEmpty)
        #expect(bridge.log.contains("over 8 deep") && bridge.log.contains("which takes 0 to 1"))
        #expect(bridge.warnings(about: "[osc t]").count < 60)
    }

    @Test func aPortThatIsTakenIsTriedAgain() throws {
        let other = try TestBridge()
        try other.start("[osc first]\nlisten = 127.0.0.1:\(tablet.bridgePort)")
        try other.awaitLog("reading ")
        try bridge.start("[osc t]\n\(tablet.keys)sliders = volume")
        try bridge.awaitLog("Address already in use")
        try bridge.awaitDoctor("PROBLEM fault [osc t]: cannot listen on ", "change listen")
        try other.stop()
        try tablet.awaitShown("/value/volume", "50")
        try bridge.awaitContentDoctor()
    }

    @Test func learningPrintsEachAddressWithWhatFitsIt() throws {
        let address = "127.0.0.1:\(tablet.bridgePort)"
        let lesson = try bridge.learn(address)
        try tablet.send("/go", "/1/Fader/z i 1", "/1/Fader f 0.25", "/push f 1", "/push f 0")
        try bridge.finish(
            lesson,
            with: [
                "[osc tablet]", "listen = \(address)", "/go = mute SLIDER", "/1/Fader = fader SLIDER",
                "/push = mute SLIDER",
            ])
    }
}
#endif
