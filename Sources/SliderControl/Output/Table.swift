import SliderPanel

/// Rows of text in aligned columns.
enum Table {
    static func text(_ rows: [[String]]) -> String {
        let widths: [Int] = (0..<(rows.first?.count ?? 0)).map { column in
            rows.lazy.map { $0[column].displayWidth }.max() ?? 0
        }
        var text: String = ""
        for row in rows {
            var gap: Int = 0
            for (cell, width) in zip(row, widths) where width > 0 {
                if !cell.isEmpty {
                    text += String(repeating: " ", count: gap) + cell
                    gap = 0
                }
                gap += width - cell.displayWidth + 2
            }
            text += "\n"
        }
        return text
    }
}
