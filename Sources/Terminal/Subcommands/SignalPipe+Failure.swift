import SliderSystem

extension SignalPipe {
    static func catching(_ signals: [Int32]) throws(Failure) -> SignalPipe {
        do {
            return try SignalPipe(catching: signals)
        } catch {
            throw Failure(.refused, "cannot catch signals: \(error)")
        }
    }
}
