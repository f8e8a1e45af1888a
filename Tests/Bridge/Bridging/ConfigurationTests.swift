import SliderCore
import SliderDevices
import SliderSections
import SliderSystem
import TestSupport
import Testing

@testable import SliderBridging

struct BridgeConfigurationTests {
    @Test func printsWhatItUnderstoodInAFormThatReadsBack() throws {
        let configuration = try BridgeConfiguration(
            """
            [Pulse mic]
            Device = @default_source@
            range = 0% : 80%
            [backlight screen]
            device = ~/light/
            start = Slider
            [file fan]
            path = fan speed
            format = "level # {value:.0}"
            every = 0,5s
            [command sensor]
            read = '"./my probe"\u{A0}--unit C'
            poll = 1m
            """)
        #expect(
            configuration.text == """
                [pulse mic]
                slider = mic
                device = @DEFAULT_SOURCE@
                direction = both
                range = 0:80

                [backlight screen]
                slider = screen
                device = /home/u/light
                direction = both
                start = slider

                [file fan]
                slider = fan
                path = /etc/fan speed
                format = "level # {value:.0}"
                direction = both
                every = 0.5s

                [command sensor]
                slider = sensor
                read = "\\"/etc/my probe\\" --unit C"
                poll = 60s
                timeout = 10s
                direction = from-device

                """)
        #expect(try BridgeConfiguration(configuration.text) == configuration)
    }

    @Test(arguments: [
        "[command a]\nread = x \"|\" \"'y\"", "[command a]\nread = x \u{301} \"y | z\"",
        "[file a]\npath = x\nformat = a\tb#", "[file a]\npath = x\nformat =# '\t{value}",
        "[file a]\npath = x\nformat = '\"\u{301}'", "[mqtt]\nsliders = '\"none\"'", "[mqtt]\ndiscovery = off/",
    ])
    func whatLooksLikeSyntaxIsPrintedSoThatItReadsBack(text: String) throws {
        let configuration = try BridgeConfiguration(text)
        #expect(try BridgeConfiguration(configuration.text) == configuration)
    }

    @Test(arguments: [
        ("[puls volume]", #"1: there is no kind of section "puls"; did you mean "pulse"?"#),
        ("[pulse]", "1: the section needs a name, as in [pulse volume]"),
        ("[pulse a]\n[pulse a]", #"2: "[pulse a]" is repeated"#),
        ("[pulse a]\npath = x", #"2: this section has no key "path"; it belongs under [file NAME]"#),
        ("[pulse a]\nrange = 0:65536", "2: range: these are percentages"),
        ("[backlight a]\nrange = 0:255", "2: range: these are percentages, from 0 to 100"),
        ("[backlight a]\ndevice = /", #"2: device: "/" is a folder"#),
        ("[pulse a]\nstart = both", #"2: start: "both" is not one of slider, device"#),
        ("[pulse-apps app]", #"1: "app" must end in /"#),
        ("[pulse-apps a/]\ndirection = from-device\nenforce = level", "1: enforce needs a device that is written"),
        ("[command a]\nread = x\nenforce = limits", "1: enforce needs a device that is written"),
        ("[file a]", "1: a file needs a path"),
        ("[file a]\npath = x\nrange = 5:5", "3: range: the two ends"),
        ("[file a]\npath = x\npoll = 5", #"3: poll: "5" is not a duration"#),
        ("[file a]\npath = x\nformat = {valu}", "3: format: a template has no field"),
        ("[command a]", "1: a command needs write, read or both"),
        ("[command a]\nwrite = x\nwatch = y", "1: watch needs read"),
        ("[command a]\nread = x\ndirection = both", "1: direction = both needs write"),
        ("[command a]\nread = x\nfield = 0", #"3: field: "0" is not a word's number"#),
        ("[command a]\nwrite = echo {value} > x", "2: write: there is no shell to make sense of >"),
        ("[command a]\nwrite = x '{value}'", "2: write: there is no shell, so ' is no quote"),
    ])
    func aFaultNamesItsLine(text: String, fault: String) {
        let faults = #expect(throws: ConfigurationError.self) { try BridgeConfiguration(text) }?.faults
        #expect(faults?.map { $0.hasPrefix("/etc/b.conf:" + fault) } == [true], "\(faults ?? [])")
    }

    @Test func theScreenWhoseConnectorIsEnabledComesFirst() throws {
        let scratch = try Scratch()
        for (name, type, connector) in [("a", "firmware", "disabled"), ("b", "raw", nil), ("c", "raw", "enabled")] {
            try scratch.write("backlight/\(name)/type", type + "\n")
            if let connector { try scratch.write("backlight/\(name)/device/enabled", connector + "\n") }
        }
        #expect(Backlight(device: nil, classFolder: scratch.path).screens.map(Files.name) == ["c", "b", "a"])
    }

    @Test func withoutAFileItRunsWhatTheMachineHas() throws {
        let scratch = try Scratch()
        let backlight = Backlight(device: nil, classFolder: scratch.path)
        func summary() throws -> String { try BridgeConfiguration.standard(backlight: backlight).summary }
        #expect(try BridgeConfiguration.file(at: nil, environment: .init(["HOME": scratch.path])) == nil)
        try scratch.write("leds/input3::capslock/brightness", "0\n")
        #expect(try summary() == "[pulse volume]")
        for (name, type) in [("a", "raw"), ("b", "firmware"), ("c", "platform")] {
            try scratch.write("backlight/\(name)/type", type + "\n")
        }
        #expect(try summary() == "[pulse volume] [backlight brightness]")
        #expect(backlight.screens.map(Files.name) == ["b", "c", "a"])
        #expect(
            try BridgeConfiguration(Suggestion.text(of: [(.backlight, backlight.suggestions)])).sections.map {
                "\($0.name ?? "") \($0.entries[1].trimmingPrefix("device = "))"
            } == [
                "brightness b", "screen/c c", "screen/a a", "led/input3-capslock input3::capslock",
            ])
    }
}
