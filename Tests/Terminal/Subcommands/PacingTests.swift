import SliderCore
import SliderLink
import SliderProtocol
import Testing

@testable import SliderSubcommands

/// Drives a mirror and a pacer with a hand-moved clock, and notes what `watch` would print and when.
private struct Scene {
    private let watch: Watch
    private var mirror = SliderMirror()
    private var pacer: Pacer
    private var sequence = 0
    private var now = 0
    private(set) var printed: [String] = []

    /// Starts with a snapshot in which `a` and `b` are 0.
    init(_ flags: String) throws {
        guard case .watch(let watch) = try job("watch " + flags) else { throw Refusal(.syntax, "not a watch") }
        self.watch = watch
        pacer = Pacer(watch.pacing)
        try snapshot(["a": 0, "b": 0])
        printed = printed.filter { !$0.contains(" b ") }
    }

    mutating func snapshot(_ values: KeyValuePairs<String, Int>) throws {
        mirror.beginSnapshot()
        for (name, value) in values {
            try send("defined \(name) \(value) position=0 max=100 given=max")
            try send("value \(name) \(value) position=0 cause=snapshot")
        }
        take(mirror.endSnapshot())
    }

    mutating func set(_ value: Int, of name: String = "a", _ keys: String = "") throws {
        try send("value \(name) \(value) position=0 cause=set \(keys)")
    }

    mutating func send(_ line: String) throws {
        sequence += 1
        take(mirror.apply(try event("\(line) seq=\(sequence)")))
    }

    mutating func wait(_ milliseconds: Int) {
        let end = now + milliseconds
        while let deadline = pacer.deadline, deadline <= at(end) {
            now = Int(deadline.nanoseconds / 1_000_000)
            note(pacer.release(at: deadline))
        }
        now = end
    }

    private mutating func take(_ updates: [Update]) {
        for update in updates { note(pacer.accept(update, at: at(now))) }
    }

    private mutating func note(_ verdicts: [Pacer.Verdict]) {
        printed += verdicts.compactMap { watch.line(for: .paced($0)) }.map { "\(now): \($0)" }
    }
}

struct PacingTests {
    @Test func everyLimitsEachSliderAndDeliversTheLast() throws {
        var scene = try Scene("--every 100ms")
        scene.wait(150)
        for value in 1...5 {
            try scene.set(value)
            scene.wait(30)
        }
        try scene.set(9, of: "b")
        scene.wait(1000)
        #expect(
            scene.printed == ["0: value a 0", "150: value a 1", "250: value a 4", "300: value b 9", "350: value a 5"])
    }

    @Test func debounceWaitsForRestButNotAtTheStart() throws {
        var scene = try Scene("--debounce 100ms")
        for value in 1...3 {
            try scene.set(value)
            scene.wait(90)
        }
        scene.wait(1000)
        #expect(scene.printed == ["0: value a 0", "280: value a 3"])
    }

    /// Each release looks at all that is held, so one for each slider would take quadratic time.
    @Test func manyHeldSlidersAreReleasedInFewTurns() throws {
        var pacer = Pacer(Pacing(debounce: .seconds(3)))
        var held = try slider(value: 0)
        for index in 0..<5000 {
            held.state.name = "s\(index)"
            let update = Update(.value(held.state, cause: .set, by: nil), slider: held)
            #expect(pacer.accept(update, at: at(0) + .microseconds(index)).isEmpty)
        }
        var turns: [Int] = []
        while let deadline = pacer.deadline { turns.append(pacer.release(at: deadline).count) }
        #expect(turns.reduce(0, +) == 5000 && turns.count < 10)
    }

    @Test func settledGivesOnlyTheEndOfADragOrFade() throws {
        var scene = try Scene(#"--settled --no-initial --format "{value} {editing}""#)
        try scene.send("editing-changed a true value=0")
        try scene.set(1, "editing=true")
        try scene.set(2, "editing=true")
        scene.wait(10)
        try scene.send("editing-changed a false value=2")
        try scene.set(3, "target=5")
        scene.wait(10)
        try scene.set(5)
        try scene.send("editing-changed a true value=5")
        try scene.send("editing-changed a false value=5")
        #expect(scene.printed == ["10: 2 false", "20: 5 false"])
    }

    @Test func anExceptedChangeVoidsAnOlderOneThatWaits() throws {
        var scene = try Scene("--except mixer --debounce 100ms --no-initial")
        try scene.set(1, "by=keys")
        try scene.set(2, "by=mixer")
        try scene.send("editing-changed a true value=2 by=mixer")
        scene.wait(1000)
        try scene.set(3)
        scene.wait(1000)
        #expect(scene.printed == ["1100: value a 3"])
    }

    @Test func theLastValueComesBeforeARemoval() throws {
        var scene = try Scene("--every 1s")
        try scene.set(1)
        try scene.send("removed a")
        scene.wait(5000)
        #expect(scene.printed == ["0: value a 0", "0: value a 1", "0: removed a"])
    }

    @Test func aReconnectionTellsWhatWasMissedAndNothingElse() throws {
        var scene = try Scene("--no-initial")
        try scene.snapshot(["a": 0, "b": 0])
        try scene.send("editing-changed a true value=0")
        try scene.snapshot(["a": 7, "c": 1])
        #expect(
            scene.printed.map { $0.dropFirst(3) } == [
                "editing-changed a true", "value a 7", "editing-changed a false", "value c 1", "removed b",
            ])
    }

    @Test func aDragThatARestartEndsStillSettles() throws {
        var scene = try Scene("--settled")
        try scene.send("editing-changed a true value=0")
        try scene.set(5, "editing=true")
        try scene.snapshot(["a": 2, "b": 0])
        #expect(scene.printed == ["0: value a 0", "0: value a 2", "0: value b 0"])
    }
}

struct RunQueueTests {
    @Test func runsOneAtATimeAndTheNewestLast() {
        var queue = RunQueue<Int>()
        queue.offer(1)
        var runs = [queue.start(at: at(0))]
        for value in 2...100 {
            queue.offer(value)
            runs.append(queue.start(at: at(value)))
        }
        for _ in 1...2 {
            queue.succeed()
            runs.append(queue.start(at: at(1000)))
        }
        #expect(runs.compactMap(\.self) == [1, 100])
    }

    @Test func backsOffUntilARunWorks() {
        var queue = RunQueue<Int>()
        var now = at(0)
        var pauses: [Duration?] = []
        queue.offer(1)
        while pauses.count < 8, queue.start(at: now) == 1 {
            pauses.append(queue.fail(at: now))
            if queue.start(at: now) != nil { Issue.record("it did not pause") }
            now = queue.deadline ?? now
        }
        _ = queue.start(at: now)
        queue.succeed()
        queue.offer(2)
        _ = queue.start(at: now)
        pauses.append(queue.fail(at: now))
        #expect(pauses == [250, 500, 1000, 2000, 4000, 8000, 16000, 16000, 250].map { .milliseconds($0) })
    }

    @Test func aNewValueDoesNotWaitAndAWithdrawnOneIsNotRetried() {
        var queue = RunQueue<Int>()
        queue.offer(1)
        _ = queue.start(at: at(0))
        _ = queue.fail(at: at(0))
        queue.offer(2)
        let second = queue.start(at: at(1))
        queue.withdraw()
        let pause = queue.fail(at: at(2))
        let third = queue.start(at: at(60_000))
        #expect(second == 2 && pause == nil && third == nil)
    }
}
