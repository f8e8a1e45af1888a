import SliderCore
import SliderProtocol
import SliderSystem

/// Last things on a client's socket.
extension Channel {
    /// Tells a new connection why it is about to be closed, if it is still there to hear.
    func turnAway(_ refusal: Refusal) {
        var line: ByteBuffer = ByteBuffer()
        line.append(Reply.refused(refusal))
        _ = try? line.withBytes(send)
        discardInput()
    }

    /// Closing a socket with bytes unread shows to its client as a reset, not as the end of input.
    func discardInput() {
        shutdown(raw, Int32(SHUT_RD))
        var unwanted: [UInt8] = [UInt8](repeating: 0, count: 4096)
        while let count = try? read(into: &unwanted), count > 0 {}
    }
}
