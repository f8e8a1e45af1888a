import SliderPanel

/// Rows of text in aligned columns. A column with nothing in it takes no room.
enum Table {
    static func text(_ rows: [[String]]) -> String {
        let sizes: [[Int]] = rows.map { $0.map(\.displayWidth) }
        let widths: [Int] = sizes.reduce(sizes.first ?? []) { zip($0, $1).map(max) }
        var text: String = ""
        for (row, sizes) in zip(rows, sizes) {
            var gap: Int = 0
            for (column, cell) in row.enumerated() where widths[column] > 0 {
                if !cell.isEmpty {
                    text += String(repeating: " ", count: gap) + cell
                    gap = 0
                }
                gap += widths[column] - sizes[column] + 2
            }
            text += "\n"
        }
        return text
    }
}
