import SliderProtocol

/// Finds what clients say is wrong, with a slider's device or with themselves.
///
/// One cause, such as a sound server that has gone, may be the trouble of many. Those with one text share a finding.
enum DeviceTroubles {
    static func find(in reports: [Fields], clients: [Fields]) -> [Diagnosis] {
        let faults: [Fields] = reports.filter { Report($0)?.status == .fault }
        let remarks: [Fields] = reports.filter { Report($0)?.status == .ok && $0["text"] != nil }
        let reported: Set<[String?]> = Set(faults.map { [$0["by"], $0["text"]] })
        let troubled: [Fields] = clients.filter { $0["fault"] != nil && !reported.contains([$0["name"], $0["fault"]]) }
        let problems: [Diagnosis] =
            groups(of: troubled, by: "fault").map(ownFault) + groups(of: faults, by: "text").map(fault)
        let summary: String = "\(reports.isEmpty ? "none" : "\(reports.count)") reported, and no fault"
        return (problems.isEmpty ? [Diagnosis(.ok, "devices", summary)] : problems)
            + groups(of: remarks, by: "text").map(remark)
    }

    /// In the order of their first rows.
    private static func groups(of rows: [Fields], by key: String) -> [(text: String, rows: [Fields])] {
        var groups: [String: [Fields]] = Dictionary(grouping: rows) { $0[key] ?? "" }
        return rows.map { $0[key] ?? "" }.compactMap { text in groups.removeValue(forKey: text).map { (text, $0) } }
    }

    private static func ownFault(_ text: String, of clients: [Fields]) -> Diagnosis {
        let names: [String] = clients.map { $0.sectionHeading ?? "\($0.writer), pid \($0["pid"] ?? "?")" }
        let section: String = clients.contains(where: \.isBridgeSection) ? "; or change bridges.conf" : ""
        return Diagnosis(
            .problem, "fault", "\(names.listed()): \(text)", advice: "put that right, and it clears by itself\(section)"
        )
    }

    private static func fault(_ text: String, in reports: [Fields]) -> Diagnosis {
        let names: [String] = reports.map { $0.word(0) }
        return Diagnosis(
            .problem, "fault", "\(names.listed()): \(text)",
            advice: "\(source(of: reports)); put that right, and it clears by itself", sliders: names)
    }

    private static func remark(_ text: String, in reports: [Fields]) -> Diagnosis {
        let names: [String] = reports.map { $0.word(0) }
        return Diagnosis(
            .note, "devices", "\(names.listed()): \(text)", advice: "\(source(of: reports)), and sees no fault",
            sliders: names)
    }

    private static func source(of reports: [Fields]) -> String {
        let reporters: [String] = Set(reports.map { $0["by"] ?? "a client without a name" }).sorted()
        let since: String = reports.compactMap { $0.time("at") }.min().map(Table.localTime) ?? "?"
        return "\(reporters.listed()) has said so since \(since)"
    }
}
