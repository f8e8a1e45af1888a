import SliderClient
import TestSupport
import Testing

/// Masters, reports and who is connected.
@Suite(.patient) struct DeviceTests {
    @Test func aMemberHasAnOutputThatCanBeSet() async throws {
        let daemon = try TestDaemon.withVolume()
        let sliders = daemon.sliders()
        let definition = SliderDefinition(
            max: 100, step: 1, defaultValue: 50, master: "volume", order: 2, fades: .resume)
        #expect(try await sliders.define("ch", definition).output == 20)
        #expect(try await sliders.describe("ch").given == definition)
        #expect(try await sliders.set("ch", toOutput: 30).value == 74)
        let listener = try await Listener.connected(to: sliders.events(["ch"]))
        try await sliders.set("volume", to: 100)
        #expect(try await listener.summaries(through: "value") == ["value ch 74 master"])
        #expect(try await sliders.history(["volume"]).map(\.program) == ["sliderdPackageTests.xctest"])
    }

    @Test func aConnectionShowsItsOwnFault() async throws {
        let daemon = try TestDaemon()
        let hall = try daemon.connect()
        try hall.ask(#"hello fault="no broker""#)
        #expect(try await daemon.sliders().connections().compactMap(\.fault) == ["no broker"])
        try hall.ask("quit")
    }

    @MainActor @Test func aReportReachesEventsAndModels() async throws {
        let daemon = try TestDaemon.withVolume()
        let (sliders, driver) = (daemon.sliders(), daemon.sliders(client: "driver"))
        let listener = try await Listener.connected(to: sliders.events(reports: true))
        let model = SliderModel("volume", in: sliders)
        let running = Task { await model.run() }
        defer { running.cancel() }
        try await until("the model is connected") { model.isConnected }

        try await driver.report("volume", .fault, text: "no\nanswer")
        #expect(try await listener.summaries(through: "report") == ["report volume driver"])
        try await until("the model has the fault") { model.fault == "no?answer" }
        #expect(try await sliders.reports().map { [$0.status.description, $0.client] } == [["fault", "driver"]])
        #expect(try await sliders.connections().count { $0.client == "driver" && !$0.isSubscribed } == 1)
        try await driver.report("volume", .withdrawn)
        try await until("the fault has gone") { model.fault == nil }
    }

    @Test func aSceneHasKeysOfItsOwn() async throws {
        let daemon = try TestDaemon.withVolume()
        let sliders = daemon.sliders()
        try await sliders.saveScene("night")
        try await sliders.defineScene("night", label: "Night", over: .seconds(3600), order: 1)
        let scene = try await sliders.put("volume", inScene: "night", at: 5)
        #expect((scene.label, scene.duration, scene.order) == ("Night", .seconds(3600), 1))
        #expect(try await sliders.recallScene("night").changed.map(\.target) == [5])
    }
}
