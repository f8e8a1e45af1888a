import Foundation
import SliderProtocol
import TestSupport
import Testing

struct TranscriptTests {
    private static let pages = ["protocol", "definitions", "moving", "groups", "scenes", "drags", "events"]

    @Test(arguments: [
        "access", "editing", "errors", "gestures", "history", "levels", "numbers", "pairs", "scenes", "sync", "tracks",
        "transactions", "writes", "masters", "reports", "lasting",
    ])
    func transcript(name: String) throws {
        try DaemonStage().play(text("Tests/Daemon/Server/Transcripts/\(name).txt"))
    }

    @Test func theProtocolPagesExamplesAreExact() throws {
        let examples = try Self.pages.flatMap { try ManualPage($0).blocks(of: "transcript") }
        #expect(examples.count >= 5)
        for example in examples { try DaemonStage().play(example, exactly: true) }
    }

    @Test func theProtocolPagesHaveEveryCommandAndKey() throws {
        let page = try Self.pages.map { try ManualPage($0).text }.joined()
        for command in Command.allCases {
            #expect(page.contains("`\(command.rawValue)"))
            for option in command.syntax.options {
                #expect(page.contains("`\(option.key)`") || page.contains("\(option.key)="))
            }
        }
    }

    @Test func theProtocolPagesShellLinesWork() throws {
        let daemon = try TestDaemon(configuration: "[slider volume]\nmax = 100\nstep = 1\n")
        let lines = try ManualPage("protocol").blocks(of: "sh").joined().split(separator: "\n").map(String.init)
        try #require(lines.count == 4)
        func shell(_ line: String) throws -> Child {
            // As one process, so that letting go of it ends socat too.
            let parts = line.components(separatedBy: "#")[0].components(separatedBy: " | ")
            return try Child(
                ["bash", "-c", "exec \(parts[1]) < <(\(parts[0]))"], environment: ["SOCKET": daemon.socket])
        }
        #expect(try shell(lines[0]).wait().output == "OK volume 0 position=0 editing=false seq=1\n")
        #expect(try shell(lines[1]).wait().output == "OK volume 1 position=0.01 editing=false seq=2\n")
        let subscriber = try shell(lines[3])
        try eventually("it has subscribed") { subscriber.output.hasSuffix("OK count=1\n") }
        #expect(try shell(lines[2]).wait() == Child.Outcome())
        try eventually("the unread set is heard") { subscriber.output.contains("EVENT value volume 7 ") }
    }

    private func text(_ path: String) throws -> String {
        try String(contentsOfFile: "\(Scratch.project)/\(path)", encoding: .utf8)
    }
}
