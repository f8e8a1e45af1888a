#if Bridge
import SliderCore
import SliderDevices
import SliderProtocol
import SliderRule
import SliderSections
import SliderSystem

/// A slider for each application that is playing.
final class ApplicationsSection: RunningSection {
    /// How long a slider outlasts its application's streams, so that it is still there for the next song.
    private static let grace: Duration = .seconds(30)
    private static let mostApplications: Int = 100

    private let plan: Applications
    private let services: Services
    private let server: PulseServer
    private let home: Attachment.Home
    private let health: Health
    private let absence: Outage
    private let timer: Timer
    private var playing: [String: (device: PulseDevice, attachment: Attachment)] = [:]
    /// When each slider that has no stream is to go.
    private var expiries: [String: Instant] = [:]
    private var place: Int = 0
    private var isListing: Bool = false
    private var isListOutdated: Bool = true

    init(_ plan: Applications, _ services: Services) throws {
        (self.plan, self.services, timer) = (plan, services, Timer(on: services.agenda))
        server = try PulseServer(watching: [.stream], on: services.loop)
        home = try Attachment.Home(following: [plan.prefix + "*"] + [plan.policy.master].compactMap(\.self), services)
        health = Health(of: [], on: home.link, log: services.log)
        absence = health.outage(ending: "the sound server is there now")
        for slider in made { expiries[slider] = .now + Self.grace }
        timer.onFire = { [weak self] in self?.advance() }
        home.link.onNews = { [weak self] in self?.hear($0) }
        server.onEvent = { [unowned self] in
            isListOutdated = true
            timer.fireSoon()
            for (device, _) in playing.values { device.onEvent() }
        }
    }

    private var made: Set<String> { services.record.things(.made, by: services.client) }

    func move(to place: Int) {
        self.place = place
        for (_, attachment) in playing.values { attachment.place = place }
    }

    func finish(then done: @escaping () -> Void) {
        home.link.catchUp { [weak self] in
            let attachments: [Attachment] = self?.playing.values.map(\.attachment) ?? []
            var busy: Int = attachments.count
            if busy == 0 { done() }
            for attachment in attachments {
                attachment.finish {
                    busy -= 1
                    if busy == 0 { done() }
                }
            }
        }
    }

    private func hear(_ news: DaemonNews) {
        if case .update(let update) = news {
            playing[update.slider.name]?.attachment.hear(news)
            guard case .removed = update.event else { return }
        } else {
            for (_, attachment) in playing.values { attachment.hear(news) }
        }
        guard home.link.isReady else { return }
        // One that someone has removed is no longer ours, whoever defines it next.
        for slider in made where home.link.mirror[slider] == nil { note(slider, isMade: false) }
        if let master = plan.policy.master, home.link.mirror[master] == nil { define(master) }
        timer.fireSoon()
    }

    /// At full, it changes nothing until someone moves it.
    private func define(_ master: String) {
        let full = Reading(Setting(level: 100))
        let definition = try? Definition(
            ofSlider: master, for: full, nature: .sound(.speaker), policy: Policy())
        home.link.ask(.define(master, definition?.settings ?? []))
    }

    /// A new application has to wait for its slider's level.
    private func advance() {
        guard home.link.isReady, !isListing else { return }
        guard !isListOutdated else { return list() }
        for (slider, expiry) in expiries where expiry <= .now { retire(slider) }
        timer.deadline = expiries.values.min()
    }

    private func list() {
        (isListing, isListOutdated) = (true, false)
        server.find(.stream) { [weak self] result in
            self?.isListing = false
            switch result {
            case .success: self?.absence.end()
            case .failure(let trouble): self?.absence.begin("\(trouble.message); waiting for it")
            }
            self?.follow(Set(((try? result.get()) ?? []).map(\.name)))
            self?.timer.fireSoon()
        }
    }

    private func follow(_ applications: Set<String>) {
        for slider in playing.keys where expiries[slider] == nil { expiries[slider] = .now + Self.grace }
        for application in applications {
            let slider: String = plan.prefix + application
            expiries[slider] = nil
            guard playing[slider] == nil, playing.count < Self.mostApplications, slider != plan.policy.master else {
                continue
            }
            // A slider that exists, as one that the user has defined does, is applied to the first stream.
            var policy: Policy = plan.policy
            if !made.contains(slider), home.link.mirror[slider] != nil { policy.start = policy.start ?? .slider }
            let device = PulseDevice(.application(application), on: server) { [weak self] in self?.limit(for: slider) }
            let attachment = Attachment(
                device, to: slider, as: Pairing(policy, hasMetDevice: false),
                health: Health(of: [slider], on: home.link, log: services.log), in: home)
            attachment.place = place
            attachment.onDefine = { [weak self] in self?.note(slider, isMade: true) }
            playing[slider] = (device, attachment)
        }
    }

    private func limit(for slider: String) -> Setting? {
        plan.policy.movesDevice ? playing[slider]?.attachment.wantedSetting : nil
    }

    private func retire(_ slider: String) {
        (expiries[slider], playing[slider]) = (nil, nil)
        guard made.contains(slider) else { return }
        services.log(.info, "removing the slider \(slider.cited)")
        home.link.ask(.remove(slider))
    }

    private func note(_ slider: String, isMade: Bool) {
        services.record.note(Record.Entry(.made, slider, by: services.client), isTrue: isMade)
    }
}
#endif
