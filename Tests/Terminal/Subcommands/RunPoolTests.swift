import SliderCore
import Testing

@testable import SliderSubcommands

struct RunPoolTests {
    private let start = Instant(nanoseconds: 0)

    private func runs(of pool: inout RunPool<Int>, after delay: Duration = .zero) -> [String] {
        var runs: [String] = []
        while let (name, value) = pool.start(at: start + delay) { runs.append("\(name)\(value)") }
        return runs
    }

    @Test func aBusySliderGoesToTheBackOfTheLine() {
        var pool = RunPool<Int>(places: 2)
        for name in ["a", "b", "c", "d"] { pool.offer(1, for: name) }
        #expect(runs(of: &pool) == ["a1", "b1"])
        for (name, value) in [("a", 2), ("a", 3), ("d", 4)] { pool.offer(value, for: name) }
        #expect(runs(of: &pool) == [])
        for name in ["a", "b"] { pool.succeed(name) }
        #expect(runs(of: &pool) == ["c1", "d4"])
        pool.succeed("c")
        #expect(runs(of: &pool) == ["a3"])
    }

    @Test func eachSliderBacksOffByItself() {
        var pool = RunPool<Int>(places: 1)
        pool.offer(1, for: "a")
        #expect(runs(of: &pool) == ["a1"] && pool.fail("a", at: start) == .milliseconds(250))
        #expect(runs(of: &pool) == [] && pool.deadline == start + .milliseconds(250))
        #expect(runs(of: &pool, after: .seconds(1)) == ["a1"])
        #expect(pool.fail("a", at: start + .seconds(1)) == .milliseconds(500))
        pool.offer(2, for: "b")
        #expect(runs(of: &pool, after: .seconds(1)) == ["b2"])
        // With no room, a pause that has ended leaves nothing to wake up for.
        #expect(runs(of: &pool, after: .seconds(2)) == [] && pool.deadline == nil)
        #expect(pool.fail("b", at: start + .seconds(2)) == .milliseconds(250))
        #expect(runs(of: &pool, after: .seconds(2)) == ["a1"])
    }

    @Test func withdrawingTouchesOneSlider() {
        var pool = RunPool<Int>(places: 2)
        for name in ["a", "b"] { pool.offer(1, for: name) }
        pool.withdraw("a")
        #expect(runs(of: &pool) == ["b1"])
    }

    @Test func aRemovedSlidersLastValueRunsOnce() {
        var pool = RunPool<Int>(places: 2)
        for name in ["a", "b"] { pool.offer(1, for: name) }
        pool.retire("a")
        #expect(runs(of: &pool) == ["a1", "b1"])
        #expect(pool.fail("a", at: start) == nil && pool.fail("b", at: start) != nil)
        #expect(runs(of: &pool) == [])
        pool.retire("b")
        #expect(runs(of: &pool) == [] && runs(of: &pool, after: .seconds(99)) == [])
        pool.offer(2, for: "a")
        #expect(runs(of: &pool) == ["a2"] && pool.fail("a", at: start) != nil)
    }
}
