import SliderSystem
import TestSupport
import Testing

/// The README's commands as they stand, with scripts in the place of those that would install or start a service.
struct ReadmeTests {
    private let bridge: TestBridge
    private let page: ManualPage

    init() throws {
        (bridge, page) = try (TestBridge(), ManualPage("../README"))
        bridge.environment["XDG_CONFIG_HOME"] = bridge.scratch[".config"]
        for program in ["make", "sudo", "systemctl"] { try bridge.scratch.writeScript("bin/\(program)", "true") }
    }

    private func run(_ script: String) throws {
        let outcome = try Child.run(["sh", "-ec", "cd\n" + script], environment: bridge.environment)
        try #require(outcome.status == 0, "\(outcome)")
    }

    @Test func aBarFillsUpAndEachTermCanBeTried() throws {
        let script = try page.block(under: "From a script").replacing("sliderctl watch", with: "exec sliderctl watch")
        let watcher = try Child(["sh", "-ec", "cd\n" + script], environment: bridge.environment)
        try eventually("the bar is full: \(watcher.output) \(watcher.errors)") { watcher.output.hasSuffix(" 100\n") }

        let text = String(decoding: try Files.contents(of: "\(Scratch.project)/README.md"), as: UTF8.self)
        let tries = text.matches(of: /\n\| \[.*\| `(.*)` \|(?=\n)/).map(\.1)
        #expect(tries.count >= 9)
        for words in tries { try run("sliderctl \(words)") }
    }

    #if Bridge
    @Test func theKeysTurnTheSoundDownAndAnApplicationGetsASlider() throws {
        let sound = try SoundServer()
        bridge.environment["PULSE_SERVER"] = sound.address
        try run(page.block(0, under: "Volume keys"))
        try bridge.start()
        let player = try sound.play(as: "Radio")
        try bridge.awaitStep(of: "[pulse volume]")
        try bridge.awaitLevel(of: "app/radio", "100")
        try run(page.block(1, under: "Volume keys"))
        try bridge.awaitEqual("95m") { try sound.level() }
        #expect(player.isRunning)
    }
    #endif
}
