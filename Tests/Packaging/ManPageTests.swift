import Foundation
import SliderCore
import SliderProtocol
import SliderServer
import SliderSubcommands
import TestSupport
import Testing

@Suite struct ManPageTests {
    static let contents: [(page: String, phrases: [String])] = [
        (
            "man1/sliderctl.1",
            Subcommand.all.flatMap { [$0.usage] + $0.flags.map(\.usage) + $0.examples.map(\.line) }
                + Subcommand.globalFlags.map(\.usage)
        ),
        ("man5/sliderd.conf.5", DefinitionKey.allCases.map { "\($0.name) = " } + ["socket-mode Default: 0600"]),
        ("man7/sliderd-protocol.7", Command.allCases.map(\.usage) + ["EVENT editing-changed", #"\" and \\"#]),
        ("man7/sliderd-python.7", ["import sliderd", "AsyncClient"]),
        ("man1/sliderweb.1", ["--new-tokens", "POST /api/sliders/NAME", "auth TOKEN", "--slider-color"]),
        (
            "man1/sliderbridge.1",
            ["--list", "--log-level error|warning|info|debug", "[pulse-apps app/]", "SIGHUP", "NO SURPRISES"]
        ),
        ("man8/sliderd.8", DaemonOptions.flags.map(\.usage) + ["SIGHUP", "systemctl --user enable --now"]),
    ]

    @Test(arguments: contents.indices)
    func isWellFormedAndComplete(index: Int) throws {
        let installation: Installation = try Installation()
        let page: String = "\(installation.root)/share/man/\(Self.contents[index].page)"
        // A date would make two builds of one release differ.
        let complaints: [String] = try Child.run(["mandoc", "-T", "lint", "-W", "warning", page]).output.lines
        #expect(complaints.filter { !$0.contains("missing date") } == [])

        let shown: String = try output(of: ["mandoc", "-T", "utf8", "-O", "width=1000", page])
            .replacing(/.\u{8}/.matchingSemantics(.unicodeScalar), with: "")
            .split(whereSeparator: \.isWhitespace).joined(separator: " ")
        #expect(Self.contents[index].phrases.filter { !shown.contains($0) } == [])
        #expect(["`", "](", "**", "|---"].filter(shown.contains) == [])
    }
}
