import SliderCore
import SliderProtocol
import Testing

@testable import SliderSubcommands

struct HelpTests {
    /// The words of the `sliderctl` command in a line for a shell.
    private func words(in line: String) throws -> [String] {
        let requoted = String(line.filter { $0 != "\\" }.map { $0 == "'" ? "\"" : $0 })
        let words = try Words.split(ArraySlice(requoted.utf8))
        let start = try #require(words.firstIndex(of: "sliderctl"))
        return Array(words[(start + 1)...].prefix { !["|", ">", "&&"].contains($0) })
    }

    @Test(arguments: Subcommand.all.map(\.name))
    func everyExampleParsesAsItsCommand(name: String) throws {
        let subcommand = try Subcommand.named(name)
        #expect(!subcommand.examples.isEmpty)
        for example in subcommand.examples {
            let arguments = try Arguments(words(in: example.line))
            _ = try Job(arguments)
            #expect(arguments.subcommand?.name == (subcommand.group == .batchOnly ? "batch" : name))
        }
    }

    @Test(arguments: Subcommand.commonUses.map(\.line))
    func everyCommonUseParses(line: String) {
        #expect(throws: Never.self) { try Job(Arguments(words(in: line))) }
    }

    @Test func coversTheProtocol() {
        let missing = Command.allCases.filter { (try? Subcommand.named($0.rawValue)) == nil }
        #expect(missing == [])
    }

    @Test func noFlagHidesAnother() {
        for subcommand in Subcommand.all {
            let names = (subcommand.flags + Subcommand.globalFlags).map(\.name)
            #expect(Set(names).count == names.count, "\(subcommand.name)")
        }
    }

    @Test func proseFitsATerminal() {
        let lines = (Subcommand.all.map(Help.page) + [Help.overview]).flatMap { $0.split(separator: "\n") }
        #expect(lines.filter { $0.count > 80 && !$0.hasPrefix("  sliderctl ") } == [])
    }
}
