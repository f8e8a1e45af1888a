import SliderConfig
import SliderSystem

/// A file is refused or understood, and what `--check-config` prints of it is understood in the same way.
@_cdecl("LLVMFuzzerTestOneInput")
public func fuzz(_ start: UnsafePointer<UInt8>, _ count: Int) -> CInt {
    func parse(_ bytes: some Sequence<UInt8>) -> Configuration? {
        try? Configuration(
            parsing: Array(bytes), path: "/etc/sliderd.conf", environment: Environment(["HOME": "/home"]))
    }
    guard let text = parse(UnsafeBufferPointer(start: start, count: count))?.text else { return 0 }
    precondition(parse(text.utf8)?.text == text, "the printed file reads differently")
    return 0
}
