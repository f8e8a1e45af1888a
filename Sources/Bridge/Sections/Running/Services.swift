import SliderCore
import SliderLink
import SliderProtocol
import SliderSystem

/// What the bridge gives a section to work with. Each has a copy, with its own heading in the log.
package struct Services {
    /// What sections have in common, by its type.
    private final class Commons {
        struct Slot {
            weak var object: AnyObject?
        }

        var slots: [ObjectIdentifier: Slot] = [:]
        var findings: [ObjectIdentifier: Any] = [:]
    }

    /// How long the daemon may take to greet a connection before that is made again.
    private static let patience: Duration = .seconds(10)

    package let loop: EventLoop
    package let record: Record
    /// Where the daemon listens.
    package let socket: String
    package private(set) var log: SectionLog
    /// The section's name towards the daemon.
    package private(set) var client: String = "bridge"

    private let daemonAbsence: Outage
    private let commons = Commons()

    package init(loop: EventLoop, socket: String, record: Record, log: SectionLog) {
        (self.loop, self.socket, self.record, self.log) = (loop, socket, record, log)
        daemonAbsence = Outage(log: log, ending: "connected to \(socket)")
    }

    package var agenda: Agenda { loop.agenda }

    package func given(to section: Section) -> Services {
        var services: Services = self
        (services.log.heading, services.client) = (section.heading, section.client)
        return services
    }

    /// A connection that starts with `greeting`, in which a `subscribe` must ask for definitions.
    package func link(greeting: [Request]) throws(Refusal) -> DaemonLink {
        let endpoint = Endpoint(socket: socket, client: client, wait: Self.patience)
        return DaemonLink(
            over: try SocketTransport(to: endpoint, greeting: greeting, on: loop, log: log, absence: daemonAbsence))
    }

    /// The one object of its type, such as a broker's connection. It is made if no section holds on to it.
    package func shared<Object: AnyObject, Failure>(_ make: () throws(Failure) -> Object) throws(Failure) -> Object {
        let key = ObjectIdentifier(Object.self)
        if let object = commons.slots[key]?.object as? Object { return object }
        let object: Object = try make()
        commons.slots[key] = Commons.Slot(object: object)
        return object
    }

    /// The one finding of its type, such as a server's devices. It never changes, so it is for errands like `--list`.
    package func once<Finding>(_ find: () -> Finding) -> Finding {
        let key = ObjectIdentifier(Finding.self)
        if let finding = commons.findings[key] as? Finding { return finding }
        let finding: Finding = find()
        commons.findings[key] = finding
        return finding
    }
}
