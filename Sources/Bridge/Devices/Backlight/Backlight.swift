import SliderCore
import SliderRule
import SliderSections
import SliderSystem

/// A screen's backlight or an LED, as the kernel shows it in a folder of sysfs.
package struct Backlight: DevicePlan, FileBacked {
    private static let classes: [String] = ["backlight", "leds"]
    /// The kernel's documentation asks for this order among the ways to one screen.
    private static let typesByPreference: [String] = ["firmware", "platform", "raw"]

    /// A name in one of the classes, or a folder's path; nil for the best screen.
    private let device: String?
    private let classFolder: String

    package init(device: String?, classFolder: String = "/sys/class") {
        (self.device, self.classFolder) = (device, classFolder)
    }

    /// The folders of the screens, best first. With two graphics cards, only one's connector leads to the screen.
    package var screens: [String] {
        func rank(_ folder: String) -> (isOff: Int, type: Int, isUnknown: Int) {
            let type: String = (try? Files.beginning(of: "\(folder)/type")) ?? ""
            let connector: String = (try? Files.beginning(of: "\(folder)/device/enabled")) ?? ""
            return (
                connector.hasPrefix("disabled") ? 1 : 0,
                Self.typesByPreference.firstIndex(where: type.hasPrefix) ?? Self.typesByPreference.count,
                connector.hasPrefix("enabled") ? 0 : 1
            )
        }
        return folders(in: "backlight").sorted { rank($0) < rank($1) }
    }

    package var hasScreen: Bool { !screens.isEmpty }

    var lights: [String] { folders(in: "leds") }

    package func makeDevice(in context: DeviceContext) throws -> any Device { try WatchedDevice(self, in: context) }

    package func warnings(_: Services) -> [String] { [Result(catching: folder).trouble?.message].compactMap(\.self) }

    func read(watching watch: FileWatch.Aim) throws(Trouble) -> FileReading {
        let folder: String = try folder()
        // The kernel signals a change on the last two, but on some hardware only the first holds what was asked.
        watch(at: ["brightness", "actual_brightness", "brightness_hw_changed"].map { "\(folder)/\($0)" })
        let scale: PercentScale = try Self.scale(of: folder)
        let text: String = try Self.text(of: "\(folder)/brightness")
        let outcome: TextReader.Outcome? = text.firstNumberWord?.whole.map { raw in
            let setting = Setting(level: scale.percent(of: raw))
            return .reading(
                Reading(setting, of: .light(Self.role(of: folder)), step: scale.step, origin: Files.name(of: folder)))
        }
        return FileReading(outcome ?? .unreadable("is no whole number"), of: Array(text.utf8))
    }

    func write(_ instruction: Instruction) throws(Trouble) -> Reading? {
        let folder: String = try folder()
        let isScreen: Bool = Self.role(of: folder) == .screen
        let raw: Int = max(try Self.scale(of: folder).raw(at: instruction.setting.level), isScreen ? 1 : 0)
        do {
            try Files.overwrite("\(folder)/brightness", with: "\(raw)\n")
        } catch {
            let refusal: String = "cannot write \(folder)/brightness: \(error)"
            guard [EACCES, EPERM, EROFS].contains(error.code) else { throw Trouble(refusal) }
            do {
                try Logind.setBrightness(raw, of: Files.name(of: folder), inClass: isScreen ? "backlight" : "leds")
            } catch {
                throw Trouble(
                    "\(refusal); nor can logind: \(error.message); log in at the machine, or join the group video")
            }
        }
        return nil
    }

    private func folder() throws(Trouble) -> String {
        let candidates: [String] =
            device.map { device in
                device.contains("/") ? [device] : Self.classes.map { "\(classFolder)/\($0)/\(device)" }
            } ?? screens
        guard let folder = candidates.first(where: { access("\($0)/brightness", F_OK) == 0 }) else {
            let names: [String] = (screens + lights).map(Files.name)
            let which: String = device.map { " \($0.cited)\(NearMiss.hint(forDevice: $0, among: names))" } ?? ""
            throw Trouble("there is no backlight\(which)", isAbsence: true)
        }
        return folder
    }

    private func folders(in deviceClass: String) -> [String] {
        let folder: String = "\(classFolder)/\(deviceClass)"
        return Files.names(in: folder).sorted().map { "\(folder)/\($0)" }
    }

    private static func role(of folder: String) -> Role {
        Files.name(of: Files.folder(of: folder)) == "leds" ? .plain : .screen
    }

    private static func scale(of folder: String) throws(Trouble) -> PercentScale {
        let path: String = "\(folder)/max_brightness"
        guard let full = try text(of: path).firstNumberWord?.whole, (1...Int(Int32.max)).contains(full) else {
            throw Trouble("\(path) does not hold a whole number above 0", isAbsence: true)
        }
        return PercentScale(full: full)
    }

    private static func text(of path: String) throws(Trouble) -> String {
        do {
            return try Files.beginning(of: path)
        } catch {
            throw Trouble("cannot read \(path): \(error)", isAbsence: true)
        }
    }
}
