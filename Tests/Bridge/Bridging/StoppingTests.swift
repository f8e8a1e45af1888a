import SliderCore
import SliderSections
import SliderSystem
import TestSupport
import Testing

/// Sections whose last writes never land unless the test says so. Each is waited for as long as its name says.
struct StoppingTests {
    private final class Stuck: RunningSection {
        let patience: Duration
        var done: () -> Void = {}

        init(patience: Duration) { self.patience = patience }

        func finish(then done: @escaping () -> Void) { self.done = done }
    }

    private final class Plan: SectionPlan {
        let patience: Duration
        private(set) weak var running: Stuck?

        init(patience: Duration) { self.patience = patience }

        func start(_: Services) -> any RunningSection {
            let section = Stuck(patience: patience)
            running = section
            return section
        }
    }

    @Test func eachSectionIsWaitedForAsLongAsItAsksAndNoneStartsMeanwhile() throws {
        let kind = Kind("stuck", exampleName: "1s", summary: "", keys: []) { form throws(Refusal) in
            Plan(patience: try Duration(parsing: form.name))
        }
        let text = "[stuck 1ms]\n[stuck 1h]\n[stuck 1s]"
        let sections = try BridgeConfiguration(parsing: Array(text.utf8), kinds: [kind], path: "b", home: nil).sections
        let plans = sections.compactMap { $0.plan as? Plan }
        var running: [Bool] { plans.map { $0.running != nil } }
        let (scratch, loop, log) = try (Scratch(), EventLoop(), SectionLog { _, _ in })
        let record = Record(path: scratch["record"], on: loop, log: log)
        let bridge = Bridge(with: Services(loop: loop, socket: scratch["none"], record: record, log: log))

        bridge.run(Array(sections[..<2]))
        bridge.run([sections[2]])
        #expect(running == [true, true, false])
        loop.run(for: patience) { !running[0] }
        #expect(running == [false, true, false] && !bridge.isSettled)
        plans[1].running?.done()
        loop.run(for: patience) { running[2] }
        #expect(running == [false, false, true] && bridge.isSettled)
    }
}
