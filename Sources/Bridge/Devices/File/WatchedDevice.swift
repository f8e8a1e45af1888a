import SliderCore
import SliderRule
import SliderSections
import SliderSystem

/// A device that is a few files, with calls that may block.
protocol FileBacked: Sendable {
    /// Aims the watch at the files, and then reads them.
    func read(watching watch: FileWatch.Aim) throws(Trouble) -> FileReading
    /// Returns the reading that the write leads to, where that is certain.
    func write(_ instruction: Instruction) throws(Trouble) -> Reading?
}

struct FileReading: Sendable {
    /// Nil if there is nothing to read.
    private(set) var outcome: TextReader.Outcome?
    private(set) var bytes: [UInt8] = []

    init() {}

    init(_ outcome: TextReader.Outcome, of bytes: [UInt8]) {
        self.bytes = bytes
        if !bytes.allSatisfy({ $0 <= UInt8(ascii: " ") }) { self.outcome = outcome }
    }

    /// A writer that was caught halfway would not have reached the newline.
    var isTerminated: Bool { bytes.last == UInt8(ascii: "\n") }
}

/// Makes a `Device` of files: other threads read and write them, and inotify gives the events.
final class WatchedDevice: Device {
    /// Longer than a step of a fade or a drag, so that the next of those makes the check needless.
    private static let checkDelay: Duration = .milliseconds(100)

    var onEvent: () -> Void = {}

    private let files: any FileBacked
    private let loop: EventLoop
    private let watch: FileWatch
    private let interpreter: Interpreter
    private let misreadings: Outage
    /// Prompts a read after our write, since someone's change may hide among the events of that.
    private let check: Timer
    private var isWriting: Bool = false
    /// Whether the latest event came from a writer that had yet to finish.
    private var isUnfinished: Bool = false
    private var hasChangedSinceRead: Bool = false
    /// Stands in for the read after a write, which could otherwise pass someone's change off as our own.
    private var readBack: Reading?

    init(_ files: some FileBacked, reader: TextReader = TextReader(), in context: DeviceContext) throws(SystemError) {
        (self.files, loop, interpreter) = (files, context.services.loop, Interpreter(reader, context.services))
        misreadings = context.outage(ending: "the file has a number now")
        watch = try FileWatch(context.services)
        check = Timer(on: loop.agenda)
        check.onFire = { [unowned self] in onEvent() }
        watch.onChange = { [unowned self] change in
            (isUnfinished, hasChangedSinceRead) = (change == .begun, true)
            if !isWriting { onEvent() }
        }
    }

    var latestText: String? { interpreter.latestText }

    func read(then finish: @escaping (ReadResult) -> Void) {
        if let reading = readBack.take() {
            check.deadline = .now + Self.checkDelay
            return finish(.success(reading))
        }
        (hasChangedSinceRead, check.deadline) = (false, nil)
        loop.offload { [files, aim = watch.aim] in
            Result { () throws(Trouble) in try files.read(watching: aim) }
        } then: { [weak self] result in
            guard let self else { return }
            watch.catchUp()
            finish(result.map(take))
        }
    }

    func write(_ instruction: Instruction, then finish: @escaping (Trouble?) -> Void) {
        isWriting = true
        loop.offload { [files] in
            Result { () throws(Trouble) in try files.write(instruction) }
        } then: { [weak self] result in
            guard let self else { return }
            readBack = try? result.get()
            watch.catchUp()
            isWriting = false
            // A failure may mean that the device has gone, which sysfs does not tell.
            if result.trouble != nil { onEvent() }
            finish(result.trouble)
        }
    }

    private func take(_ found: FileReading) -> Reading? {
        guard let outcome = found.outcome, found.isTerminated || !(isUnfinished || hasChangedSinceRead) else {
            return nil
        }
        guard let reading = interpreter.note(outcome, of: found.bytes).reading else {
            if outcome != .otherSubject || !interpreter.hasSucceeded {
                misreadings.begin("the file's text \(interpreter.sample) \(outcome.reason); see sliderbridge --try")
            }
            return nil
        }
        misreadings.end()
        return reading
    }
}
