import SliderCore
import SliderProtocol
import SliderSystem

/// Carries out the runs of a `bind`, as its queue decides them.
struct Runner {
    var queue: RunQueue<SliderDescription> = RunQueue()
    private let target: Bind.Target
    private var running: (program: String, process: Subprocess)?
    private var hasFailed: Bool = false

    init(target: Bind.Target) { self.target = target }

    mutating func advance() {
        reap(waiting: false)
        if let slider = queue.start(at: .now) { start(with: slider) }
    }

    /// Sees that the newest value has had its run before `bind` exits.
    mutating func finish() {
        reap(waiting: true)
        advance()
        reap(waiting: true)
    }

    private mutating func start(with slider: SliderDescription) {
        switch target {
        case .program(let program, let arguments):
            do {
                running = (program, try Subprocess([program] + arguments.map { $0.filled(with: slider) }))
            } catch {
                fail("cannot run \(program.cited): \(error)")
            }
        case .file(let path, let template):
            do {
                // Without O_NONBLOCK, opening a pipe that has no reader yet would hang.
                let flags: Int32 = O_WRONLY | O_CREAT | O_TRUNC | O_NONBLOCK | O_NOCTTY
                let file: Descriptor = try Descriptor(opening: path, flags: flags, mode: 0o666)
                try file.channel.write(template.filled(with: slider) + "\n")
                succeed(path)
            } catch {
                fail("cannot write \(template.filled(with: slider).cited) to \(path): \(error)")
            }
        }
    }

    private mutating func reap(waiting: Bool) {
        guard let (program, process) = running, let ending = process.reap(waiting: waiting) else { return }
        running = nil
        switch ending {
        case .exited(0): succeed(program)
        case .exited(let status): fail("\(program) failed with status \(status)")
        case .killed(let signal): fail("\(program) was killed by signal \(signal)")
        }
    }

    private mutating func succeed(_ subject: String) {
        if hasFailed { Console.report("\(subject) works now") }
        hasFailed = false
        queue.succeed()
    }

    private mutating func fail(_ message: String) {
        hasFailed = true
        Console.report(message + (queue.fail(at: .now).map { "; trying again in \($0.inSeconds)" } ?? ""))
    }
}
