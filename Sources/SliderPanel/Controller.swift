import SliderCore
import SliderProtocol

/// Turns input and the daemon's lines into requests and a picture. It does no I/O and has no clock.
///
/// It never guesses a value: a slider moves when the daemon's event says so, as it does on every other panel.
struct Controller {
    enum Effect: Hashable {
        case send(Request)
        /// A line for a screen reader.
        case say(String)
        case repaint
        case quit
    }

    var board: Board
    var theme: Theme
    var grip: Grip?
    /// Where the wheel last scrolled. It goes on scrolling there, whatever slides under the pointer.
    var wheelAnchor: Point?
    /// What went wrong, shown until the next key or press.
    var notice: String?
    private(set) var window: Size
    private(set) var isLive: Bool = false
    /// The requests that are still to be answered, oldest first.
    private(set) var unanswered: [Request] = []
    /// The snapshot so far. The old sliders stay on show until it is whole.
    private var snapshot: [String: SliderDescription] = [:]
    private var effects: [Effect] = []

    init(window: Size, theme: Theme, isRightToLeft: Bool) {
        self.window = window
        self.theme = theme
        board = Board(window: Footer.room(above: window), isRightToLeft: isRightToLeft)
    }

    /// What the calls since the last one have asked for, in order.
    mutating func takeEffects() -> [Effect] {
        defer { effects = [] }
        return effects
    }

    mutating func resize(to size: Size) {
        guard size != window else { return }
        letGo()
        window = size
        board.window = Footer.room(above: size)
        board.arrange()
        board.select(board.selection)
    }

    mutating func handle(_ input: Input) {
        board.arrange()
        switch input {
        case .key(let key): if let intent = Intent(key) { carryOut(intent) }
        case .pointer(let action, let point): handle(action, at: point)
        case .background(let color): theme.background = color
        }
    }

    private mutating func carryOut(_ intent: Intent) {
        notice = nil
        switch intent {
        case .quit: effects.append(.quit)
        case .repaint: effects.append(.repaint)
        case .cancel: letGo(cancelling: true)
        case .select(let offset):
            guard grip == nil else { return }
            board.select(board.selection + offset)
            if let slider = board.selected { effects.append(.say(slider.sentence)) }
        case .change(let change):
            guard grip == nil, let slider = board.selected else { return }
            guard isLive else { return effects.append(.say(Footer.waiting)) }
            board.select(board.selection)
            send(change.request(for: slider, isRightToLeft: board.isRightToLeft))
        }
    }

    mutating func send(_ request: Request) {
        unanswered.append(request)
        effects.append(.send(request))
    }

    // MARK: The daemon

    mutating func connected(as client: String, patterns: [NamePattern]) {
        send(.hello(client: client))
        send(.subscribe(patterns, definitions: true))
    }

    mutating func disconnected() {
        if isLive { effects.append(.say(Footer.waiting)) }
        (isLive, grip, notice, unanswered, snapshot) = (false, nil, nil, [], [:])
    }

    /// Throws if the daemon turns the panel away.
    mutating func handle(_ response: Response) throws(Refusal) {
        switch response {
        case .event(let event): if isLive { handle(event) } else { snapshot.apply(event) }
        case .ok: if case .subscribe = takeAnswered() { goLive() }
        case .refused(let refusal):
            guard isLive else { throw refusal }
            handle(refusal, of: takeAnswered())
        case .row, .unknown: break
        }
    }

    private mutating func takeAnswered() -> Request? { unanswered.isEmpty ? nil : unanswered.removeFirst() }

    private mutating func goLive() {
        let earlier: [String: SliderDescription] = board.sliders
        board.replace(with: snapshot)
        board.arrange()
        (isLive, snapshot) = (true, [:])
        effects.append(.say("Connected, \(board.sliders.count) slider\(board.sliders.count == 1 ? "" : "s")"))
        for name in earlier.keys.filter({ board.sliders[$0] == nil }).sorted() { tell(from: earlier[name], to: nil) }
        for slider in board.ordered { tell(from: earlier[slider.name], to: slider) }
    }

    private mutating func handle(_ event: Event) {
        let earlier: SliderDescription? = board.sliders[event.name]
        board.apply(event)
        tell(from: earlier, to: board.sliders[event.name])
        // An end that comes before our begin is answered belongs to an earlier edit.
        guard grip?.name == event.name, board.sliders[event.name]?.state.isEditing != true, !isBeginning else { return }
        grip = nil
        if case .editingChanged(_, _, _, _, .taken, _) = event { notice = "someone else has taken \(event.name)" }
    }

    private mutating func handle(_ refusal: Refusal, of request: Request?) {
        // Moves that were on their way when the edit was lost only repeat that news.
        if case .dragMove = request { return }
        if request?.beginsEdit == true, !isBeginning { grip = nil }
        notice = refusal.message
        effects.append(.say(refusal.message))
    }

    private var isBeginning: Bool { unanswered.contains(where: \.beginsEdit) }

    private mutating func tell(from earlier: SliderDescription?, to slider: SliderDescription?) {
        let line: String? = slider?.sentence ?? earlier.map { "\($0.title), removed" }
        if let line, line != earlier?.sentence { effects.append(.say(line)) }
    }

    /// Whether an edit of this slider is the panel's own, counting one whose end is still on its way.
    func holds(_ name: String) -> Bool {
        grip?.name == name || unanswered.contains { $0 == .dragEnd(name) || $0 == .dragCancel(name) }
    }
}
