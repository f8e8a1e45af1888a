import TestSupport
import Testing

struct ManualTests {
    /// A page's examples run in order, on one daemon.
    @Test(arguments: try ManualPage.names.filter { try ManualPage($0).text.contains("\n$ sliderctl ") })
    func theTranscriptsAreWhatHappens(page: String) throws {
        let transcript = try ManualPage(page).blocks(of: "console").joined()
        try #require(!transcript.isEmpty)
        let daemon = try TestDaemon()
        let environment = ["SLIDERD_SOCKET": daemon.socket, "PATH": Child.product("")]
        var replayed = ""
        for line in transcript.split(separator: "\n") where line.hasPrefix("$ ") {
            let outcome = try Child.run(["/bin/sh", "-c", String(line.dropFirst(2))], environment: environment)
            replayed += line + "\n" + outcome.output + outcome.errors
        }
        #expect(replayed == transcript)
    }
}
