extension String {
    /// The text's UTF-8 in one piece, which is several times faster to scan than the `utf8` view.
    @inlinable @inline(__always)
    package func withBytes<Result>(_ body: (UnsafeBufferPointer<UInt8>) -> Result) -> Result {
        var text: String = self
        return text.withUTF8(body)
    }
}
