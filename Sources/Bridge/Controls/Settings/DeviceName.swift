import SliderCore
import SliderSections
import SliderSystem

/// A device that is there, and what opens it.
package struct Candidate<Handle> {
    package let handle: Handle
    /// What it calls itself.
    package let title: String
    /// What tells it from its twin, such as a path.
    package let place: String
    /// Other names that it answers to.
    let aliases: [String]

    package init(_ handle: Handle, title: String, place: String, aliases: [String] = []) {
        (self.handle, self.title, self.place, self.aliases) = (handle, title, place, aliases)
    }

    /// A section for `--list`. Its `device` is the name, unless another answers to that too.
    package func suggestion(among all: [Candidate]) -> Suggestion {
        let device: String = DeviceName(title).matches(among: all).map(\.place) == [place] ? title : place
        let remark: String = "For its controls, run: sliderbridge --learn \(device.inShellQuotes)"
        return Suggestion(title.sectionName, remark: remark, ["device": device])
    }
}

/// A section's `device`: a name, a part of one in any letter case, or a path.
package struct DeviceName: Hashable, Sendable, CustomStringConvertible {
    package let text: String

    package init(_ text: String) { self.text = text }

    package var path: String? { text.hasPrefix("/") ? text : nil }
    package var description: String { path ?? text.cited }

    /// Those with the whole name if there are any, so that one whose name is a part of another's can be had.
    package func matches<Handle>(among candidates: [Candidate<Handle>]) -> [Candidate<Handle>] {
        let wanted: String = text.lowercased()
        let whole: [Candidate<Handle>] = candidates.filter { candidate in
            ([candidate.title, candidate.place] + candidate.aliases).contains { $0.lowercased() == wanted }
        }
        guard whole.isEmpty else { return whole }
        return candidates.filter {
            ([$0.title] + $0.aliases).contains { $0.lowercased().firstRange(of: wanted) != nil }
        }
    }

    package func choose<Handle>(among candidates: [Candidate<Handle>]) throws(Absence) -> Candidate<Handle> {
        let found: [Candidate<Handle>] = matches(among: candidates)
        guard let first = found.first else {
            let hint: String = NearMiss.hint(for: text, among: candidates.flatMap { [$0.title] + $0.aliases })
            throw Absence(.away, "\(self) is not plugged in\(hint.isEmpty ? "; waiting for it" : hint)")
        }
        guard found.count == 1 else {
            let list: String = found.map { "\($0.title.cited) at \($0.place)" }.joined(separator: ", ")
            throw Absence(.setUp, "\(self) fits several devices; name one of \(list)")
        }
        return first
    }
}

extension Files {
    /// A device's attribute in sysfs, such as its name; nil if it has none.
    package static func attribute(at path: String) -> String? {
        (try? beginning(of: path)).map { String($0[...].droppingLast(while: \.isWhitespace)).onOneLine }
    }

    /// The links in a folder such as `/dev/serial/by-id`, by the names of the files that they lead to.
    package static func links(in folder: String) -> [String: String] {
        let links: [String] = names(in: folder).sorted().map { "\(folder)/\($0)" }
        return Dictionary(links.map { (name(of: chain(from: $0).last ?? $0), $0) }) { first, _ in first }
    }
}

extension String {
    /// A name for the section of the device that has this title.
    var sectionName: String {
        let word: String = Suggestion.word(from: self)
        return word.isEmpty ? "controls" : word
    }

    fileprivate var inShellQuotes: String { "'\(map { $0 == "'" ? #"'\''"# : String($0) }.joined())'" }
}
