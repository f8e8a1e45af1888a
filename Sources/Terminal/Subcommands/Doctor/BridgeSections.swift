import SliderProtocol
import SliderSystem

/// Finds the sections of `sliderbridge` whose trouble no report can tell of. Each is known by its name as a client.
enum BridgeSections {
    /// The kinds that report on a slider as soon as they have one. The others may have nothing to report.
    private static let deviceKinds: [Substring] = ["pulse", "alsa", "backlight", "file", "command", "topic"]

    /// The names of those that have a device, and have not got as far as a slider to report on.
    static func silent(among clients: [Fields], reports: [Fields]) -> [String] {
        Set(clients.compactMap { $0["name"] }).subtracting(reports.compactMap { $0["by"] }).sorted().filter {
            let parts: [Substring] = $0.split(separator: "/")
            return parts.count > 2 && parts[0] == "bridge" && deviceKinds.contains(parts[1])
        }
    }

    static func diagnosis(ofSilent client: String) -> Diagnosis {
        let parts: [Substring] = client.split(separator: "/", maxSplits: 2)
        return Diagnosis(
            .problem, "section", "[\(parts[1]) \(parts[2])] has not joined its device to a slider",
            advice: "see why with: sliderbridge --try \(parts[2]), and: journalctl --user -u sliderbridge")
    }

    /// Never a problem, since the user's bridge may serve another daemon, or be stopped on purpose.
    static func missing(among clients: [Fields]) -> [Diagnosis] {
        let paths = StandardPaths()
        let file: (path: String, bytes: [UInt8])? = try? paths.configurationFile(at: nil, orNamed: "bridges.conf")
        let running: [Fields] = clients.filter(\.isBridgeSection)
        var ignored = Faults()
        let absent: [String] = INISection.all(in: file?.bytes ?? [], layout: [], faults: &ignored).filter { section in
            let client: String = ["bridge", section.heading?.kind, section.heading?.name].compactMap(\.self)
                .joined(separator: "/")
            return section.heading != nil && !running.contains { $0["name"] == client }
        }.map(\.title)
        if running.isEmpty, file == nil ? paths.hasEnabled("sliderbridge.service") : !absent.isEmpty {
            let advice: String = "see why with: systemctl --user status sliderbridge, and: sliderbridge --check-config"
            return [Diagnosis(.note, "bridge", "no sliderbridge is connected, so no device follows", advice: advice)]
        }
        guard let file, !absent.isEmpty else { return [] }
        return [
            Diagnosis(
                .note, "bridge", "the bridge does not run \(absent.listed()) of \(file.path)",
                advice: "if sliderbridge --check-config finds no fault: systemctl --user reload sliderbridge")
        ]
    }
}

extension Fields {
    /// Whether this `CLIENT` row is that of a section.
    var isBridgeSection: Bool { self["name"]?.hasPrefix("bridge/") == true }
}
