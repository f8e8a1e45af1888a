import SliderCore
import SliderLink
import SliderProtocol
import Testing

@testable import SliderSubcommands

struct ArgumentsTests {
    @Test(arguments: [
        ("set a 40", "set a 40"), ("SET a -6", "set a -6"), ("set a -5%", "set a 5%-"), ("set a -.5", "set a -0.5"),
        ("step a -3", "step a -3"), ("set a 0,5%+", "set a 0.5%+"), ("set a 1 --over 0,5s", "set a 1 over=500ms"),
        ("set a 1 over=2s", "set a 1 over=2000ms"), ("set --over=2s a 1", "set a 1 over=2000ms"),
        ("set a 1 --if -6 --force", "set a 1 if=-6 force=true"), ("set a 1 --force=no", "set a 1"),
        ("set --force true a 1", "set a 1 force=true"), ("set a --force 1", "set a 1 force=true"),
        ("set a 1 --force 0", "set a 1"), ("mute a --force off", "mute a off force=true"),
        ("drag-begin a --detach false", "drag-begin a"), ("get --json true", "get true"),
        ("--json --as me get a --wait 1s", "get a"), ("get -- a", "get a"),
        ("define a --min -6 MAX=0,5 label=1,5", "define a min=-6 max=0.5 label=1,5"),
        ("define a --label=--help unit=", "define a label=--help unit="),
        (#"define a --label "x\" max=\"9""#, #"define a label="x\" max=\"9""#),
        ("drag-begin a", "drag-begin a detach=true"), ("drag-begin a --detach=false", "drag-begin a"),
        ("define a --unit --> --label ---", "define a unit=--> label=---"),
        ("hold-end a --force", "drag-end a force=true"),
    ])
    func spellsTheRequest(typed: String, sent: String) throws {
        guard case .oneShot(let oneShot) = try job(typed) else { throw Refusal(.syntax, "not a one-shot") }
        #expect(try oneShot.request.line() == sent)
    }

    @Test(arguments: [
        ("", "give a command, as in sliderctl list; sliderctl --help shows them all"),
        ("wacth", #"no command "wacth"; did you mean "watch"?"#),
        ("get", "too few arguments; use sliderctl get NAME [FLAG...]"),
        ("remove a b", #""b" is an argument too many; use sliderctl remove NAME"#),
        ("define a label=Living room", #""room" is an argument too many; put quotes around text with spaces"#),
        ("set a 1 --ovre 1s", #"set has no flag "--ovre"; did you mean "--over"?"#),
        ("set a 1 ovre=1s", #"set has no key "ovre"; did you mean "over"?"#),
        (
            "--settled watch",
            #"no global flag "--settled"; sliderctl --help lists them, and a command's own flags go after it"#
        ),
        ("set a 1 --over", "--over needs a value, as in --over DURATION"),
        ("watch --except --settled", "--except needs a value, as in --except CLIENT"),
        ("set a 1 if=1 --if 2", "--if is given twice"),
        ("get a --json --format {value}", "give --format or --json, not both"),
        ("get a --format {valeu}", #"--format: a template has no field "valeu"; did you mean "value"?"#),
        ("watch --count 0", #"--count: "0" is not a whole number above 0"#),
        ("watch --every 5", #"--every: "5" is not a duration; give a unit, as in 250ms, 2s, 5m or 1h"#),
        ("watch --waybar --no-initial", "--waybar needs the current value, so drop --no-initial"),
        ("bind a", "give either --file PATH, or -- and a command to run"),
        ("bind a --file x -- true", "give either --file PATH, or -- and a command to run"),
        ("bind a echo {value}", "put -- before the command to run, as in sliderctl bind a -- echo"),
        ("bind a --format x -- true", "--format goes with --file; put templates in the command's arguments"),
        ("begin", "begin lasts only as long as its connection, so give it as a line to sliderctl batch"),
        ("batch --over 2s", "--over goes with --atomic"),
        ("feed a --range 5", #"--range: "5" is not a range; write 0:127, or 0:64:127 to give it a middle"#),
        ("feed a --range 0:9:5", #"--range: the numbers of "0:9:5" must all rise, or all fall"#),
        ("get a --format {bar:0}", #"--format: "bar:0" cannot be read; write {bar:10}, with 1 to 1000 blocks"#),
        ("export --json", "this command has no JSON form; use list --json or watch --json"),
    ])
    func explainsWrongUsage(typed: String, message: String) {
        #expect(throws: Failure.usage(message)) { try job(typed) }
    }

    @Test func leavesTheBoundCommandAlone() throws {
        guard case .bind(let bind) = try job("bind a -- {label} --help every=1 -- {value}") else {
            throw Refusal(.syntax, "not a bind")
        }
        let arguments = try ["--help", "every=1", "--", "{value}"].map { try Template(parsing: $0) }
        #expect(bind.target == .program("{label}", arguments: arguments))
    }
}
