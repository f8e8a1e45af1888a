import Foundation
import TestSupport
import Testing

/// These run only what needs no Redis, and judge no figure.
struct SliderbenchTests {
    private let scratch: Scratch

    init() throws { scratch = try Scratch() }

    private func sliderbench(_ arguments: [String]) throws -> Child.Outcome {
        let outcome = try Child.run(
            [Child.product("sliderbench"), "--seconds", "0.02", "--runs", "1"] + arguments,
            environment: ["TMPDIR": scratch.path])
        #expect(try FileManager.default.contentsOfDirectory(atPath: scratch.path).isEmpty)
        return outcome
    }

    @Test func measuresEachContenderAndJudgesEachGoal() throws {
        let outcome = try sliderbench(["bystanders"])
        let lines = outcome.output.split(separator: "\n")
        #expect((outcome.status, outcome.errors) == (0, ""))
        #expect(lines.count { $0.wholeMatch(of: #/  (none|[\d,]+ by \w+)( +[\d,.]+){3}/#) != nil } == 5)
        #expect(lines.last == "\(lines.count { $0.hasSuffix(") held") }) of 4 goals held.")
    }

    @Test(arguments: [
        (["bystander"], 2, #"no scenario "bystander"; did you mean "bystanders"?"#),
        (["--runs", "0"], 2, "--runs needs a whole number above 0"),
        (["--seconds"], 2, "--seconds needs a number above 0"),
        (["--sliderd", "false", "bystanders"], 1, "false stopped"),
    ])
    func saysWhatIsWrong(arguments: [String], status: Int32, message: String) throws {
        let outcome = try sliderbench(arguments)
        #expect(outcome.status == status)
        #expect(outcome.errors.hasPrefix("sliderbench: " + message))
    }
}
