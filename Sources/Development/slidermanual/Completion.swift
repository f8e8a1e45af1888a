import SliderSubcommands
import SliderSystem

/// What may be typed where in one program's command line: the `table` that `candidates.sh` looks things up in.
///
/// One script serves all three shells, so they cannot come to differ.
struct Completion {
    /// A place in a command line. The subcommand is empty before one has been typed.
    private enum Place {
        case argument(subcommand: String, position: Int)
        /// After the last argument that has a position of its own.
        case rest(subcommand: String)
        case flags(subcommand: String)
        /// After a flag that takes a value; with nil, in any subcommand.
        case value(subcommand: String?, flag: String)

        var pattern: String {
            switch self {
            case .argument(let subcommand, let position): "\"argument \(subcommand) \(position)\""
            case .rest(let subcommand): "\"rest \(subcommand)\""
            case .flags(let subcommand): "\"flags \(subcommand)\""
            case .value(let subcommand, let flag): "\"value \(subcommand ?? "\"*\"") \(flag)\""
            }
        }
    }

    let program: String
    private var branches: [String] = []

    /// For a program that takes nothing but flags.
    static func service<Options: ServiceOptions>(_: Options.Type) -> Completion {
        var completion = Completion(program: Options.program)
        completion.offer(
            Options.flags.map { "\($0.name)\t\($0.summary)" }, at: [.flags(subcommand: ""), .rest(subcommand: "")])
        for flag in Options.flags {
            guard let choices = flag.placeholder?.split(separator: "|").map(String.init) else { continue }
            completion.offer(choices.count > 1 ? choices : [":files"], at: [.value(subcommand: nil, flag: flag.name)])
        }
        return completion
    }

    static var sliderctl: Completion {
        var completion = Completion(program: "sliderctl")
        completion.offer(Subcommand.Kind.subcommand.candidates, at: [.argument(subcommand: "", position: 0)])
        completion.offer(Subcommand.globalFlags, in: [nil])
        for subcommand in Subcommand.all { completion.offer(subcommand) }
        return completion
    }

    func text(for shell: Shell, in project: Project) throws(Failure) -> String {
        let table: [String] = ["table() {", "    case $1 in"] + branches + ["    *) return 1 ;;", "    esac", "}", ""]
        let script: String = try table.joined(separator: "\n") + project.text(of: "packaging/completions/candidates.sh")
        return try project.text(of: "packaging/completions/template.\(shell)")
            .replacing("@PROGRAM@", with: program)
            .replacing("@SCRIPT@", with: shell.quoted(script))
    }

    private mutating func offer(_ subcommand: Subcommand) {
        let names: [String] = [subcommand.name] + subcommand.aliases
        var rest: [String] = subcommand.flags.filter { $0.kind != nil }.map { "\($0.name)=\t\($0.summary)" }
        if subcommand.takesProgram { rest.append("--\tThe command to run") }
        for (position, argument) in subcommand.arguments.enumerated() {
            if argument.presence == .repeated {
                rest = argument.kind.candidates
            } else {
                offer(argument.kind.candidates, at: names.map { .argument(subcommand: $0, position: position) })
            }
        }
        offer(rest, at: names.map(Place.rest))
        offer(subcommand.flags, in: names)
    }

    private mutating func offer(_ flags: [Subcommand.Flag], in subcommands: [String?]) {
        offer(flags.map { "--\($0.name)\t\($0.summary)" }, at: subcommands.map { .flags(subcommand: $0 ?? "") })
        for flag in flags {
            guard let kind = flag.kind else { continue }
            offer(kind.candidates, at: subcommands.map { .value(subcommand: $0, flag: "--\(flag.name)") })
        }
    }

    private mutating func offer(_ candidates: [String], at places: [Place]) {
        let words: String = candidates.map(Shell.bash.quoted).joined(separator: " \\\n        ")
        let action: String = candidates.isEmpty ? ":" : "printf \"%s\\n\" \(words)"
        branches.append("    \(places.map(\.pattern).joined(separator: " | "))) \(action) ;;")
    }
}

extension Subcommand.Kind {
    fileprivate var candidates: [String] {
        switch self {
        case .word(.slider), .word(.pattern): [":sliders"]
        case .word(.scene): [":scenes"]
        case .word(let kind): kind.keywords
        case .path: [":files"]
        case .subcommand: Subcommand.all.map { "\($0.name)\t\($0.summary)" }
        case .template, .lineCount, .range: []
        }
    }
}
