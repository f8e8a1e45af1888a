import SliderCore
import SliderLink
import SliderProtocol
import SliderSystem

/// Runs a command, or writes a file, with the current value of each slider and after each change.
struct Bind {
    enum Target: Equatable {
        /// The program is never a template, so no label can choose what runs.
        case program(String, arguments: [Template])
        case file(String, Template)

        var templates: [Template] {
            switch self {
            case .program(_, let arguments): arguments
            case .file(_, let template): [template]
            }
        }

        /// What a message calls it.
        var subject: String {
            switch self {
            case .program(let subject, _), .file(let subject, _): subject
            }
        }
    }

    static let usualJobs: Int = 8

    let target: Target
    private let patterns: [NamePattern]
    private let isForMany: Bool
    private let jobs: Int
    private let pacing: Pacing
    private let reconnects: Bool

    init(_ arguments: Arguments) throws(Failure) {
        patterns = try arguments.patterns()
        isForMany = patterns.count > 1 || !patterns.allSatisfy(\.isPlainName)
        jobs =
            try arguments.value("jobs") { word throws(Refusal) in try Spelling.wholeNumber(word, in: 1...256) }
            ?? Self.usualJobs
        pacing = try Pacing(arguments)
        reconnects = try !arguments.isOn("no-reconnect")
        switch (arguments["file"], arguments.program.first) {
        case ("", _):
            throw .usage("--file needs a path, and got an empty one")
        case (let path?, nil) where isForMany && path.contains("{"):
            throw .usage("the path of --file is no template; for a file for each slider, give a command after --")
        case (let path?, nil):
            target = .file(path, try arguments.template() ?? .value)
        case (nil, let program?):
            guard arguments["format"] == nil else {
                throw .usage("--format goes with --file; put templates in the command's arguments")
            }
            do {
                target = .program(program, arguments: try arguments.program.dropFirst().map(Template.init(parsing:)))
            } catch {
                throw .usage(error.message)
            }
        case (nil, nil), (.some, .some):
            throw .usage("give either --file PATH, or -- and a command to run")
        }
    }

    func run(against endpoint: Endpoint) throws(Failure) {
        // The file may be a pipe. Catching SIGPIPE, unlike ignoring it, is not passed on to the programs that we run.
        let signals = try SignalPipe.catching([SIGCHLD, SIGPIPE])
        var follower = try Follower(
            patterns, pacing: pacing, at: endpoint, reconnects: reconnects,
            followsFaults: target.templates.contains { $0.has(.fault) })
        var runner = Runner(target: target, jobs: jobs, namesSliders: isForMany)
        defer { runner.finish() }
        while true {
            var endings: [pollfd] = [signals.descriptor.interest(in: POLLIN)]
            for case .paced(let verdict) in try follower.wait(for: &endings, until: runner.deadline) {
                runner.take(verdict)
            }
            if endings[0].revents != 0 { _ = signals.take() }
            runner.advance()
        }
    }
}
