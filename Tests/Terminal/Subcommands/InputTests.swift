import SliderProtocol
import Testing

@testable import SliderSubcommands

struct InputTests {
    @Test(arguments: ["\n", "\r\n", "\r"], [1, 2, 3, 1000])
    func numbersLinesHoweverTheyEndAndArrive(ending: String, chunk: Int) {
        let bytes = Array(["\u{FEFF}# a comment", "one", "", " \t", "two", "three"].joined(separator: ending).utf8)
        var splitter = LineSplitter()
        var lines = stride(from: 0, to: bytes.count, by: chunk).flatMap { splitter.split(bytes[$0...].prefix(chunk)) }
        lines += splitter.finish()
        #expect(
            lines.map { "\($0.number) \(String(decoding: $0.bytes, as: UTF8.self))" } == ["2 one", "5 two", "6 three"])
    }

    @Test(arguments: [
        ("set a 0,5 over=1,5s", "set a 0.5 over=1500ms"), ("set a 1,000", "set a 1,000"),
        (#"define a max=2,5 label="1,5 m""#, #"define a max=2.5 label="1,5 m""#), (#"set "a,"#, #"set "a,"#),
    ])
    func batchTakesDecimalCommas(typed: String, sent: String) {
        #expect(String(decoding: Batch.withDecimalPoints(ArraySlice(typed.utf8)), as: UTF8.self) == sent)
    }
}
