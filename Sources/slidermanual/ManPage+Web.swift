import SliderWebCore

extension ManPage {
    static func sliderweb(_ docs: Markdown) throws(Failure) -> ManPage {
        var page = ManPage("sliderweb", 1, summary: "put the sliders on a phone, a tablet or a kiosk")
        page.section("Synopsis", [.paragraph("`sliderweb` [PATTERN...] [FLAG...]")])
        page.section("Description", docs.introduction.filter { !$0.isPicture })
        for title in ["Flags", "Using the page", "Who can connect", "As a service", "The socket"] {
            page.section(title, try docs.section(title))
        }
        return page
    }
}

extension Markdown.Block {
    fileprivate var isPicture: Bool { if case .paragraph(let text) = self { text.hasPrefix("![") } else { false } }
}
