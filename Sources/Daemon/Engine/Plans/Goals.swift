import SliderCore

/// A goal for each of some sliders. While they come in name order, as a scene's do, nothing is hashed or sorted.
struct Goals {
    struct Move {
        let slider: Slider
        var goal: Goal
    }

    private var moves: [Move] = []
    /// Nil until a slider has come out of order.
    private var places: [Slider: Int]?

    init(capacity: Int) { moves.reserveCapacity(capacity) }

    var inNameOrder: [Move] { places == nil ? moves : moves.sorted { $0.slider.name < $1.slider.name } }

    subscript(slider: Slider) -> Goal? { place(of: slider).map { moves[$0].goal } }

    mutating func set(_ goal: Goal, for slider: Slider) {
        if places == nil, !comesLast(slider) {
            places = Dictionary(uniqueKeysWithValues: zip(moves.map(\.slider), 0...))
        }
        if let place = places?[slider] {
            moves[place].goal = goal
            return
        }
        places?[slider] = moves.count
        moves.append(Move(slider: slider, goal: goal))
    }

    private func comesLast(_ slider: Slider) -> Bool {
        moves.isEmpty || moves[moves.count - 1].slider.name < slider.name
    }

    private func place(of slider: Slider) -> Int? {
        if let places { return places[slider] }
        guard !comesLast(slider) else { return nil }
        let place: Int = moves.partitionPoint { $0.slider.name >= slider.name }
        return moves[place].slider === slider ? place : nil
    }
}
