import SliderCore
import SliderSystem

/// A position drawn with characters.
enum Bar {
    case blocks, ascii

    private static let cells: Int = 20

    /// The kind that this process's locale can show.
    static let local: Bar = Environment.process.hasUnicodeLocale ? .blocks : .ascii

    func drawn(at position: Number) -> String {
        let (full, empty): (String, String) = self == .blocks ? ("█", "░") : ("#", "-")
        let filled: Int = Int((Double(position.clamped(to: 0...1)) * Double(Self.cells)).rounded())
        return String(repeating: full, count: filled) + String(repeating: empty, count: Self.cells - filled)
    }
}
