import SliderCore
import SliderProtocol

/// A style of slider, drawn in a terminal's cells.
protocol Look: Slidable where Drawing == Face {
    /// The rows that the look takes when it lies flat.
    static var height: Int { get }

    init(stage: Stage)
}

extension Look {
    func supports(_ direction: SliderDirection) -> Bool { SliderDirection.known.contains(direction) }

    /// The way to draw a slider. One from a later daemon may ask for a way that the look does not have.
    func direction(of slider: SliderDescription) -> SliderDirection {
        supports(slider.direction) ? slider.direction : .leftToRight
    }
}

/// All that a look must know besides the slider.
struct Stage {
    var size: Size
    var theme: Theme
    var isRightToLeft: Bool = false
    /// The button that this panel is holding, if any.
    var pressed: Button?
}

enum Button { case down, up }

extension SliderStyle {
    var look: any Look.Type {
        switch self {
        case .ticks: TicksLook.self
        case .thumbless: ThumblessLook.self
        case .stepper: StepperLook.self
        default: ThumbLook.self
        }
    }
}
