import Foundation
import SliderCore
import TestSupport
import Testing

@Suite struct InstallTests {
    @Test func stagesEveryFileUnderThePrefix() throws {
        let installation: Installation = try Installation(stagedFor: "/usr/local")
        let expected: [String] = [
            "bin/sliderctl", "bin/sliderd",
            "lib/systemd/system/sliderd-read-only.socket",
            "lib/systemd/system/sliderd.service", "lib/systemd/system/sliderd.socket",
            "lib/systemd/user/sliderd-read-only.socket",
            "lib/systemd/user/sliderd.service", "lib/systemd/user/sliderd.socket", "lib/sysusers.d/sliderd.conf",
            "share/bash-completion/completions/sliderctl", "share/bash-completion/completions/sliderd",
            "share/doc/sliderd/examples/demo.conf",
            "share/doc/sliderd/examples/sliderd.conf",
            "share/fish/vendor_completions.d/sliderctl.fish", "share/fish/vendor_completions.d/sliderd.fish",
            "share/man/man1/sliderctl.1", "share/man/man5/sliderd.conf.5", "share/man/man7/sliderd-protocol.7",
            "share/man/man7/sliderd-python.7", "share/man/man8/sliderd.8",
            "share/zsh/site-functions/_sliderctl", "share/zsh/site-functions/_sliderd",
        ]
        #expect(try installation.files == ["etc/sliderd/sliderd.conf"] + expected.map { "usr/local/\($0)" })
        #expect(try installation.text(of: "lib/systemd/user/sliderd.service").contains("=/usr/local/bin/sliderd\n"))
    }

    @Test func theBridgeIsAPackageOfItsOwn() throws {
        let installation = try Installation(stagedFor: "/usr/local", packages: ["sliderbridge"])
        let expected = [
            "bin/sliderbridge", "lib/systemd/user/sliderbridge.service",
            "share/bash-completion/completions/sliderbridge",
            "share/doc/sliderbridge/examples/bridges.conf", "share/doc/sliderbridge/examples/sway.conf",
            "share/fish/vendor_completions.d/sliderbridge.fish", "share/man/man1/sliderbridge.1",
            "share/zsh/site-functions/_sliderbridge",
        ]
        let devices = try FileManager.default.contentsOfDirectory(atPath: "\(Scratch.project)/Config/devices").map {
            "share/doc/sliderbridge/examples/devices/\($0)"
        }
        #expect(try installation.files == (expected + devices).sorted().map { "usr/local/\($0)" })
        try installation.uninstall()
        #expect(try installation.files == [])
    }

    @Test func configurationAndDataOutliveInstallingAndUninstalling() throws {
        let installation: Installation = try Installation(stagedFor: "/usr")
        try installation.scratch.write("etc/sliderd/sliderd.conf", "[slider mine]")
        try installation.scratch.write("var/lib/sliderd/sliders.db", "values")
        try installation.install()
        try installation.uninstall()
        #expect(try installation.files.map(installation.scratch.read) == ["[slider mine]", "values"])
    }

    @Test func aPrivatePrefixLeavesEtcAlone() throws {
        let installation: Installation = try Installation(stagedFor: "/home/u/.local")
        #expect(try installation.files.allSatisfy { $0.hasPrefix("home/u/.local/") })
        #expect(installation.scratch.exists("home/u/.local/share/systemd/user/sliderd.socket"))
    }

    @Test(arguments: ["relative", "/a\"b", "/$a"])
    func refusesAPrefixThatAUnitCannotName(prefix: String) throws {
        let scratch: Scratch = try Scratch()
        let outcome: Child.Outcome = try Child.run(
            ["\(Scratch.project)/packaging/install", Installation.programs],
            environment: ["PREFIX": prefix, "DESTDIR": scratch["stage/"]])
        #expect(outcome.status == 2 && outcome.errors.hasPrefix("PREFIX"))
        #expect(!scratch.exists("stage"))
    }
}
