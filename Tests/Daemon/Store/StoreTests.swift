import Foundation
import SliderCore
import SliderStore
import SliderSystem
import TestSupport
import Testing

struct StoreTests {
    let scratch: Scratch

    init() throws { scratch = try Scratch() }

    @Test func keepsEveryDigitAndByteInOrderOfName() throws {
        let sliders = [
            try slider("007", 0, ""),
            try slider("Zed", Number(parsing: "-999999999999.999999999"), "min=-1e12 max=1e12 step=0"),
            try slider("a", 0, restore: 40, #"max=100 label="it's \"a\" \\ 音量""#),
            try slider("b", 1, "label=caf\u{E9}"),
            try slider("c", 1, "label=cafe\u{301}"),
            try slider("d", 1, "label=caf\u{E9}"),
            try slider(String(repeating: "n", count: 128), 1, "label=\(String(repeating: "x", count: 256))"),
        ]
        _ = try Store.opened(scratch.database, with: sliders.reversed())
        #expect(try Store.contents(of: scratch.database) == sliders)
    }

    /// Each is a way to pick, among 200 rows, those that move: dense, sparse, backwards, twice, or with some missing.
    @Test(arguments: [
        Array(0..<200), Array(stride(from: 0, to: 200, by: 3)), Array(stride(from: 0, to: 200, by: 20)),
        Array((50..<90).reversed()), Array(10..<30) + Array(20..<40), Array(190..<210),
    ])
    func manyMovesChangeTheirRowsAndNoOthers(moved: [Int]) throws {
        func name(_ number: Int) -> String { "room/a-name-of-some-length/\(number + 1000)" }
        var model = try Dictionary(uniqueKeysWithValues: (0..<200).map { ($0, try slider(name($0), 0, restore: 7)) })
        let store = try Store.opened(scratch.database, with: Array(model.values))
        let changes: [Change] = try moved.enumerated().map { place, number in
            let level = try Number(parsing: "\(place % 100).25")
            let next = try place % 5 == 0 ? slider(name(number), 0, restore: level) : slider(name(number), level)
            model[number] = next
            return .moved(next)
        }
        #expect(store.save(changes) == .saved)
        store.close()
        #expect(try Array(scratch.snapshot(of: "").keys) == ["sliders.db"])
        #expect(try Store.contents(of: scratch.database) == model.values.sorted { $0.name < $1.name })
    }

    @Test(arguments: [1, 2, 3] as [UInt64])
    func agreesWithADictionary(seed: UInt64) throws {
        var random = SeededGenerator(seed: seed)
        var model: [String: SavedSlider] = [:]
        for _ in 0..<5 {
            let changes: [Change] = try (0..<300).map { _ in
                let name = "s\(Int.random(in: 0..<200, using: &random))"
                let number = Int.random(in: 0...100, using: &random)
                var next = try slider(name, Number(number), "max=\(100 + number)")
                defer { model[name] = number < 20 ? nil : next }
                if number < 20 { return .removed(name: name) }
                if number < 50 { return .defined(next) }
                next.definition = model[name]?.definition ?? next.definition
                return .moved(next)
            }
            #expect(try Store.opened(scratch.database).save(changes) == .saved)
            #expect(try Store.contents(of: scratch.database) == model.values.sorted { $0.name < $1.name })
        }
    }

    @Test func givesEachSliderItsOwnTrack() throws {
        let sliders = try (0..<3000).map { try slider("s\($0)", 0, "max=\(1 + $0 / 2 % 1200)") }
        _ = try Store.opened(scratch.database, with: sliders)
        var matches = 0
        try Store(path: scratch.database).load { slider, track in
            if track == (try? Track(slider.definition)) { matches += 1 }
        }
        #expect(matches == sliders.count)
    }

    @Test func snapsAValueThatWasEditedByHand() throws {
        _ = try Store.opened(scratch.database, with: [slider("a", 0, "max=10 step=5"), slider("b", 0)])
        try SQLiteShell.run(scratch.database, "UPDATE sliders SET value = iif(name = 'a', 6, 700)")
        #expect(try Store.contents(of: scratch.database).map(\.level.value) == [5, 100])
    }

    @Test func anEmptyCommitWritesNothing() throws {
        let store = try Store.opened(scratch.database, with: [slider("a", 1)])
        let before = try scratch.snapshot(of: "sliders.db-wal")
        #expect(store.save([]) == .saved)
        #expect(try scratch.snapshot(of: "sliders.db-wal") == before)
    }

    @Test func theLogIsReused() throws {
        let store = try Store.opened(scratch.database)
        for value in 1...1500 { try #require(store.save([.moved(slider("a", Number(value), "max=1e6"))]) == .saved) }
        #expect(try #require(try Files.status(of: scratch["sliders.db-wal"])).st_size < 1_100_000)
    }

    /// A shell that found no lock on the file would take itself for the last user, and delete the log.
    @Test(arguments: [
        "SELECT count(*) FROM sliders", "PRAGMA wal_checkpoint", "PRAGMA wal_checkpoint(TRUNCATE)", "VACUUM",
    ])
    func sharesTheFileWithTheShell(script: String) throws {
        _ = try Store.opened(scratch.database)
        let store = try Store.opened(scratch.database, with: [slider("a", 1)])
        try SQLiteShell.run(scratch.database, script)
        #expect(store.save([.moved(try slider("a", 2.5))]) == .saved)
        #expect(try SQLiteShell.run(scratch.database, "SELECT name, value FROM sliders") == ["a|2.5"])
    }

    @Test func failsWholeWhileLockedAndThenRecovers() throws {
        let store = try Store.opened(scratch.database)
        let changes: [Change] = [.defined(try slider("a", 1))]
        let reason = "the database \(scratch.database) is locked by another program; end that program's transaction"
        withExtendedLifetime(try SQLiteShell(scratch.database, holding: "BEGIN IMMEDIATE")) {
            #expect(store.save(changes) == .failed(reason: reason))
        }
        #expect(store.save(changes) == .saved)
    }

    @Test func loadsWhileLocked() throws {
        let sliders = [try slider("a", 1)]
        _ = try Store.opened(scratch.database, with: sliders)
        var shell: SQLiteShell? = try SQLiteShell(scratch.database, holding: "BEGIN IMMEDIATE")
        let store = try Store(path: scratch.database)
        var loaded: [SavedSlider] = []
        try store.load { slider, _ in loaded.append(slider) }
        #expect(loaded == sliders)
        #expect(store.save([]).lossReason?.contains("is locked") == true)
        _ = shell.take()
        #expect(store.save(sliders.map(Change.defined)) == .saved)
    }

    @Test(arguments: ["sliders.db", "new/folders/sliders.db", "what?mode=ro#100% é.db", ":memory:"])
    func makesOnePrivateFile(name: String) throws {
        _ = try Store.opened(scratch[name], with: [slider("a", 1)])
        #expect(try FileManager.default.contentsOfDirectory(atPath: Files.folder(of: scratch[name])).count == 1)
        #expect(try #require(try Files.status(of: scratch[name])).st_mode & 0o777 == 0o600)
        #expect(try Store.contents(of: scratch[name]).count == 1)
    }

    @Test(arguments: [
        "touch sliders.db", "echo half > sliders.db-new", "echo stale > sliders.db-wal", "ln -s far/away.db sliders.db",
    ])
    func startsAfreshAfter(command: String) throws {
        try shell(command, in: scratch)
        _ = try Store.opened(scratch.database, with: [slider("a", 1)])
        #expect(try Store.contents(of: scratch.database) == [slider("a", 1)])
    }
}
