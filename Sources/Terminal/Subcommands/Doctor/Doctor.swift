import SliderCore
import SliderLink
import SliderPanel
import SliderProtocol
import SliderSystem

/// Answers "why does it not work?", and changes nothing.
struct Doctor {
    /// Enough for a minute of 20 fights, since the history keeps 100 entries of a slider.
    private static let entryLimit: Int = 2000

    private let isJSON: Bool
    /// Why it is this socket.
    private let choice: String

    init(_ arguments: Arguments) throws(Failure) {
        isJSON = try arguments.isOn("json")
        choice =
            if arguments["socket"] != nil {
                "from --socket"
            } else if try arguments.isOn("system") {
                "the system service's"
            } else {
                Environment.process["SLIDERD_SOCKET"] == nil ? "the usual one" : "from SLIDERD_SOCKET"
            }
    }

    func run(against endpoint: Endpoint) throws(Failure) -> ExitStatus {
        let found: [Diagnosis] = examine(endpoint)
        try Console.print(isJSON ? found.map { $0.json.text + "\n" }.joined() : found.table)
        return found.contains { $0.status == .problem } ? .refused : .done
    }

    private func examine(_ endpoint: Endpoint) -> [Diagnosis] {
        var found: [Diagnosis] = [.init(.ok, "socket", "\(endpoint.socket) (\(choice))")]
        do throws(Failure) {
            let replies: [Fields] = try endpoint.ask([.hello(client: nil), .status])
            found += Self.daemon(hello: replies[0], status: replies[1])
            let clients: [Fields]? = try Self.rows(of: .clients, from: endpoint)?.filter {
                $0.integer("pid") != Int(getpid())
            }
            found.append(Self.connections(of: clients, status: replies[1]))
            found += clients.map(BridgeSections.missing) ?? []
            let reports: [Fields]? = try Self.rows(of: .reports([]), from: endpoint)
            found += reports.map { DeviceTroubles.find(in: $0, clients: clients ?? []) } ?? []
            let entries: [Fields] = try Self.rows(of: .history([], limit: Self.entryLimit), from: endpoint) ?? []
            found += Fights.find(in: entries, at: Int64(time(nil)) * 1000)
            let stuck: [SliderDescription] = try endpoint.rows(of: .list([])) { row in
                row.flag("editing") || row["output"] != nil ? SliderDescription(row) : nil
            }
            return found + Self.holds(among: stuck, clients: clients ?? []) + Self.silenced(among: stuck)
        } catch {
            return absence(error, at: endpoint)
        }
    }

    /// Nil if the daemon is too old for the request, or the socket does not allow it.
    private static func rows(of request: Request, from endpoint: Endpoint) throws(Failure) -> [Fields]? {
        do {
            return try endpoint.rows(of: request, as: \.self)
        } catch {
            guard error.status == .refused else { throw error }
            return nil
        }
    }

    /// It only looks for other sockets, since connecting to one could start a daemon.
    private func absence(_ failure: Failure, at endpoint: Endpoint) -> [Diagnosis] {
        let isSystem: Bool = endpoint.socket == StandardPaths.systemSocket
        let log: String = "journalctl \(isSystem ? "" : "--user ")-u sliderd"
        let daemon = Diagnosis(
            .problem, "daemon", failure.message,
            advice: "if it does not start or answer, see why with: sliderd --check-config, and: \(log)")
        let others: [String] = [StandardPaths().clientSocket(), StandardPaths.systemSocket].filter {
            $0 != endpoint.socket && (try? Files.status(of: $0))?.isSocket == true
        }
        let socket = Diagnosis(
            .note, "socket", "sliderctl \(Release.version) tried \(endpoint.socket) (\(choice))",
            advice: "if the daemon listens elsewhere, give --socket PATH or --system")
        return [daemon, socket]
            + others.map {
                Diagnosis(.note, "socket", "there is another at \($0)", advice: "try: sliderctl --socket \($0) doctor")
            }
    }

    private static func daemon(hello: Fields, status: Fields) -> [Diagnosis] {
        let version: String = hello["version"] ?? "?"
        let seconds: Int = status.integer("uptime") ?? 0
        let uptime: String = seconds < 120 ? "\(seconds)s" : seconds < 7200 ? "\(seconds / 60)m" : "\(seconds / 3600)h"
        let text: String =
            "sliderd \(version), up \(uptime), with \((status.integer("sliders") ?? 0).sliders); sliderctl \(Release.version)"
        let restart: String =
            "the two differ; after an upgrade, restart with: systemctl --user try-restart 'slider*.service'"
        let isCurrent: Bool = version == Release.version
        let storage: Diagnosis =
            status["storage"] == "ok"
            ? .init(.ok, "storage", "saving works, with \(status["durability"] ?? "?") durability")
            : .init(
                .problem, "storage", "changes cannot be saved, and are lost if the daemon stops",
                advice: "check the disk and its free space; the daemon keeps trying, and its log has the cause")
        return [Diagnosis(isCurrent ? .ok : .problem, "daemon", text, advice: isCurrent ? nil : restart), storage]
    }

    private static func connections(of clients: [Fields]?, status: Fields) -> Diagnosis {
        guard let clients else {
            let count: Int = (status.integer("connections") ?? 1) - 1
            return Diagnosis(.ok, "clients", "\(count) besides this one; the daemon does not say who on this socket")
        }
        let groups: [String: [Fields]] = Dictionary(grouping: clients) {
            $0.isBridgeSection ? "sliderbridge" : $0.writer
        }
        let names: [String] = groups.sorted { $0.key < $1.key }.map { name, all in
            all.count > 1 ? "\(name) x\(all.count)" : name
        }
        return Diagnosis(.ok, "clients", names.isEmpty ? "nobody else is connected" : names.listed(atMost: 8))
    }

    private static func holds(among sliders: [SliderDescription], clients: [Fields]) -> [Diagnosis] {
        let editors: [Fields] = clients.filter { $0.integer("editing") != 0 }
        return sliders.filter(\.state.isEditing).map { slider in
            let suspects: [String] = editors.filter { $0["name"] == slider.holder }.map {
                "\($0.writer), pid \($0["pid"] ?? "?")"
            }
            let holder: String =
                suspects.isEmpty ? slider.holder ?? "a client without a name" : suspects.joined(separator: " or ")
            return Diagnosis(
                .note, "held", "\(slider.name) is held by \(holder), so others' writes are refused",
                advice: "if that is stuck, let go with: sliderctl drag-end \(slider.name) --force",
                sliders: [slider.name])
        }
    }

    private static func silenced(among sliders: [SliderDescription]) -> [Diagnosis] {
        let members: [SliderDescription] = sliders.filter {
            $0.state.output == $0.track.min && $0.state.value > $0.track.min
        }
        return Dictionary(grouping: members) { $0.master ?? "" }.sorted { $0.key < $1.key }.map { master, members in
            let names: [String] = members.map(\.name)
            return Diagnosis(
                .note, "master", "\(master) keeps the output of \(names.listed()) at the minimum",
                advice: "raise or unmute it; see: sliderctl list \(master)", sliders: names)
        }
    }
}
