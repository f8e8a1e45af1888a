import SliderBridging
import SliderCore
import SliderLink
import SliderProtocol
import SliderSections
import SliderServer
import SliderSubcommands
import SliderSystem

/// The pages. Commands, flags and keys come from the tables that the programs parse with, and prose from the docs.
extension ManPage {
    static func all(in project: Project) throws(Failure) -> [ManPage] {
        let configuration: Markdown = try project.docs("configuration")
        let pages: [ManPage] = [
            try sliderctl(configuration), try file(configuration, in: project), try wire(in: project),
            try python(in: project), try sliderd(configuration, in: project), try sliderbridge(in: project),
            try sliderweb(in: project),
        ]
        return pages.map { page in
            let others: [String] = pages.filter { $0.name != page.name }.map { "`\($0.name)`(\($0.number))" }
            var page: ManPage = page
            page.section("See also", [.paragraph(others.joined(separator: ", "))])
            return page
        }
    }

    private static func sliderd(_ docs: Markdown, in project: Project) throws(Failure) -> ManPage {
        let summary: String = "keep named sliders, and share them over a Unix socket"
        var page = ManPage(service: DaemonOptions.self, 8, summary: summary, docs: docs)
        try page.copy("Paths", "Starting", "Signals", from: docs)
        try page.append(chapters: "services", "backup", "upgrading", "troubleshooting", of: project)
        return page
    }

    private static func sliderbridge(in project: Project) throws(Failure) -> ManPage {
        let docs: Markdown = try project.docs("bridges")
        let summary: String = "keep sound, backlights and other devices in step with sliders"
        var page = ManPage(service: BridgeOptions.self, 1, summary: summary, docs: docs)
        page.append(docs.sections)
        try page.append(chapters: "devices", "sound", "commands", "mqtt", "controls", "who-wins", of: project)
        for kind in Kind.all {
            page.section("Keys of \(kind.heading)", [.paragraph(kind.summary + ".")])
            for key in kind.keys { page.term("`\(key.name)`", key.help) }
        }
        return page
    }

    private static func sliderweb(in project: Project) throws(Failure) -> ManPage {
        let docs: Markdown = try project.docs("web")
        var page = ManPage("sliderweb", 1, summary: "put the sliders on a phone, a tablet or a kiosk")
        page.section("Synopsis", [.paragraph("`sliderweb` [PATTERN...] [FLAG...]")])
        page.section("Description", docs.introduction + docs.sections)
        try page.append(chapters: "web-access", "http", "embedding", of: project)
        return page
    }

    private static func file(_ docs: Markdown, in project: Project) throws(Failure) -> ManPage {
        var page = ManPage("sliderd.conf", 5, summary: "the configuration file of sliderd")
        page.section(
            "Synopsis", [.paragraph("~/.config/sliderd/sliderd.conf"), .paragraph("/etc/sliderd/sliderd.conf")])
        page.section("Description", docs.introduction)
        try page.copy("The file", "Daemon keys", from: docs)
        page.section("Slider keys")
        for option in Command.define.syntax.options {
            page.term("`\(option.key)` = \(option.kind.placeholder)", option.summary + option.kind.unlistedKeywords)
        }
        page.section("Pairs and masters", try project.docs("groups").section("In the configuration file"))
        try page.copy("Spelling", "Checking", from: docs)
        return page
    }

    private static func wire(in project: Project) throws(Failure) -> ManPage {
        let docs: Markdown = try project.docs("protocol")
        var page = ManPage("sliderd-protocol", 7, summary: "the line protocol of sliderd")
        page.section("Synopsis")
        for command in Command.allCases { page.term("`\(command.usage)`", command.syntax.summary) }
        page.section("Description", docs.introduction + docs.sections)
        try page.append(chapters: "definitions", "moving", "groups", "scenes", "drags", "events", of: project)
        return page
    }

    private static func python(in project: Project) throws(Failure) -> ManPage {
        let docs: Markdown = try project.docs("python")
        var page = ManPage("sliderd-python", 7, summary: "the Python library of sliderd")
        page.section("Description", docs.introduction + docs.sections)
        return page
    }

    private static func sliderctl(_ docs: Markdown) throws(Failure) -> ManPage {
        var page = ManPage("sliderctl", 1, summary: Subcommand.purpose)
        page.section("Synopsis", [.paragraph("`sliderctl` [FLAG...] COMMAND [ARGUMENT...]")])
        page.section("Common uses", [examples(Subcommand.commonUses)])
        let spellings: String =
            "These may stand before or after the command. A command's own are also written KEY=VALUE."
        page.section("Flags", [.paragraph(spellings)])
        page.append(Subcommand.globalFlags)
        for group in Subcommand.Group.allCases {
            page.section(group.rawValue)
            for subcommand in Subcommand.all where subcommand.group == group { page.append(subcommand) }
        }
        page.section("Templates", [.paragraph(TemplateField.notation)])
        for field in TemplateField.allCases { page.term("`{\(field.rawValue)}`", field.summary) }
        try page.copy("Paths", from: docs)
        page.section("Exit status")
        for status in ExitStatus.allCases { page.term("`\(status.rawValue)`", status.summary) }
        return page
    }

    /// The start of the page of a program that takes nothing but flags.
    private init<Options: ServiceOptions>(service _: Options.Type, _ number: Int, summary: String, docs: Markdown) {
        self.init(Options.program, number, summary: summary)
        section("Synopsis", [.paragraph("`\(Options.program)` [FLAG...]")])
        section("Description", docs.introduction)
        section("Flags")
        for flag in Options.flags { term("`\(flag.usage)`", flag.summary) }
    }

    private mutating func copy(_ titles: String..., from docs: Markdown) throws(Failure) {
        for title in titles { section(title, try docs.section(title)) }
    }

    private mutating func append(chapters names: String..., of project: Project) throws(Failure) {
        for name in names { append(try project.docs(name).chapter) }
    }

    private mutating func append(_ subcommand: Subcommand) {
        let aliases: [String] = subcommand.aliases.map { "It is also called `\($0)`." }
        append([.heading(level: 3, subcommand.usage), .paragraph("\(subcommand.summary).")])
        append((subcommand.details + aliases).map(Markdown.Block.paragraph))
        append(subcommand.flags)
        append([Self.examples(subcommand.examples)])
    }

    private mutating func append(_ flags: [Subcommand.Flag]) {
        for flag in flags { term("`\(flag.usage)`", flag.meaning) }
    }

    private static func examples(_ examples: [Subcommand.Example]) -> Markdown.Block {
        .code(examples.flatMap { ["# \($0.purpose)", $0.line] })
    }
}
