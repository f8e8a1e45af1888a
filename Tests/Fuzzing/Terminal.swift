import SliderPanel

/// The input is the same whether its bytes come together or one at a time.
@_cdecl("LLVMFuzzerTestOneInput")
public func fuzz(_ start: UnsafePointer<UInt8>, _ count: Int) -> CInt {
    let bytes = UnsafeBufferPointer(start: start, count: count)
    var (whole, piecemeal) = (InputDecoder(), InputDecoder())
    let together = whole.decode(bytes) + whole.giveUp()
    precondition(bytes.flatMap { piecemeal.decode([$0]) } + piecemeal.giveUp() == together)
    return 0
}
