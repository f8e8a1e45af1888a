import SliderPanel

/// The input is the same whether its bytes come together or one at a time.
func fuzz(_ input: Bytes) {
    var (whole, piecemeal) = (InputDecoder(), InputDecoder())
    let together = whole.decode(input) + whole.giveUp()
    precondition(input.flatMap { piecemeal.decode([$0]) } + piecemeal.giveUp() == together)
}
