import SliderCore
import SliderSystem

/// The lines that `feed` and `batch` work through, and the account of those that went wrong.
final class Input {
    /// The most lines that wait for the daemon at once, give or take one read. It bounds memory.
    static let window: Int = 8192

    private let name: String
    private let file: OwnedDescriptor?
    private let descriptor: FileDescriptor
    private var splitter = LineSplitter()
    private var chunk = [UInt8](repeating: 0, count: 16 << 10)
    private var isAtStart: Bool = true
    private(set) var hasEnded: Bool = false
    /// How to exit, given the lines so far.
    private(set) var status: ExitStatus = .done

    /// Standard input, if there is no path or it is `-`.
    init(path: String? = nil) throws(Failure) {
        guard let path, path != "-" else {
            (name, descriptor) = ("standard input", .standardInput)
            file = nil
            return
        }
        let opened: OwnedDescriptor
        do {
            opened = try OwnedDescriptor(opening: path, flags: O_RDONLY)
        } catch {
            throw .usage("cannot read \(path): \(error)")
        }
        (name, descriptor) = (path, opened.borrowed)
        file = consume opened
    }

    /// What to `poll` for before `read`: nothing once the input has ended, or while too many lines wait.
    func interests(waiting: Int) -> [pollfd] {
        hasEnded || waiting >= Self.window ? [] : [descriptor.interest(in: POLLIN)]
    }

    /// Reads once, if `poll` has found something, and hands over the lines that are complete.
    func read(after interests: [pollfd], _ take: (NumberedLine) -> Void) throws(Failure) {
        guard interests.contains(where: { $0.revents != 0 }) else { return }
        let count: Int
        do {
            count = try descriptor.read(into: &chunk)
        } catch {
            if error.wouldBlock { return }
            throw .usage("cannot read \(name): \(error)")
        }
        if isAtStart, chunk.starts(with: [0xFF, 0xFE]) || chunk.starts(with: [0xFE, 0xFF]) {
            throw Failure(.refused, "\(name) is in UTF-16; save it as UTF-8, or pipe it through iconv -f UTF-16")
        }
        if isAtStart, count == 0, file != nil { Console.report("\(name) is empty") }
        isAtStart = false
        for line in count == 0 ? splitter.finish() : splitter.split(chunk[..<count]) where !hasEnded { take(line) }
        if count == 0 { end() }
    }

    /// Leaves the rest of the input unread.
    func end() { hasEnded = true }

    func note(line number: Int, _ message: String) {
        Console.report(number == NumberedLine.ownNumber ? message : "line \(number): \(message)")
    }

    /// A line that was refused outweighs one that was only not saved.
    func record(line number: Int, _ failure: Failure) {
        note(line: number, failure.message)
        if status != .refused { status = failure.status }
    }
}
