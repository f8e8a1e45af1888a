import SliderCore
import SliderProtocol
import Testing

@testable import SliderSubcommands

/// A command line written as one string, with double quotes around spaces.
func job(_ line: String) throws -> Job { try Job(Arguments(Words.split(ArraySlice(line.utf8)))) }

func response(_ line: String) -> Response { Response(line: ArraySlice(line.utf8)) }

func event(_ line: String) throws -> Event {
    guard case .event(let event) = response("EVENT " + line) else { throw Refusal(.syntax, "no event: \(line)") }
    return event
}

func slider(
    _ definition: String = "", value: Number, restore: Number? = nil, target: Number? = nil, isEditing: Bool = false
) throws -> SliderDescription {
    let definition = try Definition(parsing: definition)
    let track = try Track(definition)
    let state = SliderState(
        name: "a", value: value, position: track.position(of: value), isEditing: isEditing, restore: restore,
        target: target)
    return SliderDescription(state: state, definition: definition, track: track)
}

func at(_ milliseconds: Int) -> Instant { Instant(nanoseconds: 0) + .milliseconds(milliseconds) }
