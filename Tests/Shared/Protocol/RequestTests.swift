import SliderCore
import SliderProtocol
import Testing

struct RequestTests {
    @Test(arguments: [
        ("\u{FEFF} SET\tVolume  05 ", "set Volume 5"),
        ("set v +5% Over=1s IF=2 force=YES", "set v 5%+ over=1000ms if=2 force=true"),
        ("set force=0 v 5- over=0", "set v 5- over=0ms"), ("step v", "step v 1"), ("step v DOWN", "step v -1"),
        ("step v +1e3", "step v 1000"), ("mute v", "mute v on"), ("mute v false", "mute v off"),
        ("hold-end v", "drag-end v"), ("hold-begin v up", "hold-begin v up delay=400ms every=80ms"),
        (#"define v label="a \"b\" \\ é=" unit= Style=TICKS"#, #"define v label="a \"b\" \\ é=" unit= style=ticks"#),
        (#"define "v" "label=a b""#, #"define v label="a b""#), (#"define v label=a\b"#, #"define v label=a\b"#),
        ("drag-begin v track=9 at=-1 detach=on", "drag-begin v track=9 thumb=0 at=-1 rtl=false detach=true"),
        ("subscribe a* b definitions=1", "subscribe a* b definitions=true"), ("hello client=me", "hello client=me"),
        ("hello fault=away client=me", "hello client=me fault=away"),
        (#"set v "3 dB+" muted=no only=UP since=4 held=1"#, #"set v "3 dB+" since=4 only=up muted=false held=true"#),
        ("step v wrap=1 over=1s", "step v 1 over=1000ms wrap=true"), ("commit skip-held=on", "commit skip-held=true"),
        ("scene-recall s a* only=down", "scene-recall s a* only=down"),
        ("scene-put s v low muted=1", "scene-put s v low muted=true"),
        ("history", "history limit=100"), ("undo v force=1", "undo v force=true"),
        ("restrict a*", "restrict a* access=all"),
        (
            #"define v marks="2: b ,1:a" floor=5.0% scale=POINTS:1@5%"#,
            "define v marks=1:a,2:b floor=5% scale=points:1@5%"
        ),
    ])
    func readsAndPrints(line: String, printed: String) throws {
        let request = try parse(Array(line.utf8))
        #expect(try request.line() == printed)
        #expect(try parse(Array(printed.utf8)) == request)
    }

    @Test(arguments: [
        ("sett v 1", "unknown-command", #""set""#), ("xyzzy", "unknown-command", "help"),
        ("set v", "syntax", "too few"), ("get a b", "syntax", "too many"), ("set v 1 forse=1", "syntax", #""force""#),
        ("ping x=1", "syntax", "none"), ("set v 1 if=1 IF=1", "syntax", "twice"),
        (#"define v label="open"#, "syntax", "quote"), (#"define v label="\n""#, "syntax", "escapes"),
        ("define v label=Living room", "syntax", "quotes"), ("get a\u{7}", "syntax", "control"),
        ("define v label=\"a\tb\"", "syntax", "control"), ("define v label=\u{85}", "syntax", "control"),
        ("hold-begin v up detach=true", "syntax", "detach"), ("step v 1,5", "invalid", "comma"),
        ("commit force=1 skip-held=1", "invalid", "give one"),
        ("history limit=0", "invalid", "1 to 10000"), ("set v 1 only=left", "invalid", "up, down"),
        ("step\u{A0}fan\u{A0}up", "unknown-command", "a no-break space, U+00A0"),
        ("set fan\u{A0}3", "syntax", "U+00A0"),
        ("get \u{200B}fan", "invalid", "U+200B"), ("define x flour=1", "syntax", #""floor""#),
        ("define x motor=1", "syntax", "it takes"),
        ("step v 1.5", "invalid", "whole"), ("get -v", "invalid", "name"), ("get \"\"", "invalid", "name"),
        ("list a?", "invalid", "pattern"), ("set v 1 over=5", "invalid", "unit"),
        ("set v 1 force=2", "invalid", "flag"),
        ("mute v loudly", "invalid", "toggle"), ("drag-begin v at=5", "invalid", "track="),
        ("hold-begin v up every=9ms", "invalid", "10ms"), ("hold-begin v left", "invalid", "up or down"),
        ("get " + String(repeating: "v", count: 4093), "limit", "4096"),
    ])
    func refuses(line: String, code: String, cause: String) {
        let refusal = #expect(throws: Refusal.self) { try parse(Array(line.utf8)) }
        #expect(refusal?.code.rawValue == code)
        #expect(refusal?.message.contains(cause) == true)
    }

    /// Only the slider can tell, since any of these may be a mark's name or carry its unit.
    @Test(arguments: [("+5", "5+"), ("-5+", "one sign"), ("0,5", "comma"), ("5,", "comma"), ("loud", "40%")])
    func refusesAValue(word: String, cause: String) {
        let refusal = #expect(throws: Refusal.self) { try Track(Definition()).resolved(Adjustment(word)) }
        #expect(refusal?.code == .invalid)
        #expect(refusal?.message.contains(cause) == true)
    }

    @Test(arguments: [[0xFF], [0xC3], [0xC0, 0x80], [0xED, 0xA0, 0x80]] as [[UInt8]])
    func refusesBadUTF8(bytes: [UInt8]) {
        #expect(throws: Refusal(.syntax, "the line is not valid UTF-8")) { try parse("define v label=".utf8 + bytes) }
    }

    @Test(arguments: [("", true), (" \t", true), ("# note", true), ("\u{FEFF}  #", true), ("ping # note", false)])
    func blankLinesAndComments(line: String, isIgnored: Bool) {
        #expect(RequestParser.ignores(ArraySlice(line.utf8)) == isIgnored)
    }

    @Test(
        arguments: [
            .get("a\nremove b"), .get("a b"), .step("force=true", count: 1), .undo("force=true", CommitOptions()),
            .define("a", [.init(.label, unchecked: "\nquit")]),
        ] as [Request])
    func textCannotSmuggleARequest(request: Request) {
        #expect(throws: Refusal.self) { try request.line() }
    }

    private func parse(_ line: [UInt8]) throws(Refusal) -> Request {
        return try RequestParser.parse(line[...])
    }
}
