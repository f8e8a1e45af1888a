import SliderSystem
import TestSupport
import Testing

/// The manual's examples as they stand, with scripts in the place of programs that need a screen.
struct BridgeManualTests {
    private let bridge: TestBridge

    init() throws { bridge = try TestBridge() }

    @Test func aMonitor() throws {
        try bridge.scratch.write("monitor", "70\n")
        let script = #"case $3 in getvcp) echo VCP 10 C $(cat ~/monitor) 100 ;; setvcp) echo $5 >~/monitor ;; esac"#
        try bridge.scratch.writeScript("bin/ddcutil", script)
        try bridge.start(ManualPage("bridges").block(under: "The file").replacing("intel_backlight", with: "DIR/none"))
        try bridge.awaitStep(of: "[command monitor]")
        try bridge.daemon.run("step brightness down")
        try bridge.awaitFile("monitor", "65\n")
    }

    @Test func aFile() throws {
        try bridge.start(ManualPage("commands").block(under: "Files and commands"))
        try bridge.awaitStep(of: "[file fan]")
        try bridge.daemon.run("set fan 50")
        try bridge.awaitFile("fan", "128\n")
    }

    @Test func aNumberAmongOthers() throws {
        let output = "  Limits: Playback 0 - 64\\n  Mono: Playback 48 [75%%] [-16.00dB] [off]\\n"
        try bridge.scratch.writeScript("bin/amixer", "printf '\(output)'")
        try bridge.start(ManualPage("commands").block(under: "Finding the number"))
        try bridge.awaitLevel(of: "master", "75m")
    }

    #if Bridge
    @Test(arguments: try ManualPage.names)
    func eachSectionIsUnderstood(page: String) throws {
        for block in try ManualPage(page).blocks(of: "ini") {
            let file = try bridge.scratch.write("example.conf", block + (block.hasPrefix("[topic") ? "[mqtt]" : ""))
            let program = Child.product(page == "configuration" ? "sliderd" : "sliderbridge")
            let outcome = try Child.run([program, "--check-config", "--config", file], environment: bridge.environment)
            #expect(outcome.status == 0, "\(outcome)")
        }
    }

    @Test func applicationsUnderOneFader() throws {
        let sound = try SoundServer()
        bridge.environment["PULSE_SERVER"] = sound.address
        try bridge.start(ManualPage("sound").block(under: "Applications"))
        let player = try sound.play(as: "Radio")
        try bridge.awaitStep(of: "[pulse-apps app/]")
        try bridge.daemon.run("set apps 40")
        try bridge.awaitEqual(["40"]) { try sound.streams().map(\.level) }
        #expect(player.isRunning)
    }

    @Test func swaysKeysAndBar() throws {
        let sound = try SoundServer()
        bridge.environment["PULSE_SERVER"] = sound.address
        for name in ["brightness", "max_brightness"] { try bridge.scratch.write("panel/\(name)", "200\n") }
        try bridge.start("[pulse volume]\n[backlight brightness]\ndevice = DIR/panel")
        for heading in ["[pulse volume]", "[backlight brightness]"] { try bridge.awaitStep(of: heading) }

        let file = String(decoding: try Files.contents(of: "\(Scratch.project)/Config/sway.conf"), as: UTF8.self)
        let watch = try #require(file.firstMatch(of: /\nexec (.*) \| wob/)).1
        let bar = try Child(["sh", "-c", "exec \(watch)"], environment: bridge.environment)
        try eventually("the bar subscribes") { try bridge.daemon.connect().ask("status").contains(" subscribers=3 ") }
        let keys = Dictionary(
            uniqueKeysWithValues: file.matches(of: /XF86(\w+) exec (.*)/).map { ($0.1, String($0.2)) })
        let presses: [(key: Substring, shown: String, devices: String)] = [
            ("AudioLowerVolume", "95", "95 200"), ("MonBrightnessDown", "95", "95 190"), ("AudioMute", "0", "95m 190"),
            ("AudioRaiseVolume", "100", "100 190"), ("MonBrightnessUp", "100", "100 200"),
        ]
        var shown = ""
        for press in presses {
            try Child.run(["sh", "-c", #require(keys[press.key])], environment: bridge.environment)
            shown += press.shown + "\n"
            try bridge.awaitEqual(shown) { bar.output }
            try bridge.awaitEqual(press.devices + "\n") {
                try "\(sound.level()) \(bridge.scratch.read("panel/brightness"))"
            }
        }
        try sound.pactl("set-sink-volume speakers 40%")
        try bridge.awaitEqual(shown + "40\n") { bar.output }
    }
    #endif
}
