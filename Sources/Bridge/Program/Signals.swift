import SliderSections
import SliderSystem

/// Signals that are caught for as long as this is held, and heard on the loop.
struct Signals {
    private let loop: EventLoop
    private let pipe: SignalPipe

    init(catching numbers: [Int32], on loop: EventLoop) throws(SystemError) {
        (self.loop, pipe) = (loop, try SignalPipe(catching: numbers))
    }

    /// Turns the loop until some have come, and returns those.
    func wait() -> Set<Int32> {
        var caught: Set<Int32> = []
        let watch = Watch(on: loop) { [pipe] _ in caught.formUnion(pipe.take()) }
        watch.aim(at: pipe.descriptor)
        defer { watch.stop() }
        while caught.isEmpty { loop.turn() }
        return caught
    }
}
