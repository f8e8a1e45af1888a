import SliderCore
import SliderRule
import SliderSections

/// A section with one device, at work.
final class DeviceSection: RunningSection {
    struct Plan: SectionPlan {
        let slider: String
        /// What the record knows the device by.
        let identity: String
        let policy: Policy
        let device: any DevicePlan

        func warnings(_ services: Services) -> [String] { device.warnings(services) }
        func start(_ services: Services) throws -> any RunningSection { try DeviceSection(self, services) }
    }

    /// How long a device may take to join its slider before `sliderctl doctor` says so.
    private static let startingTime: Duration = .seconds(3)

    private let record: Record
    private let attachment: Attachment
    /// The slider and the device together, as the record knows them.
    private let pair: String

    private init(_ plan: Plan, _ services: Services) throws {
        (record, pair) = (services.record, "\(plan.slider) \(plan.identity)")
        let home = try Attachment.Home(following: [plan.slider], services)
        let health = Health(of: [plan.slider], on: home.link, log: services.log)
        health.expectToWork(
            within: Self.startingTime, on: services.agenda,
            orSay: "the device has given no level yet; see why with sliderbridge --try and the section's name")
        let device: any Device = try plan.device.makeDevice(in: DeviceContext(services: services, health: health))
        let meeting = Record.Entry(.met, plan.slider, by: plan.identity)
        let pairing = Pairing(
            plan.policy, hasMetDevice: record.contains(meeting),
            leftAt: record.things(.rested, by: pair).first.flatMap(Pairing.Agreement.init))
        attachment = Attachment(device, to: plan.slider, as: pairing, health: health, in: home)
        home.link.onNews = { [weak attachment] in attachment?.hear($0) }
        // Having met the device changes nothing for one that wins anyway.
        guard plan.policy.usualStart == .slider else { return }
        attachment.onReview = { [unowned attachment, record] in
            record.note(meeting, isTrue: attachment.pairing.hasMetDevice)
        }
    }

    deinit {
        let present: String? = attachment.looseAgreement?.description
        for rest in record.things(.rested, by: pair).union([present].compactMap(\.self)) {
            record.note(Record.Entry(.rested, rest, by: pair), isTrue: rest == present)
        }
    }

    func move(to place: Int) { attachment.place = place }

    func finish(then done: @escaping () -> Void) {
        attachment.link.catchUp { [weak attachment] in attachment?.finish(then: done) }
    }
}

extension Pairing.Agreement {
    fileprivate var description: String { "\(slider) \(device)" }

    fileprivate init?(_ text: String) {
        let numbers: [Number] = text.split(separator: " ").compactMap { Number(String($0)) }
        guard numbers.count == 2 else { return nil }
        self.init(slider: numbers[0], device: numbers[1])
    }
}
