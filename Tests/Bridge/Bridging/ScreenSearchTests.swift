import SliderCore
import SliderDevices
import SliderSections
import TestSupport
import Testing

final class ScreenSearchTests {
    private let scratch: Scratch
    private let world = World()
    private var finds = 0

    init() throws { scratch = try Scratch() }

    private func startSearch() -> ScreenSearch? {
        ScreenSearch(for: Backlight(device: nil, classFolder: scratch.path), on: world.timers) { [unowned self] in
            finds += 1
        }
    }

    @Test(arguments: [(0, 1), (60, 1), (120, 0)])
    func aScreenIsFoundOnceUnlessItIsMinutesLate(seconds: Int, expected: Int) throws {
        try scratch.write("leds/input3::capslock/brightness", "0\n")
        let search = try #require(startSearch())
        defer { extendLifetime(search) }
        try world.run(for: .seconds(seconds))
        #expect(finds == 0)
        try scratch.write("backlight/panel/type", "raw\n")
        try world.rest()
        #expect(finds == expected)
    }

    @Test func thereIsNoSearchForAScreenThatIsThere() throws {
        try scratch.write("backlight/panel/type", "raw\n")
        #expect(startSearch() == nil)
    }
}
