import SliderCore
import SliderProtocol

/// Runs one of the checks that the daemon shares with its clients, and fails as the daemon would have.
func checking<Value>(_ check: () throws(Refusal) -> Value) throws(SliderError) -> Value {
    do {
        return try check()
    } catch {
        throw SliderError(error)
    }
}

/// A name such as `force=true` would otherwise read as an option, and the next word as the name.
func checked(_ name: String) throws(SliderError) -> String {
    try checking { () throws(Refusal) in try Spelling.name(name) }
}

func checked(_ patterns: [String]) throws(SliderError) -> [NamePattern] {
    try checking { () throws(Refusal) in try patterns.map(NamePattern.init(parsing:)) }
}

/// To the daemon no pattern means every slider, which a list that came out empty does not.
func checkedSelection(_ patterns: [String]) throws(SliderError) -> [NamePattern] {
    guard !patterns.isEmpty else { throw SliderError(Refusal(.invalid, "the list of patterns is empty")) }
    return try checked(patterns)
}
