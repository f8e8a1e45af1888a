import SliderProtocol

/// The work that a server is given. Each client has a slider of its own, and each write changes it.
struct Workload {
    var durability: Durability
    var clients: Int = 1
    /// How many writes a client sends at once. It sends the next batch when all have been answered.
    var depth: Int = 1
    /// The sliders that there are, if more than the clients write to.
    var sliders: Int = 0
    /// Subscribers to the first client's slider.
    var subscribers: Int = 0
    /// Whether latency ends at a subscriber's read, which the next write then waits for, and not at the reply.
    var timesDelivery: Bool = false
    /// The pattern of each subscriber that no write concerns.
    var bystanders: [String] = []

    /// The clients' sliders are spread evenly among the others.
    func slider(ofClient client: Int) -> String { Dialect.name(ofSlider: client * max(sliders / clients, 1)) }

    func measure(_ dialect: Dialect, in trial: Trial) throws -> Sample {
        let server: Server = try Server(dialect, durability, in: trial)
        try server.defineSliders(max(sliders, clients))
        var generator: LoadGenerator = try LoadGenerator(self, on: server)
        _ = try generator.run(for: trial.options.warmUp)
        let sample: Sample = try generator.run(for: trial.options.duration)
        for (client, value) in try generator.finish().enumerated() {
            try server.check(slider(ofClient: client), is: value)
        }
        return sample
    }
}
