import SliderProtocol

extension Request {
    /// Nil if the daemon would refuse the line without looking at a slider.
    init?(on line: ArraySlice<UInt8>) {
        guard let request = try? RequestParser.parse(line) else { return nil }
        self = request
    }
}
