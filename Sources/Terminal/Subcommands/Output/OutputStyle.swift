import SliderLink

/// How results are printed.
enum OutputStyle: Equatable {
    case plain
    case json
    case template(Template)

    init(_ arguments: Arguments) throws(Failure) {
        switch (try arguments.template(), try arguments.isOn("json")) {
        case (nil, false): self = .plain
        case (nil, true): self = .json
        case (let template?, false): self = .template(template)
        case (.some, true): throw .usage("give --format or --json, not both")
        }
    }
}

extension Arguments {
    func template() throws(Failure) -> Template? { try value("format", Template.init(parsing:)) }
}
