import SliderCore
import SliderLink
import SliderSystem

/// The sliders, live, in the terminal.
package struct Panel {
    private static let usualWindow: Size = Size(width: 80, height: 24)

    let socket: String
    let client: String
    let patterns: [NamePattern]
    let wait: Duration
    private let isRightToLeft: Bool
    private let isPlain: Bool

    /// `wait` is how long the daemon may leave a request unanswered. Without a `client`, the panel names itself.
    package init(
        socket: String, client: String?, patterns: [NamePattern], isRightToLeft: Bool, isPlain: Bool, wait: Duration
    ) {
        self.socket = socket
        self.client = client ?? "panel-\(getpid())"
        self.patterns = patterns
        self.isRightToLeft = isRightToLeft
        self.isPlain = isPlain
        self.wait = wait
    }

    /// Runs until its user quits. Without a terminal it prints the sliders once.
    package func run() throws(PanelFailure) {
        let environment: Environment = .process
        let isStyled: Bool = Channel.standardOutput.isTerminal
        let isInteractive: Bool = isStyled && Channel.standardInput.isTerminal
        let isPlain: Bool = isPlain || (isStyled && environment["TERM"] == "dumb")
        var theme: Theme = Theme(environment: environment)
        if !isStyled { theme.depth = .monochrome }

        var controller: Controller = Controller(
            window: Terminal.size ?? Self.usualWindow, theme: theme, isRightToLeft: isRightToLeft)
        let link: Link = try Link(for: self, controller: &controller)
        if isInteractive {
            var session: Session = try Session(controller: controller, link: link, isPlain: isPlain)
            try session.run()
        } else if isPlain {
            try Self.print(theme.spelling(of: controller.board.ordered.map { $0.sentence + "\n" }.joined()))
        } else {
            try controller.printPage(isStyled: isStyled, Self.print)
        }
    }

    static func print(_ text: String) throws(PanelFailure) {
        do { try Channel.standardOutput.write(text) } catch { throw .terminal(error) }
    }
}

/// Why a panel could not start, or could not go on.
package enum PanelFailure: Error {
    case connection(LineConnection.Failure)
    case refused(Refusal)
    case terminal(SystemError)
}
