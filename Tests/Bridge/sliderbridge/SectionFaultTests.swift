import SliderSystem
import TestSupport
import Testing

/// What `sliderctl doctor` says of sections whose trouble no slider's report can carry.
struct SectionFaultTests {
    private let bridge: TestBridge

    init() throws { bridge = try TestBridge() }

    @Test func aDeviceThatFailsBeforeItHasASliderShowsAcrossARestart() throws {
        try bridge.start("[command lamp]\nread = cat DIR/lamp")
        try bridge.awaitDoctor("PROBLEM fault [command lamp]: ", "No such file")
        try bridge.daemon.stop()
        try bridge.daemon.start()
        try bridge.awaitDoctor("PROBLEM fault [command lamp]: ", "No such file")
        try bridge.daemon.run("define lamp")
        try bridge.awaitDoctor("PROBLEM fault lamp: ", "No such file")
        try bridge.scratch.write("lamp", "40\n")
        try bridge.awaitContentDoctor()
    }

    @Test func aDeviceThatHasNeverAnswered() throws {
        let read = try bridge.scratch.writeScript("read", "until cat \(bridge.scratch["lamp"]); do sleep 0.1; done")
        try bridge.start("[command lamp]\nread = \(read)\ntimeout = 1h")
        try bridge.awaitDoctor("PROBLEM fault [command lamp]: the device has given no level yet")
        try bridge.scratch.write("lamp", "40\n")
        try bridge.awaitContentDoctor()
    }

    @Test func aControlThatIsUnpluggedIsNoFaultOfItsSliders() throws {
        try bridge.define("volume")
        try bridge.start("[serial box]\ndevice = DIR/by-id/box\ncolumn.1 = fader volume")
        try bridge.awaitDoctor("PROBLEM fault [serial box]: ", "by-id/box is not there")
        #expect(try !bridge.state(of: "volume").contains("fault"))
        var box: SerialBox? = try SerialBox(at: bridge.scratch["by-id/box"])
        try withExtendedLifetime(box) { try bridge.awaitContentDoctor() }
        box = nil
        try bridge.awaitDoctor("PROBLEM fault [serial box]: ")
    }

    #if Bridge
    @Test(arguments: ["", "access = read", "sliders = none"]) func aBrokerThatIsAway(keys: String) throws {
        let broker = try TestBroker(started: false)
        try bridge.start(broker.section(keys))
        try bridge.awaitDoctor("PROBLEM fault [mqtt]: cannot connect to the broker at 127.0.0.1:")
        try broker.start()
        try bridge.awaitContentDoctor()
        try broker.stop()
        try bridge.awaitDoctor("PROBLEM fault [mqtt]: ")
    }

    @Test func aSoundServerThatIsAway() throws {
        let sound = try SoundServer(started: false)
        bridge.environment["PULSE_SERVER"] = sound.address
        try bridge.start("[pulse-apps app/]")
        try bridge.awaitDoctor("PROBLEM fault [pulse-apps app/]: no sound server", "start PulseAudio")
        #expect(bridge.warnings(about: "no sound server").count == 1)
        try sound.start()
        try bridge.awaitContentDoctor()
        sound.kill()
        try bridge.awaitDoctor("PROBLEM fault [pulse-apps app/]: no sound server")
    }

    @Test func aSilentTopicIsAProblemOnlyWhileItHasNoSlider() throws {
        let broker = try TestBroker(started: false)
        try bridge.start(broker.section("sliders = none") + "[topic dial]\nstate = dial/state")
        try bridge.awaitLog("[topic dial] cannot connect")
        try broker.start()
        try bridge.awaitDoctor("PROBLEM fault [topic dial]: nothing has come on dial/state yet")
        try bridge.define("dial")
        try bridge.awaitDoctor("note devices dial: nothing has come on dial/state yet")
        try broker.publish("dial/state", "30")
        try bridge.awaitContentDoctor()
    }
    #endif
}

extension TestBridge {
    /// Waits until the doctor has one finding that is not `ok`, which starts so and has `part` in it.
    func awaitDoctor(_ start: String, _ part: String = "") throws {
        try awaitDoctor(status: start.hasPrefix("PROBLEM") ? 1 : 0) { findings in
            findings.count == 1 && findings[0].hasPrefix(start) && (part.isEmpty || findings[0].contains(part))
        }
    }

    func awaitContentDoctor() throws { try awaitDoctor(status: 0, until: \.isEmpty) }

    private func awaitDoctor(status: Int32, until isWanted: ([String]) -> Bool) throws {
        var outcome = Child.Outcome()
        try eventually("the doctor says what is expected, and not: \(outcome)") {
            outcome = try Child.run([Child.sliderctl, "--socket", daemon.socket, "doctor"], environment: environment)
            let findings = outcome.output.split(separator: "\n").filter { !$0.hasPrefix("ok") && !$0.hasPrefix(" ") }
            return outcome.status == status
                && isWanted(findings.map { $0.split(separator: " ").joined(separator: " ") })
        }
    }
}
