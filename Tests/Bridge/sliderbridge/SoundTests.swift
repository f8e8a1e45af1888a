#if Bridge
import SliderSystem
import TestSupport
import Testing

@Suite(.serialized) struct SoundTests {
    private let bridge: TestBridge
    private let sound: SoundServer

    init() throws {
        (bridge, sound) = (try TestBridge(), try SoundServer())
        bridge.environment["PULSE_SERVER"] = sound.address
    }

    private func start(at percent: Int) throws {
        try sound.pactl("set-sink-volume speakers \(percent)%")
        try awaitSink("\(percent)")
        try bridge.start("[pulse volume]")
        try bridge.awaitStep(of: "[pulse volume]")
        #expect(try bridge.level(of: "volume") == "\(percent)")
    }

    private func awaitSink(_ level: String, _ name: String = "speakers") throws {
        try bridge.awaitEqual(level) { try sound.level(of: name) }
    }

    @Test(arguments: [200, 23, 0] as [UInt32])
    func sixteenPressesFromTenEndAtNinety(millisecondsApart: UInt32) throws {
        try start(at: 10)
        for _ in 1...16 {
            try bridge.daemon.sliderctl("step", "volume", "up")
            usleep(.random(in: millisecondsApart * 500...millisecondsApart * 1500))
        }
        try awaitSink("90")
        #expect(try bridge.level(of: "volume") == "90")
        #expect(!bridge.log.contains("asking for set"))
    }

    @Test func aFadeReachesItsEnd() throws {
        try start(at: 60)
        try bridge.daemon.run("set volume 20 over=8.5s")
        try awaitSink("20")
        #expect(try bridge.level(of: "volume") == "20")
    }

    @Test func theMixerMovesTheSliderAndStopsAFade() throws {
        try start(at: 60)
        try bridge.daemon.run("set volume 20 over=1h")
        try sound.pactl("set-sink-volume speakers 73%")
        try bridge.awaitLevel(of: "volume", "73")
        let state = try bridge.daemon.connect().ask("get volume")
        #expect(!state.contains("target="))
        #expect(bridge.writes(of: "[pulse volume]") == [])
    }

