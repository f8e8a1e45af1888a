import SliderCore
import SliderLink
import SliderProtocol

extension Export {
    /// The scenes' part of an export. Levels are put `exact`, since a slider may have gone or changed since it was saved.
    static func scenes(matching patterns: [NamePattern], at endpoint: Endpoint) throws(Failure) -> [String] {
        let wanted = PatternSet(orEverything: patterns)
        var (names, lines): ([String], [String]) = ([], [])
        try endpoint.ask([.sceneList]) { names.append($0.word(0)) }
        for name in names {
            var all: [Fields] = []
            try endpoint.ask([.sceneShow(name)]) { all.append($0) }
            let puts: [String] = all.filter { wanted.matches($0.word(0)) }.map {
                "scene-put \(name) \($0.word(0)) \($0.word(1)) muted=\($0.flag("muted")) exact=true"
            }
            // A whole scene loses any slider that has been put in since. Only one that exists can be removed.
            if puts.count == all.count, let first = puts.first { lines += [first, "scene-remove \(name)"] }
            lines += puts
        }
        return lines
    }
}
