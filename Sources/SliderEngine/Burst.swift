import SliderCore
import SliderProtocol

/// Events about one slider that have been rendered, and go to each subscriber in one piece.
///
/// A fader sends many values in a row, and visiting every subscriber for each would cost more than sending them.
struct Burst: ~Copyable {
    var slider: Slider?
    var lines: ByteBuffer = ByteBuffer()
    var firstSequence: Int = 0
    /// Only value events gather. Any other kind is a burst by itself.
    var kind: Event.Kind = .value
    /// Counts bursts, so that a second matching pattern does not repeat one.
    var number: Int = 0
}
