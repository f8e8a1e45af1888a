import SliderCore
import SliderProtocol

extension Scenario {
    static let all: [Scenario] = daemon + bridging + mqtt + controls + web

    private static let daemon: [Scenario] = [
        synced(
            "full-1", "full, 1 client, one write at a time", Workload(durability: .full), timesRedis: 1,
            besides: [Contender("bare SQLite") { try measureBareCommits(in: $0) }]),
        synced("full-50", "full, 50 clients", Workload(durability: .full, clients: 50), timesRedis: 1.1),
        synced(
            "full-pipelined", "full, 50 clients, 16 pipelined", Workload(durability: .full, clients: 50, depth: 16),
            timesRedis: 1),
        Scenario(
            "relaxed-pipelined", "relaxed, 50 clients, 16 pipelined",
            rivals(pipelined.measure) + [Contender("bare echo") { try pipelined.measure(.echo, in: $0) }],
            goals: [Goal(.writes, .atLeast(2.5), times: 1), Goal(.writes, nil, times: 2)]),
        Scenario(
            "delivery", "full, from a write to a subscriber's read",
            rivals(Workload(durability: .full, subscribers: 1, timesDelivery: true).measure),
            goals: [Goal(.latency, .atMost(0.25), times: 1)]),
        Scenario(
            "scene", "full, recalls of a scene of 100 sliders, or a MULTI of 100 SETs",
            rivals(Workload(durability: .full, sliders: 100, recalls: true).measure, isRepeatable: false),
            goals: [Goal(.writes, .atLeast(1), times: 1)]),
        master,
        history(.full),
        history(.relaxed),
        fanOut(to: 100, bound: .atLeast(2)),
        fanOut(to: 1000, bound: nil),
        Scenario(
            "one-shot", "full, one write as a whole process",
            [
                Contender("sliderctl", isRepeatable: true) { try measureOneShots(.sliderd, in: $0) },
                Contender("redis-cli") { try measureOneShots(.redis, in: $0) },
                Contender("mosquitto_pub") { try measureMosquittoOneShots(in: $0) },
            ], goals: [Goal(.latency, .atMost(1 / 2.5), times: 1), Goal(.latency, .atMost(1), times: 2)]),
        Scenario(
            "idle", "idle, 100 sliders", rivals(measureIdling),
            goals: [Goal(.memory, .atMost(10)), Goal(.wakeUps, .atMost(0))]),
        Scenario(
            "start-up", "start-up with 100,000 sliders, and peak memory", rivals(measureStartUp),
            goals: [Goal(.startUp, .atMost(1000)), Goal(.memory, .atMost(100))]),
        moreSliders(.full),
        moreSliders(.relaxed),
        growth(
            "bystanders", "relaxed, 10 clients, 16 pipelined, beside subscribers to other sliders",
            [("none", beside([]))]
                + [100, 1000].flatMap { count in
                    [
                        ("\(count.grouped) by name", beside((0..<count).map { "lamp\($0)" })),
                        (
                            "\(count.grouped) by pattern",
                            beside((0..<count).map { $0.isMultiple(of: 2) ? "room\($0)/*" : "*/lamp\($0)" })
                        ),
                    ]
                }),
    ]

    private static let pipelined = Workload(durability: .relaxed, clients: 50, depth: 16)

    private static func rivals(
        _ measure: @escaping @Sendable (Dialect, Trial) throws -> Sample, isRepeatable: Bool = true
    ) -> [Contender] {
        [
            Contender("sliderd", isRepeatable: isRepeatable) { try measure(.sliderd, $0) },
            Contender("Redis") { try measure(.redis, $0) },
        ]
    }

    /// What SQLite allows a synced write is shown by the bare server.
    private static func synced(
        _ name: String, _ title: String, _ workload: Workload, timesRedis: Double, besides others: [Contender] = []
    ) -> Scenario {
        let floor = Contender("bare server") { try workload.measure(.bare, in: $0) }
        return Scenario(
            name, title, rivals(workload.measure) + [floor] + others,
            goals: [Goal(.writes, .atLeast(timesRedis), times: 1), Goal(.writes, nil, times: 2)])
    }

    private static func history(_ durability: Durability) -> Scenario {
        Scenario(
            "history-\(durability.rawValue)",
            "\(durability.rawValue), 50 clients, 16 pipelined, with history and without",
            [("by default", ""), ("history = 0", "history = 0")].map { name, settings in
                let workload = Workload(durability: durability, clients: 50, depth: 16, settings: settings)
                return Contender(name) { try workload.measure(.sliderd, in: $0) }
            }, goals: [Goal(.writes, .atLeast(0.95), times: 1)])
    }

    private static func fanOut(to subscribers: Int, bound: Goal.Bound?) -> Scenario {
        Scenario(
            "fan-out-\(subscribers)", "relaxed, \(subscribers.grouped) subscribers, bursts of 32",
            rivals(Workload(durability: .relaxed, depth: 32, subscribers: subscribers).measure),
            goals: [Goal(.deliveries, bound, times: 1)])
    }

    private static func moreSliders(_ durability: Durability) -> Scenario {
        growth(
            "sliders-\(durability.rawValue)", "\(durability.rawValue), 10 clients, 16 pipelined, among more sliders",
            [10, 10_000, 100_000].map { count in
                ("\(count.grouped) sliders", Workload(durability: durability, clients: 10, depth: 16, sliders: count))
            })
    }

    private static func beside(_ bystanders: [String]) -> Workload {
        Workload(durability: .relaxed, clients: 10, depth: 16, bystanders: bystanders)
    }

    /// sliderd against itself. A write should cost no more than in the first workload.
    private static func growth(_ name: String, _ title: String, _ workloads: [(String, Workload)]) -> Scenario {
        Scenario(
            name, title,
            workloads.map { name, workload in
                Contender(name, isRepeatable: true) { try workload.measure(.sliderd, in: $0) }
            },
            goals: workloads.indices.dropFirst().map { Goal(.writes, .atLeast(1 - noise), of: $0, times: 0) })
    }
}
