import Foundation
import TestSupport
import Testing

struct LinkTests {
    @Test(arguments: try ManualPage.names + ["../README"])
    func eachLinkLeadsToAFileAndAHeading(name: String) throws {
        let page = URL(filePath: "\(Scratch.project)/docs/\(name).md")
        for link in try ManualPage(name).text.matches(of: /\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/) {
            let file = link.1.isEmpty ? page : page.deletingLastPathComponent().appending(path: link.1)
            #expect(FileManager.default.fileExists(atPath: file.path), "\(link.0)")
            if let anchor = link.2 { #expect(try anchors(in: file).contains(String(anchor)), "\(link.0)") }
        }
    }

    @Test func theReadmeListsEveryPage() throws {
        let list = try #require(ManualPage("../README").text.components(separatedBy: "\n## Manual\n").last)
        #expect(try ManualPage.names.filter { !list.contains("(docs/\($0).md)") } == [])
    }

    private func anchors(in file: URL) throws -> [String] {
        try String(contentsOf: file, encoding: .utf8).matches(of: /\n##+ (.*)/).map {
            $0.1.lowercased().replacing(/[^\w -]/, with: "").replacing(" ", with: "-")
        }
    }
}
