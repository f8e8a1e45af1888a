import SliderCore
import SliderSystem

/// The command line.
struct Options {
    /// This program, which also plays the echo server.
    static let sliderbench: String = {
        var path: [CChar] = [CChar](repeating: 0, count: Int(PATH_MAX))
        let length: Int = readlink("/proc/self/exe", &path, path.count)
        return String(decoding: path.prefix(max(length, 0)).map(UInt8.init(bitPattern:)), as: UTF8.self)
    }()

    static var help: String {
        """
        usage: sliderbench [--sliderd PATH] [--sliderctl PATH] [--seconds S] [--runs N] [SCENARIO...]

        Measures sliderd against Redis, on Unix sockets in a folder under $TMPDIR (/var/tmp).
        Each run has a fresh server, the contenders take turns, and each figure is the median of the runs.

          --sliderd PATH, --sliderctl PATH   the programs to measure (those beside sliderbench)
          --seconds S                        the length of a run, after a warm-up of a quarter of that (2)
          --runs N                           the runs for each contender (3)

        Scenarios (all of them):
        \(Scenario.all.map { "  \($0.name.padded(to: 18))\($0.title)" }.joined(separator: "\n"))

        """
    }

    private(set) var sliderd: String = Files.folder(of: sliderbench) + "/sliderd"
    private(set) var sliderctl: String = Files.folder(of: sliderbench) + "/sliderctl"
    private(set) var seconds: Number = 2
    private(set) var runs: Int = 3
    private(set) var scenarios: [Scenario] = []

    var duration: Duration { .seconds(Double(seconds)) }
    var warmUp: Duration { duration / 4 }

    init(parsing arguments: ArraySlice<String>) throws(Failure) {
        var rest: ArraySlice<String> = arguments
        while let word = rest.popFirst() {
            if word.hasPrefix("-") {
                try set(word, to: rest.popFirst())
            } else if let scenario = Scenario.all.first(where: { $0.name == word }) {
                scenarios.append(scenario)
            } else {
                throw Failure("no scenario \(word.cited)\(NearMiss.hint(for: word, among: Scenario.all.map(\.name)))")
            }
        }
        if scenarios.isEmpty { scenarios = Scenario.all }
    }

    private mutating func set(_ flag: String, to word: String?) throws(Failure) {
        switch flag {
        case "--sliderd", "--sliderctl":
            guard let word else { throw Failure("\(flag) needs a path") }
            if flag == "--sliderd" { sliderd = word } else { sliderctl = word }
        case "--seconds":
            guard let number = word.flatMap(Number.init), number > 0, number <= 3600 else {
                throw Failure("--seconds needs a number above 0, up to 3600")
            }
            seconds = number
        case "--runs":
            guard let count = word.flatMap({ Int($0) }), count > 0 else {
                throw Failure("--runs needs a whole number above 0")
            }
            runs = count
        default:
            throw Failure("no flag \(flag.cited)")
        }
    }
}
