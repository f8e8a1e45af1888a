import SliderSystem
import Testing

/// Named so that the soak run, which filters for reliability tests, includes it.
struct SimulatedReliabilityTests {
    private static var seeds: ClosedRange<UInt64> {
        if let seed = Environment.process["SLIDERD_SEED"].flatMap({ UInt64($0) }) { return seed...seed }
        return Environment.process["SLIDERD_SOAK"] == "1" ? 1...2000 : 1...12
    }

    @Test func everyPromiseHolds() {
        var (acknowledgements, catchUps) = (0, 0)
        for seed in Self.seeds {
            var simulation = Simulation(seed: seed)
            #expect(throws: Never.self, "replay it with SLIDERD_SEED=\(seed)") { try simulation.run(steps: 4000) }
            acknowledgements += simulation.acknowledgements
            catchUps += simulation.catchUps
        }
        #expect(acknowledgements > 0 && catchUps > 0, "the simulation must reach what it checks")
    }
}