    @Test func aDeviceThatIsMisspeltGetsTheNearest() throws {
        try bridge.configure("[pulse a]\ndevice = headphone")
        #expect(
            try bridge.run("--check-config").errors.contains(#"no device "headphone" (did you mean "headphones"?)"#))
        #expect(try bridge.run("--try", "a").output.contains(#"did you mean "headphones"?"#))
    }

    @Test func aNewDefaultSinkIsFollowedAtItsOwnLevel() throws {
        try sound.pactl("set-sink-volume headphones 15%")
        try start(at: 85)
        try sound.makeDefault(sink: "headphones")
        try bridge.awaitLevel(of: "volume", "15")
        try bridge.daemon.sliderctl("step", "volume", "down")
        try awaitSink("10", "headphones")
        #expect(try sound.level() == "85")
        #expect(bridge.writes(of: "[pulse volume]") == ["10"])
    }

    @Test func outlastsTheSoundServer() throws {
        try start(at: 30)
        sound.kill()
        try bridge.awaitLog("waiting for it")
        try sound.start()
        try bridge.awaitStep(of: "[pulse volume]", count: 2)
        try sound.pactl("set-sink-volume speakers 45%")
        try bridge.awaitLevel(of: "volume", "45")
        try bridge.daemon.run("step volume down")
        try awaitSink("40")
        #expect(bridge.warnings(about: "waiting for it").count == bridge.warnings(about: "is back").count)
    }

    @Test func balanceIsKeptThroughZero() throws {
        try start(at: 50)
        try sound.pactl("set-sink-volume speakers 30% 60%")
        try bridge.awaitLevel(of: "volume", "60")
        for (request, level) in [("step volume up", "33 65"), ("set volume 0", "0"), ("set volume 80", "40 80")] {
            try bridge.daemon.run(request)
            try bridge.awaitEqual(level) { try sound.level().replacing("32 65", with: "33 65") }
        }
    }

    @Test func theMuteSwitchGoesBothWays() throws {
        try start(at: 50)
        try sound.pactl("set-sink-mute speakers 1")
        try bridge.awaitLevel(of: "volume", "50m")
        for (request, level) in [("step volume down", "45m"), ("step volume up", "50"), ("mute volume", "50m")] {
            try bridge.daemon.run(request)
            try awaitSink(level)
        }
        try sound.pactl("set-sink-mute speakers 0")
        try bridge.awaitLevel(of: "volume", "50")
    }

    @Test(.disabled(if: SoundServer.isPipeWire, "it reads PulseAudio's log"))
    func theLevelChangesBehindTheClosedSwitch() throws {
        try start(at: 50)
        let before = sound.log.count
        for (request, level) in [("set volume 90 muted=true", "90m"), ("set volume 20 muted=false", "20")] {
            try bridge.daemon.run(request)
            try awaitSink(level)
        }
        let changes = sound.log.dropFirst(before).matches(of: /The (mute|reference volume) of sink speakers changed/)
        #expect(changes.map(\.1) == ["mute", "reference volume", "reference volume", "mute"])
        try bridge.daemon.run("mute volume over=300ms")
        try awaitSink("20m")
    }

    @Test func aMutedMicrophoneStaysMutedOnEachNewSource() throws {
        for name in ["built-in", "headset"] { try sound.addMicrophone(name) }
        try sound.makeDefault(source: "built-in")
        try sound.pactl("set-source-volume headset 40%")
        try bridge.start("[pulse mic]\ndevice = @DEFAULT_SOURCE@")
        try bridge.awaitStep(of: "[pulse mic]")
        try bridge.daemon.run("mute mic", "set mic 70")
        try bridge.awaitEqual("70m") { try sound.level(of: "built-in", kind: "source") }

        try sound.makeDefault(source: "speakers.monitor")
        try bridge.awaitLog("has no input")
        try sound.makeDefault(source: "headset")
        try bridge.awaitEqual("40m") { try sound.level(of: "headset", kind: "source") }
        #expect(try bridge.level(of: "mic") == "40m")
        #expect(try sound.level(of: "speakers.monitor", kind: "source") == "100")
    }

    @Test func thePlaceholderSinkIsAnAbsentDevice() throws {
        try start(at: 30)
        try sound.pactl("set-sink-volume headphones 30%")
        try sound.pactl("unload-module module-null-sink")
        try bridge.awaitLog("has no output")
        try bridge.awaitEqual("auto_null\n") { try sound.pactl("get-default-sink") }
        try bridge.daemon.run("set volume 25")
        try sound.pactl("load-module module-null-sink sink_name=usb")
        try bridge.awaitLevel(of: "volume", "100")
        #expect(bridge.writes(of: "[pulse volume]") == [])
    }

    @Test func aFrozenSoundServerHoldsUpNoOtherSection() throws {
        try bridge.scratch.write("fan", "10\n")
        try bridge.start("[pulse volume]\ndevice = headphones\n[file fan]\npath = DIR/fan")
        for heading in ["[pulse volume]", "[file fan]"] { try bridge.awaitStep(of: heading) }
        sound.signal(SIGSTOP)
        try bridge.daemon.run("set volume 20", "set volume 25", "set fan 30")
        try bridge.awaitFile("fan", "30\n")
        sound.signal(SIGCONT)
        try awaitSink("25", "headphones")
    }

    @Test func aReloadDropsSectionsThatWaitForTheServer() throws {
        try bridge.start("[pulse volume]\n[pulse-apps app/]")
        try bridge.awaitStep(of: "[pulse volume]")
        sound.signal(SIGSTOP)
        try bridge.daemon.run("set volume 20")
        try bridge.awaitLog("writing 20")
        for name in ["connecting", "phones"] {
            try bridge.configure("[pulse \(name)]\ndevice = headphones")
            try bridge.process.signal(SIGHUP)
            try bridge.awaitLog("running [pulse \(name)]")
        }
        sound.signal(SIGCONT)
        try bridge.awaitLevel(of: "phones", "100")
        #expect(try bridge.stop().status == 0)
    }

    @Test func listsSectionsThatCanBePasted() throws {
        try sound.addMicrophone("headset")
        let listed = try Child.run([TestBridge.program, "--list"], environment: bridge.environment)
        try bridge.configure(listed.output)
        let checked = try Child.run([TestBridge.program, "--check-config"], environment: bridge.environment)
        let devices = Set(checked.output.matches(of: /device = (.*)/).map(\.1))
        #expect(devices.isSuperset(of: ["@DEFAULT_SINK@", "@DEFAULT_SOURCE@", "speakers", "headphones", "headset"]))
        #expect(!listed.output.contains(".monitor"))
    }

    @Test(arguments: ["--list", "--check-config"])
    func anErrandAsksTheServerOnce(flag: String) throws {
        let server = try UnixSocket.bind(to: bridge.scratch["rude"])
        listen(server.raw, 8)
        bridge.environment["PULSE_SERVER"] = "unix:\(bridge.scratch["rude"])"
        // The system's ALSA configuration may look for the server too.
        bridge.environment["ALSA_CONFIG_PATH"] = "/dev/null"
        try bridge.configure("[pulse a]\ndevice = a\n[pulse b]\ndevice = b")
        let errand = try Child([TestBridge.program, flag], environment: bridge.environment)
        var connections = 0
        try eventually("the errand ends") {
            while close(accept(server.raw, nil, nil)) == 0 { connections += 1 }
            return !errand.isRunning
        }
        #expect(connections == 1)
    }

    /// Without a file the bridge would take a real screen too.
    @Test(.enabled(if: try Child.run(["sh", "-c", "ls /sys/class/backlight"]).output.isEmpty))
    func needsNoFileAndTellsSystemdWhenItIsReady() throws {
        let notices = try UnixSocket.bind(to: bridge.scratch["notify"], kind: .datagram)
        bridge.environment["NOTIFY_SOCKET"] = bridge.scratch["notify"]
        try bridge.start()
        try bridge.awaitStep(of: "[pulse volume]")
        var notice = [UInt8](repeating: 0, count: 64)
        let count = try notices.borrowed.read(into: &notice)
        #expect(notice.prefix(count).elementsEqual("READY=1".utf8))
        try bridge.daemon.sliderctl("step", "volume", "down")
        try awaitSink("95")
    }
}
#endif
