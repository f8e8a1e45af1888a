import SliderCLinux
import SliderCore
import SliderSystem

/// Gives memory back to the system a moment after clients have let go of much. The allocator would keep it for good.
struct MemoryTrimmer {
    private static let worthwhile: Int = 4 << 20
    private static let delay: Duration = .seconds(1)

    private(set) var deadline: Instant?
    private var peak: Int = 0

    mutating func note(clientMemory: Int, at now: Instant) {
        peak = max(peak, clientMemory)
        guard let deadline else {
            deadline = peak - clientMemory >= Self.worthwhile ? now + Self.delay : nil
            return
        }
        guard deadline <= now else { return }
        malloc_trim(0)
        (self.deadline, peak) = (nil, clientMemory)
    }
}

enum LastWords {
    /// Makes the log say so if memory runs out. Swift traps on a failed allocation, which leaves `errno` as it was.
    /// A runtime that is linked statically faults instead, while it prints the stack.
    static func prepare() {
        for number in BackgroundThread.faults {
            signal(number) { number in
                let line: StaticString = "sliderd: error: out of memory; raise the daemon's limit, or free some\n"
                if errno == ENOMEM { _ = write(STDERR_FILENO, line.utf8Start, line.utf8CodeUnitCount) }
                signal(number, SIG_DFL)
                raise(number)
            }
        }
    }
}
