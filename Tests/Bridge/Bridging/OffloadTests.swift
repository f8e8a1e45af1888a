import SliderSections
import SliderSystem
import TestSupport
import Testing

struct OffloadTests {
    private let loop: EventLoop

    init() throws { loop = try EventLoop() }

    @Test func callsInARowShareAThread() {
        // A new thread may get the identity of one that has ended, but never its values.
        var key = pthread_key_t()
        pthread_key_create(&key, nil)
        defer { pthread_key_delete(key) }
        var counts: [Int] = []
        for call in 1...20 {
            loop.offload { [key] in
                let count = Int(bitPattern: pthread_getspecific(key)) + 1
                pthread_setspecific(key, UnsafeRawPointer(bitPattern: count))
                return count
            } then: {
                counts.append($0)
            }
            loop.run(for: patience) { counts.count == call }
        }
        #expect(counts == Array(1...20))
    }

    @Test func aCallThatHangsHoldsUpNoOther() {
        let gate = Semaphore()
        var finished: [String] = []
        for round in 1...10 {
            loop.offload(gate.wait) { finished.append("slow") }
            loop.offload({}, then: { finished.append("quick") })
            loop.run(for: patience) { finished.count == round }
        }
        for _ in 1...10 { gate.signal() }
        loop.run(for: patience) { finished.count == 20 }
        #expect(finished == ["quick", "slow"].flatMap { repeatElement($0, count: 10) })
    }
}
