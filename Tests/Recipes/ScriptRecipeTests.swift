import SliderSystem
import TestSupport
import Testing

/// The recipes that run with their real programs.
struct ScriptRecipeTests {
    /// `make test` does not install the server, which would open the machine to logins. Root's needs its folder.
    private static let hasSSHServer =
        access("/usr/sbin/sshd", X_OK) == 0 && (getuid() != 0 || access("/run/sshd", F_OK) == 0)

    private let desktop: Desktop

    init() throws { desktop = try Desktop() }

    @Test func backups() throws {
        let lines = try ManualPage("backup").block(under: "Backing up").split(separator: "\n").map(String.init)
        try desktop.daemon.run("set volume 65")
        try desktop.run(lines[0])
        try desktop.daemon.run("remove volume")
        try desktop.daemon.stop()
        #expect(try desktop.start(lines[0]).wait().status != 0)
        try desktop.daemon.start()
        try desktop.run(lines[1])
        #expect(try desktop.value() == "65")
    }

    @Test func upgradingAndGoingBack() throws {
        let page = try ManualPage("upgrading")
        for program in ["make", "sudo", "systemctl"] { try desktop.replace(program, with: "true") }
        try desktop.daemon.run("set volume 65")
        #expect(try desktop.run(page.block(under: "Upgrading")).contains("saving works"))
        try desktop.daemon.run("set volume 10", "define later")
        for line in try page.block(under: "Going back").split(separator: "\n") {
            if line.contains("--user stop") { try desktop.daemon.stop() }
            if line.contains("--user start") { try desktop.daemon.start() }
            try desktop.run(String(line))
        }
        #expect(try desktop.run("sliderctl list --format '{name} {value}'") == "volume 65\n")
        #expect(desktop.home.exists("newer/sliders.db"))
    }

    /// The README has `make run` define the slider that the volume keys get later.
    @Test func theExampleVolumeStaysMutedWhenItIsTurnedDown() throws {
        let daemon = try TestDaemon(flags: ["--config", Scratch.project + "/Config/sliderd.conf"])
        try daemon.run("mute volume")
        #expect(try daemon.sliderctl("step", "volume", "down", "--format", "{muted} {level}").output == "true 35\n")
    }

    /// The server talks through a pipe, so no port is opened.
    @Test(.enabled(if: hasSSHServer, "there is no sshd")) func anotherMachineThroughSSH() throws {
        let (home, kitchen) = (desktop.home, try TestDaemon(configuration: "[slider volume]\nmax = 100\n"))
        try desktop.run("ssh-keygen -q -t ed25519 -N '' -f key")
        try home.write("sshd.conf", "HostKey \(home["key"])\nAuthorizedKeysFile \(home["key.pub"])\nStrictModes no\n")
        try home.write(
            "ssh.conf",
            """
            ProxyCommand /usr/sbin/sshd -i -f \(home["sshd.conf"])
            IdentityFile \(home["key"])
            UserKnownHostsFile \(home["hosts"])
            StrictHostKeyChecking accept-new
            BatchMode yes
            """)
        try desktop.replace("ssh", with: #"exec /usr/bin/ssh -F ssh.conf "$@""#)
        let recipe = try ManualPage("recipes").block(under: "Another machine")
        try desktop.run(recipe.replacing("/run/user/1000", with: kitchen.scratch.path))
        #expect(try kitchen.connect().ask("get volume").hasPrefix("OK volume 30 "))
    }

    @Test func everyDemoSliderVisiblyMovesWithOneStep() throws {
        let demo = try TestDaemon(flags: ["--config", Scratch.project + "/Config/demo.conf"])
        func positions() throws -> [Double] {
            try demo.sliderctl("list", "--format", "{position}").output.split(separator: "\n").compactMap { Double($0) }
        }
        let before = try positions()
        let steps = try demo.sliderctl("list", "--format", "step {name} up").output
        #expect(try demo.sliderctl("batch", input: steps).status == 0)
        let moves = zip(try positions(), before).map(-)
        #expect(moves.count >= 5 && moves.allSatisfy { $0 > 0.009 }, "\(moves)")
    }
}
