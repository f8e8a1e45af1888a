import SliderCore
import SliderLink
import SliderProtocol
import SliderSystem

extension Table {
    static func text(of sliders: [SliderDescription]) -> String {
        let label: String = sliders.contains { $0.label != nil } ? "LABEL" : ""
        let rows: [[String]] = sliders.sortedNaturally(by: \.name).map { slider in
            [
                slider.name, slider.reading, Bar.local.drawn(at: slider.state.position),
                [slider.track.min, slider.track.max].map { slider.spelling(of: $0, isExact: true) }.joined(
                    separator: " to "),
                slider.label ?? "",
                slider.remarks.joined(separator: ", "),
            ]
        }
        return text([["NAME", "VALUE", "POSITION", "RANGE", label, ""]] + rows)
    }

    static func text(of ticks: [Tick]) -> String {
        text(ticks.map { ["\($0.value)", "\($0.position)", $0.isPassed ? "passed" : ""] })
    }

    static func text(ofScenes rows: [Fields]) -> String {
        text(
            rows.compactMap(SceneOutline.init).map { scene in
                let settings: SceneSettings = scene.settings
                return [
                    scene.name, "\(scene.count) slider\(scene.count == 1 ? "" : "s")", settings.label ?? "",
                    settings[.over].map { "over \($0)" } ?? "", settings[.order].map { "order \($0)" } ?? "",
                ]
            })
    }

    static func text(ofReports reports: [Fields]) -> String {
        let rows: [[String]] = reports.map {
            [$0.word(0), $0.word(1), $0.time("at").map(localTime) ?? "", $0["by"] ?? "-", $0["text"] ?? ""]
        }
        return text([["NAME", "STATUS", "SINCE", "BY", ""]] + rows)
    }

    static func text(ofClients clients: [Fields]) -> String {
        let keys: [String] = ["name", "program", "pid", "uid", "access", "subscribed", "editing", "fault"]
        let rows: [[String]] = clients.map { client in [client.word(0)] + keys.map { client[$0] ?? "-" } }
        return text([["ID"] + keys.map { $0.uppercased() }] + rows)
    }

    static func text(ofLevels rows: [Fields]) -> String {
        text(rows.map { [$0.word(0), $0.word(1), $0.flag("muted") ? "muted" : ""] })
    }

    static func text(ofHistory entries: [Fields]) -> String {
        let rows: [[String]] = entries.map { entry in
            func level(_ key: String, _ muting: String) -> String {
                (entry[key] ?? "") + (entry.flag(muting) ? " muted" : "")
            }
            return [
                entry.time("at").map(localTime) ?? "", entry.word(0), level("from", "was-muted"), level("to", "muted"),
                entry["cause"] ?? "", entry["by"] ?? "-", entry["uid"] ?? "", entry["program"] ?? "-",
                entry.flag("undone") ? "undone" : "",
            ]
        }
        return text([["TIME", "NAME", "FROM", "TO", "CAUSE", "BY", "UID", "PROGRAM", ""]] + rows)
    }

    /// Milliseconds since 1970 as the clock on the wall had them, to the second.
    static func localTime(_ milliseconds: Int64) -> String {
        var (seconds, time): (time_t, tm) = (.init(milliseconds / 1000), .init())
        localtime_r(&seconds, &time)
        var text = [UInt8](repeating: 0, count: 32)
        let length: Int = strftime(&text, text.count, "%Y-%m-%d %H:%M:%S", &time)
        return String(decoding: text[..<length], as: UTF8.self)
    }
}

extension Fields {
    func word(_ index: Int) -> String { words.dropFirst(index).first ?? "" }
}
