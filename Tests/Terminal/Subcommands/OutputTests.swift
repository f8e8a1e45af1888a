import SliderCore
import SliderLink
import SliderProtocol
import SliderSystem
import Testing

@testable import SliderSubcommands

struct TemplateTests {
    @Test(arguments: [
        ("{percent}", "", "0.29", "29"), ("{percent}", "", "0.285", "29"), ("{percent:.1}", "", "0.285", "28.5"),
        ("{percent} {position}", "min=-10 max=10", "5", "75 0.75"), ("{value:.0}", "max=10", "2.5", "3"),
        ("{value:.0}", "min=-10", "-2.5", "-3"), ("{value:.1}", "min=-10", "-0.04", "0.0"),
        ("{value:.2}", "max=10", "9.999", "10.00"), ("{value:.9}", "", "0.5", "0.500000000"),
        ("{name} {label} [{unit}]", "", "0", "a a []"), ("{min}..{max}", "min=-1", "0", "-1..1"),
        ("{{{value}}} {{value}}", "", "1", "{1} {value}"), ("{editing} {muted} {level}", "", "1", "false false 1"),
        ("{label}{unit}", "label={value} unit=}}", "1", "{value}}}"), ("{bar}", "", "0.25", "#####---------------"),
        ("{value}\u{301}", "", "1", "1\u{301}"),
    ])
    func fills(template: String, definition: String, value: String, filled: String) throws {
        let slider = try slider(definition, value: Number(parsing: value))
        #expect(try Template(parsing: template).filled(with: slider, bar: .ascii) == filled)
    }

    @Test func levelIsTheValueWhenUnmuted() throws {
        let muted = try slider(value: 0, restore: 0.4)
        #expect(try Template(parsing: "{value} {level} {muted}").filled(with: muted) == "0 0.4 true")
    }

    @Test(arguments: ["{", "a}", "{}", "{value", "{Value}", "{name:.1}", "{value:}", "{value:.10}", "{value:2}"])
    func refuses(template: String) {
        #expect(throws: Refusal.self) { try Template(parsing: template) }
    }

    @Test(arguments: [
        (["LANG": "en_GB.UTF-8"], true), (["LANG": "sr_RS.utf8@latin"], true), ([:], false),
        (["LANG": "C.UTF-8", "LC_ALL": "C"], false),
    ])
    func barsFollowTheLocale(variables: [String: String], hasBlocks: Bool) {
        #expect(Environment(variables).hasUnicodeLocale == hasBlocks)
    }
}

struct JSONTests {
    @Test func escapesStrings() {
        #expect(JSON.string("\"\\\n\u{1F}é").text == #""\"\\\u000a\u001fé""#)
    }

    @Test(arguments: [
        (
            #"OK 12 0.5 position=0.5 editing=true label="1" unit="true" increment=5% given=label,unit later=7"#,
            #"{"name":"12","value":0.5,"position":0.5,"editing":true,"label":"1","unit":"true","increment":"5%","#
                + #""given":["label","unit"],"later":7}"#
        ),
        ("OK sliderd protocol=1 version=1.0", #"{"protocol":1,"version":"1.0"}"#),
    ])
    func typesAReply(line: String, json: String) throws {
        guard case .ok(let fields) = response(line) else { throw Refusal(.syntax, "no reply") }
        #expect(JSON(fields).text == json)
    }

    @Test(arguments: [
        (
            "value a 0 position=0 editing=false seq=2 muted=true restore=4 cause=mute by=7",
            #"{"event":"value","name":"a","value":0,"position":0,"editing":false,"seq":2,"muted":true,"restore":4,"#
                + #""cause":"mute","by":"7"}"#
        ),
        (
            "editing-changed a false value=1 seq=3 reason=end",
            #"{"event":"editing-changed","name":"a","value":1,"editing":false,"seq":3,"reason":"end"}"#
        ),
        ("removed a seq=4", #"{"event":"removed","name":"a","seq":4}"#),
    ])
    func typesAnEvent(line: String, json: String) throws {
        #expect(JSON(DaemonLine(try event(line))).text == json)
    }

    @Test func waybarEscapesFieldsAndKeepsTheUsersMarkup() throws {
        let slider = try slider(#"label="<&>" unit=%"#, value: 0, restore: 0.5, isEditing: true)
        #expect(
            Waybar(template: try Template(parsing: "<b>{label}</b>")).line(for: slider)
                == #"{"text":"<b>&lt;&amp;&gt;</b>","tooltip":"&lt;&amp;&gt;: 0 %, muted from 0.5, held","#
                + #""percentage":0,"class":["editing","muted"]}"#)
    }
}

struct TableTests {
    @Test func alignsAndLeavesNoTrailingSpace() {
        #expect(Table.text([["a", "", "x", ""], ["bbb", "", "", "y"]]) == "a    x\nbbb     y\n")
    }

    @Test func ordersNamesAsPeopleDo() {
        let names = ["a", "ch", "ch/1", "Ch2", "ch02", "ch2", "ch2b", "ch10", "ch99999999999999999999", "cha", "Z"]
        #expect(names.reversed().sortedNaturally { $0 } == names)
    }

    @Test func measuresWideCharacters() {
        #expect(Table.text([["音量", "x"], ["a", "y"]]) == "音量  x\na     y\n")
    }
}
