#if Bridge
import SliderSystem
import TestSupport
import Testing

/// What `[mqtt]` publishes, through every kind of restart.
struct NodeTests {
    private let bridge: TestBridge
    private let broker: TestBroker

    init() throws {
        (bridge, broker) = try (TestBridge(), TestBroker())
        try bridge.daemon.run("define volume max=100 step=1 default=40")
    }

    private func start(_ more: String = "") throws {
        try bridge.start(broker.section(more))
        try broker.awaitRetained("sliderd/desk/status", "online")
    }

    @Test func startsBeforeTheBrokerAndTheDaemon() throws {
        try broker.stop()
        try bridge.daemon.stop()
        try bridge.start(broker.section())
        try bridge.awaitLog("Connection refused", count: 3)
        #expect(bridge.warnings(about: "cannot connect to the broker at 127.0.0.1:").count == 1)
        try broker.start()
        try broker.awaitRetained("sliderd/desk/status", "offline")
        try broker.publish("sliderd/desk/set/volume", "90")
        try bridge.awaitLog("the daemon is away")

        try bridge.daemon.start()
        try broker.awaitRetained("sliderd/desk/status", "online")
        let retained = try broker.retained("sliderd/#")
        #expect(retained["sliderd/desk/value/volume"] == "40")
        #expect(
            try retained["sliderd/desk/state/volume"].map { $0 + "\n" }
                == bridge.daemon.sliderctl("describe", "volume", "--json").output)
    }

    @Test(arguments: [SIGTERM, SIGKILL])
    func convergesAfterEachOfTheThreeRestarts(signal: Int32) throws {
        try bridge.daemon.run("define spare", "define other", "scene-save night volume")
        try start()

        try broker.stop(signal)
        try bridge.daemon.run("set volume 41")
        try broker.start()
        try broker.awaitRetained("sliderd/desk/status", "online")
        #expect(try broker.retained().count == 14)
        try broker.awaitRetained("sliderd/desk/value/volume", "41")

        try bridge.daemon.stop(signal)
        try broker.awaitRetained("sliderd/desk/status", "offline")
        #expect(try broker.retained().count == 14)
        try SQLiteShell.run(bridge.daemon.database, "DELETE FROM sliders WHERE name = 'other'")
        try bridge.daemon.start()
        try broker.awaitRetained("sliderd/desk/status", "online")
        #expect(try broker.retained().count == 10)

        try bridge.process.signal(signal)
        try bridge.process.wait()
        try broker.awaitRetained("sliderd/desk/status", "offline")
        try bridge.daemon.run("set volume 42", "remove spare", "scene-remove night")
        try broker.publish("sliderd/desk/value/foreign", "1", retained: true)
        try start()
        #expect(
            try broker.retained().keys.sorted() == [
                "homeassistant/number/desk/volume/config", "homeassistant/switch/desk/volume/config",
                "sliderd/desk/state/volume", "sliderd/desk/status", "sliderd/desk/value/foreign",
                "sliderd/desk/value/volume",
            ])
        try broker.publish("sliderd/desk/set/volume", "1+")
        try broker.awaitRetained("sliderd/desk/value/volume", "43")
        try eventually("the record forgets") { !bridge.scratch.read("state/sliderd/bridges.record").contains("spare") }
    }

    @Test func theManualsSectionGivesAWorkingSlider() throws {
        let section = try ManualPage("mqtt").block(1, under: "Home Assistant")
        let commands = try ManualPage("mqtt").block(0, under: "Home Assistant")
        let host = "host = 127.0.0.1\nport = \(broker.port.number)\nnode = desk"
        try #require(section.contains("host = homeassistant.local"))
        try Child.run(
            ["sh", "-ec", commands], environment: ["HOME": bridge.scratch.path],
            input: "secret\n")
        try bridge.start(section.replacing("host = homeassistant.local", with: host))
        try broker.awaitRetained("sliderd/desk/status", "online")
        let entity = try #require(try broker.retained()["homeassistant/number/desk/volume/config"])
        try broker.publish(String(try #require(entity.firstMatch(of: /"command_topic":"(.*?)"/)).1), "55")
        try bridge.awaitLevel(of: "volume", "55")
    }

    @Test func clearsNothingWhileTheDaemonIsAway() throws {
        try start()
        try bridge.stop()
        try bridge.daemon.stop()
        let listener = try broker.listen(to: "#")
        try bridge.start()
        try eventually("it has had its say") { listener.payloads.contains("offline") }
        try bridge.daemon.start()
        try eventually("it is online") { listener.payloads.contains("online") }
        #expect(!listener.payloads.contains(""))
    }

    @Test func publishesAllAgainWhenHomeAssistantStarts() throws {
        try start()
        let listener = try broker.listen(to: "#")
        try broker.publish("homeassistant/status", "online")
        try bridge.awaitEqual(
            ["homeassistant/status"] + ["number", "switch"].map { "homeassistant/\($0)/desk/volume/config" }
                + ["state/volume", "value/volume", "status"].map { "sliderd/desk/\($0)" }
        ) { listener.heard.map(\.topic) }
    }

    @Test func answersGoAtOnceAndTheLastValueGoesAtExit() throws {
        try start("every = 1h")
        let listener = try broker.listen(to: "sliderd/desk/value/#")
        try bridge.daemon.run("set volume 1")
        try bridge.awaitEqual(["1"]) { listener.payloads }
        try bridge.daemon.run("set volume 2", "set volume 3")
        try broker.publish("sliderd/desk/set/volume", "1+")
        try bridge.awaitEqual(["1", "4"]) { listener.payloads }
        try bridge.daemon.run("set volume 5", "set volume 6", "define seen")
        try bridge.awaitEqual(["1", "4", "0"]) { listener.payloads }
        #expect(try bridge.stop().status == 0)
        try bridge.awaitEqual(["1", "4", "0", "6"]) { listener.payloads }
    }

    @Test func homeAssistantsBirthIsHeardWhateverItsPrefix() throws {
        try start("discovery = ha")
        let listener = try broker.listen(to: "ha/number/#")
        try broker.publish("homeassistant/status", "online")
        try bridge.awaitEqual(1) { listener.heard.count }
    }

    @Test func aStopJustAfterALargeRecallLeavesNoOldValue() throws {
        let peer = try bridge.daemon.connect()
        let names = (1...3000).map { "s/\($0)" }
        let lines = names.map { "define \($0) max=9 default=7" } + ["scene-save all s/*"] + names.map { "set \($0) 1" }
        for batch in stride(from: 0, to: lines.count, by: 500).map({ lines[$0...].prefix(500) }) {
            try peer.send(batch.joined(separator: "\n"))
            for _ in batch { _ = try peer.line() }
        }
        try start("discovery = off")
        try peer.ask("scene-recall all")
        #expect(try bridge.stop().status == 0)
        let values = try (1...9).flatMap { digit in
            // Mosquitto queues only so many retained messages for one subscriber.
            try [digit, digit * 10, digit * 111, 3001 - digit].compactMap {
                try broker.retained("sliderd/desk/value/s/\($0)").first?.value
            }
        }
        #expect(values == Array(repeating: "7", count: 36))
        try broker.awaitRetained("sliderd/desk/status", "offline")
    }

    @Test func aReloadClearsWhatIsNoLongerShared() throws {
        try start()
        try bridge.configure(broker.section(node: "study", "prefix = home/pc/\ndiscovery = off"))
        try bridge.process.signal(SIGHUP)
        try bridge.awaitEqual(["state/volume", "status", "value/volume"].map { "home/pc/study/\($0)" }) {
            try broker.retained().keys.sorted()
        }
        try bridge.configure(broker.section("sliders = none"))
        try bridge.process.signal(SIGHUP)
        try bridge.awaitEqual([:]) { try broker.retained() }
    }

    @Test func aCommandInheritsNeitherTheConnectionNorAnIgnoredSIGPIPE() throws {
        let script = "grep SigIgn /proc/self/status >DIR/ignored; ls -l /proc/$$/fd >DIR/open"
        try start("[command lamp]\nwrite = sh -c \"\(script)\"")
        try bridge.awaitStep(of: "[command lamp]")
        try bridge.daemon.run("set lamp 5")
        try eventually("the program has run") { bridge.scratch.read("open").contains("/dev/null") }
        let port = String(broker.port.number, radix: 16, uppercase: true)
        let connections = String(decoding: try Files.contents(of: "/proc/net/tcp"), as: UTF8.self)
            .split(separator: "\n").map { $0.split(separator: " ") }.filter { $0[2].hasSuffix(port) }
        #expect(!connections.isEmpty && !connections.contains { bridge.scratch.read("open").contains("[\($0[9])]") })
        let ignored = try #require(UInt64(bridge.scratch.read("ignored").suffix(17).dropLast(), radix: 16))
        #expect(ignored & 1 << (SIGPIPE - 1) == 0)
    }
}
#endif
