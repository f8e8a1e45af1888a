import SliderLink

extension Link {
    /// Enough to take all that the daemon keeps for a subscriber, and still to end under a flood.
    private static var readsInOneGo: Int { 128 }

    /// Sends what it can and hands over what has arrived, without waiting.
    func receiveAvailable(_ receive: (LinkNews<Tag>) -> Void) {
        for _ in 0..<Self.readsInOneGo {
            let hasRead: Bool = serve()
            while let news = next() { receive(news) }
            guard hasRead else { return }
        }
    }
}
