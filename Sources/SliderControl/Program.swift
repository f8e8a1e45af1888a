import SliderCore
import SliderPanel
import SliderSystem

/// `sliderctl` from its arguments to its exit status.
package enum Program {
    package static func run() -> ExitStatus {
        Console.fillClosedStreams()
        do throws(Failure) {
            let arguments: Arguments = try Arguments(words())
            return try run(Job(arguments), against: Daemon(arguments))
        } catch {
            Console.report(error.message)
            return error.status
        }
    }

    /// `CommandLine.arguments` would repair bad UTF-8, and a label would be saved with holes in it.
    private static func words() throws(Failure) -> [String] {
        let all: UnsafeBufferPointer<UnsafeMutablePointer<CChar>?> = UnsafeBufferPointer(
            start: CommandLine.unsafeArgv, count: Int(CommandLine.argc))
        return try all.dropFirst().compactMap(\.self).map { argument throws(Failure) in
            guard let word = String(validatingCString: argument) else {
                throw .usage("\(String(cString: argument).cited) is not valid UTF-8")
            }
            return word
        }
    }

    private static func run(_ job: Job, against daemon: Daemon) throws(Failure) -> ExitStatus {
        switch job {
        case .help(let subcommand): try Console.print(subcommand.map(Help.page) ?? Help.overview)
        case .version: try Console.print("sliderctl \(Release.version)\n")
        case .oneShot(let oneShot): try oneShot.run(against: daemon)
        case .watch(let watch): try watch.run(against: daemon)
        case .hold(let hold): try hold.run(against: daemon)
        case .bind(let bind): try bind.run(against: daemon)
        case .feed(let feed): return try feed.run(against: daemon)
        case .batch(let batch): return try batch.run(against: daemon)
        case .export(let export): try export.run(against: daemon)
        case .panel(let patterns, let isRightToLeft, let isPlain):
            try showPanel(patterns, isRightToLeft: isRightToLeft, isPlain: isPlain, of: daemon)
        }
        return .done
    }

    private static func showPanel(
        _ patterns: [NamePattern], isRightToLeft: Bool, isPlain: Bool, of daemon: Daemon
    ) throws(Failure) {
        do {
            try Panel(
                socket: daemon.socket, client: daemon.client, patterns: patterns, isRightToLeft: isRightToLeft,
                isPlain: isPlain, wait: daemon.wait
            ).run()
        } catch {
            switch error {
            case .connection(let cause): throw daemon.failure(cause)
            case .refused(let refusal): throw Failure(refusal)
            case .terminal(let error): throw Failure(.refused, "cannot use the terminal: \(error)")
            }
        }
    }
}
