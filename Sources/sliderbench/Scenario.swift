/// One kind of work, who is measured at it, and what the figures should show.
struct Scenario: Sendable {
    struct Contender: Sendable {
        let name: String
        let measure: @Sendable (Trial) throws -> Sample

        init(_ name: String, _ measure: @escaping @Sendable (Trial) throws -> Sample) {
            self.name = name
            self.measure = measure
        }
    }

    /// A figure of one contender, by itself or as a multiple of another's.
    struct Goal: Sendable {
        enum Bound: Sendable {
            case atLeast(Double)
            case atMost(Double)
        }

        let quantity: Quantity
        /// A place in `contenders`, like `rival`.
        let contender: Int
        let rival: Int?
        /// Nil for a ratio that is only reported.
        let bound: Bound?

        init(_ quantity: Quantity, _ bound: Bound?, of contender: Int = 0, times rival: Int? = nil) {
            (self.quantity, self.bound, self.contender, self.rival) = (quantity, bound, contender, rival)
        }
    }

    let name: String
    let title: String
    let contenders: [Contender]
    let goals: [Goal]

    init(_ name: String, _ title: String, _ contenders: [Contender], goals: [Goal]) {
        (self.name, self.title, self.contenders, self.goals) = (name, title, contenders, goals)
    }

    /// The medians of each contender. They take turns, so that a machine's slow spell falls on all alike.
    func measure(_ options: Options, betweenRuns: () -> Void) throws -> [Sample] {
        var samples: [[Sample]] = contenders.map { _ in [] }
        for _ in 0..<options.runs {
            for (index, contender) in contenders.enumerated() {
                betweenRuns()
                let trial: Trial = try Trial(options)
                samples[index].append(try withExtendedLifetime(trial) { try contender.measure(trial) })
            }
        }
        return samples.map(Sample.init(mediansOf:))
    }
}
