import SliderSystem
import TestSupport
import Testing

/// The commands' files in `Config/devices`, as they are shipped.
struct ReadyCommandTests {
    private let bridge: TestBridge

    init() throws {
        bridge = try TestBridge()
        bridge.environment["MPD_HOST"] = bridge.scratch["mpd"]
    }

    @discardableResult
    private func run(_ command: String) throws -> String {
        try Child.run(command.split(separator: " ").map(String.init), environment: bridge.environment).output
    }

    /// A real MPD at 10%, which plays into nothing.
    private func startMPD() throws -> Child {
        let settings = """
            bind_to_address "\(bridge.scratch["mpd"])"
            zeroconf_enabled "no"
            audio_output {
                type "null"
                name "nothing"
                mixer_type "null"
            }
            """
        let mpd = try Child(["mpd", "--no-daemon", "--stderr", bridge.scratch.write("mpd.conf", settings + "\n")])
        try eventually("MPD answers: \(mpd.errors)") { try run("mpc volume 10").contains("volume: 10%") }
        return mpd
    }

    private func checkBothWays(slider: String) throws {
        try bridge.awaitLevel(of: slider, "10")
        try bridge.press("step \(slider) up", times: 3)
        try bridge.awaitEqual("volume: 25%\n") { try run("mpc volume") }
        try run("mpc volume 100")
        try bridge.awaitLevel(of: slider, "100")
        try bridge.daemon.run("mute \(slider) on")
        try bridge.awaitEqual("volume:  0%\n") { try run("mpc volume") }
        #expect(try bridge.level(of: slider) == "100m")
    }

    @Test func mpcNeverTurnsAPlayerUpAtTheStart() throws {
        let mpd = try startMPD()
        try bridge.daemon.run("define music max=100 step=1 increment=5 default=95")
        try bridge.start(TestBridge.readyFile("mpc"))
        try checkBothWays(slider: "music")
        #expect(mpd.isRunning)
    }

    /// The player is MPD again, which mpDris2 puts on a private bus.
    @Test func playerctlFindsAPlayerThatStartsLater() throws {
        let address = "unix:path=\(bridge.scratch["bus"])"
        let bus = try Child(["dbus-daemon", "--session", "--address", address, "--print-address"])
        try eventually("the bus listens: \(bus.errors)") { !bus.output.isEmpty }
        bridge.environment["DBUS_SESSION_BUS_ADDRESS"] = address
        let mpd = try startMPD()
        try bridge.start(TestBridge.readyFile("playerctl"))
        try bridge.awaitLog("No players found")
        let player = try Child(["/usr/bin/python3", "/usr/bin/mpDris2"], environment: bridge.environment)
        try checkBothWays(slider: "player")
        #expect(mpd.isRunning && player.isRunning)
    }

    /// The stand-in is slow, prints a warning with a number in it first, and takes only whole numbers.
    @Test func ddcutilWritesOnceTheKeysRest() throws {
        try bridge.scratch.write("monitor", "25\n")
        let script = #"""
            sleep 0.3
            echo 'Device /dev/i2c-4 is not readable and writable.  Error = EACCES(13): Permission denied'
            case "$3 $4" in
            "getvcp 10")
                printf 'VCP code 0x10 (%-30s): current value = %5d, max value = %5d\n' Brightness $(cat ~/monitor) 100 ;;
            "setvcp 10") printf '%d\n' "$5" >~/next && mv ~/next ~/monitor ;;
            esac
            """#
        try bridge.scratch.writeScript("bin/ddcutil", script)
        try bridge.start(TestBridge.readyFile("ddcutil"))
        try bridge.awaitLevel(of: "monitor", "25")
        try bridge.awaitStep(of: "[command monitor]")
        try bridge.daemon.run("step monitor up", "step monitor up", "step monitor up")
        try bridge.awaitFile("monitor", "40\n")
        #expect(try bridge.level(of: "monitor") == "40")
    }
}
