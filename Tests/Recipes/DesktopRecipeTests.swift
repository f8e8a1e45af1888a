import Foundation
import TestSupport
import Testing

/// The commands in the recipes for programs that need a screen or a device, with scripts in those programs' place.
struct DesktopRecipeTests {
    private let page: ManualPage
    private let desktop: Desktop

    init() throws { (page, desktop) = (try ManualPage("recipes"), try Desktop()) }

    @Test func volumeKeysWithWob() throws {
        let commands = try page.block(under: "Volume keys").matches(of: /exec (.*)/).map { String($0.1) }
        try desktop.replace("wob", with: "exec cat")
        let bar = try desktop.start(commands[3])
        try desktop.awaitSubscriber()
        for (key, shown) in zip(commands, ["45\n", "45\n40\n", "45\n40\n0\n"]) {
            try desktop.run(key)
            try eventually("wob shows \(shown), not \(bar.output)") { bar.output == shown }
        }
        let burst = (1...60).map { "set volume \($0)" }.joined(separator: "\n")
        try desktop.daemon.connect().send(burst)
        try bar.awaitOutput(containing: "\n60\n")
        #expect(bar.output.count(where: \.isNewline) < 3 + 60)
    }

    @Test func aWaybarModule() throws {
        let text = "{\(try page.block(under: "A Waybar module"))}"
        let module = try #require(JSONDecoder().decode([String: [String: String]].self, from: Data(text.utf8)).first)
        let bar = try desktop.start(#require(module.value["exec"]))
        try bar.awaitOutput(containing: #""text":"vol 40%""#)
        for (action, value) in [("on-scroll-up", "45"), ("on-scroll-down", "40"), ("on-click", "0")] {
            try desktop.run(#require(module.value[action]))
            #expect(try desktop.value() == value)
        }
        try desktop.daemon.run("drag-begin volume")
        try desktop.daemon.stop()
        let classes = try page.block(1, under: "A Waybar module").matches(of: /#custom-volume\.(\w+)/).map(\.1)
        #expect(classes.count == 3)
        for name in classes {
            try eventually("\(bar.output) has the class \(name)") {
                bar.output.matches(of: /"class":\[.*\]/).contains { $0.0.contains(name) }
            }
        }
    }

    @Test func anEwwScale() throws {
        let widget = try page.block(under: "An eww scale")
        let scale = try desktop.start(String(#require(widget.firstMatch(of: /`(.*)`/)).1))
        try scale.awaitOutput(containing: "40\n")
        let top = try #require(widget.firstMatch(of: /:max (\d+)/).flatMap { Int($0.1) }) - 1
        let command = try #require(widget.firstMatch(of: /:onchange "(.*)"/)).1
        try desktop.run(String(command.replacing("{}", with: "\(top)")))
        try scale.awaitOutput(containing: "40\n100\n")
    }

    @Test func aSlowMonitor() throws {
        try desktop.replace("ddcutil", with: #"echo "$@""#)
        let monitor = try desktop.start(ManualPage("scripting").block(under: "Pacing"))
        try monitor.awaitOutput(containing: "setvcp 10 70\n")
        try desktop.daemon.run("drag-begin monitor", "set monitor 20", "set monitor 30", "drag-end monitor")
        try monitor.awaitOutput(containing: "setvcp 10 30\n")
        #expect(monitor.output == "--display 1 setvcp 10 70\n--display 1 setvcp 10 30\n")
    }

    @Test func aNightTimeFadeFromCron() throws {
        try desktop.daemon.run("define brightness max=100 default=50")
        let table = try page.block(under: "A night-time fade").split(separator: "\n")
        for (line, target) in zip(table, ["20", "80"]) {
            // cron ends a command at a % that has no backslash.
            let command = try #require(line.wholeMatch(of: /(?:[\d*]+ +){5}\/usr\/local\/bin\/((?:[^%]|\\%)*)/)).1
            #expect(try desktop.run(String(command.replacing("\\%", with: "%"))).isEmpty)
            #expect(try desktop.daemon.connect().ask("get brightness").contains(" target=\(target)"))
        }
        try desktop.daemon.run("set brightness 3")
        try desktop.run(String(table[0].drop { $0 != "/" }.trimmingPrefix("/usr/local/bin/")))
        #expect(try !desktop.daemon.connect().ask("get brightness").contains(" target="))
    }
}
