import SliderCore
import SliderSystem

/// Something that a test needed did not happen.
package struct TestFailure: Error, CustomStringConvertible {
    package let description: String

    package init(_ description: String) { self.description = description }
}

/// How long a test waits before it calls something missing. Long, since only a failing test waits it out.
package let patience: Duration = .seconds(60)

/// Waits until `condition` holds.
package func eventually(_ what: @autoclosure () -> String, _ condition: () throws -> Bool) throws {
    let deadline: Instant = .now + patience
    while try !condition() {
        guard .now < deadline else { throw TestFailure("gave up waiting until \(what())") }
        usleep(3000)
    }
}
