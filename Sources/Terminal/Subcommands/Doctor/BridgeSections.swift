import SliderProtocol
import SliderSystem

/// Finds the sections of `sliderbridge` that do not run. Each is known by its name as a client.
enum BridgeSections {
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

    /// The heading in the bridge's file, if this `CLIENT` row is that of a section.
    var sectionHeading: String? {
        guard isBridgeSection, let name = self["name"] else { return nil }
        return "[\(name.split(separator: "/", maxSplits: 2).dropFirst().joined(separator: " "))]"
    }
}
