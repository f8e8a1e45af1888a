import SliderCore
import SliderLink
import SliderPanel
import SliderSystem

/// `sliderctl` from its arguments to its exit status.
package enum Program {
    package static func run() -> ExitStatus {
        Console.fillClosedStreams()
        do throws(Failure) {
            let arguments = try Arguments(words())
            do throws(Failure) {
                return try run(Job(arguments), against: Endpoint(arguments))
            } catch {
                throw arguments.signposting(error)
            }
        } catch {
            Console.report(error.message)
            return error.status
        }
    }

    /// `CommandLine.arguments` would repair bad UTF-8, and a label would be saved with holes in it.
    private static func words() throws(Failure) -> [String] {
        let all = UnsafeBufferPointer<UnsafeMutablePointer<CChar>?>(
            start: CommandLine.unsafeArgv, count: Int(CommandLine.argc))
        return try all.dropFirst().compactMap(\.self).map { argument throws(Failure) in
            guard let word = String(validatingCString: argument) else {
                throw .usage("\(String(cString: argument).cited) is not valid UTF-8")
            }
            return word
        }
    }

    private static func run(_ job: Job, against endpoint: Endpoint) throws(Failure) -> ExitStatus {
        switch job {
        case .help(let subcommand): try Console.print(subcommand.map(Help.page) ?? Help.overview)
        case .version: try Console.print("sliderctl \(Release.version)\n")
        case .oneShot(let oneShot): try oneShot.run(against: endpoint)
        case .groupWrite(let write): try write.run(against: endpoint)
        case .watch(let watch): try watch.run(against: endpoint)
        case .hold(let hold): try hold.run(against: endpoint)
        case .bind(let bind): try bind.run(against: endpoint)
        case .feed(let feed): return try feed.run(against: endpoint)
        case .batch(let batch): return try batch.run(against: endpoint)
        case .export(let export): try export.run(against: endpoint)
        case .doctor(let doctor): return try doctor.run(against: endpoint)
        case .panel(let options): try show(Panel(endpoint, options: options), of: endpoint)
        }
        return .done
    }

    private static func show(_ panel: Panel, of endpoint: Endpoint) throws(Failure) {
        do {
            try panel.run()
        } catch {
            switch error {
            case .connection(let cause): throw endpoint.failure(cause)
            case .refused(let refusal): throw Failure(refusal)
            case .terminal(let error): throw Failure(.refused, "cannot use the terminal: \(error)")
            }
        }
    }
}
