import SliderCore
import SliderLink
import SliderProtocol
import SliderSystem

extension LineConnection {
    /// Enough to take all that the daemon keeps for a subscriber, and still to end under a flood.
    private static let readsInOneGo: Int = 128

    /// Sends what it can and hands over what has arrived, without waiting.
    func receiveAvailable(_ receive: (Response) throws(SliderError) -> Void) throws(SliderError) {
        for _ in 0..<Self.readsInOneGo {
            var interests: [pollfd] = [interest]
            guard (try? poll(&interests, until: .now)) == true else { return }
            guard (try? exchange()) != nil else { throw .disconnected }
            while let line = nextLine() { try receive(Response(line: line)) }
        }
    }
}
