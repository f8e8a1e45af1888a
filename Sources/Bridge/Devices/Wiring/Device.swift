import SliderRule
import SliderSections

/// Something real that a slider stands for.
///
/// None of its calls waits. One read or write is under way at a time, and each is answered once, perhaps at once.
package protocol Device: AnyObject {
    /// Called whenever the device may have changed, come or gone.
    var onEvent: () -> Void { get set }
    /// What it last said, for `--try`; nil if it does not speak in text.
    var latestText: String? { get }

    func read(then finish: @escaping (ReadResult) -> Void)
    /// The trouble is nil if all went well.
    func write(_ instruction: Instruction, then finish: @escaping (Trouble?) -> Void)
}

extension Device {
    package var latestText: String? { nil }
}

/// What a section says of its device, checked.
package protocol DevicePlan {
    /// What `--check-config` should point out about this machine. It may turn the loop.
    func warnings(_ services: Services) -> [String]
    func makeDevice(in context: DeviceContext) throws -> any Device
}

extension DevicePlan {
    package func warnings(_: Services) -> [String] { [] }
}

/// What a device has to work with.
package struct DeviceContext {
    package let services: Services
    /// Nil for `--try`, which reports to no daemon.
    let health: Health?

    /// Whether the device is only to be read once, perhaps beside a bridge that is running.
    package var isTrial: Bool { health == nil }

    /// Says something that is no fault, but may be a sign of a mistake. Nil withdraws it.
    package func remark(_ text: String?) { health?.remark = text }

    /// An outage that is the slider's fault while it lasts.
    package func outage(ending: String) -> Outage {
        health?.outage(ending: ending) ?? Outage(log: services.log, ending: ending)
    }
}
