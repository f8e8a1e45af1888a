import SliderProtocol

/// One thing that `doctor` has found, and what to do about it.
struct Diagnosis {
    enum Status: String {
        case ok
        /// Nothing is wrong, but it may be why a slider seems not to work.
        case note
        case problem
    }

    let status: Status
    /// What was looked at. Scripts may rely on it.
    let check: String
    let text: String
    var advice: String?
    var sliders: [String] = []

    init(_ status: Status, _ check: String, _ text: String, advice: String? = nil, sliders: [String] = []) {
        (self.status, self.check, self.text, self.advice, self.sliders) = (status, check, text, advice, sliders)
    }

    var json: JSON {
        var members: [JSON.Member] = [
            ("check", .string(check)), ("status", .string(status.rawValue)), ("text", .string(text)),
        ]
        if let advice { members.append(("advice", .string(advice))) }
        if !sliders.isEmpty { members.append(("sliders", .strings(sliders))) }
        return .object(members)
    }
}

extension [Diagnosis] {
    private static var mostOfCheck: Int { 5 }

    /// A table that fits one screen, since it shows only the first few of each check.
    var table: String {
        var (rows, counts): ([[String]], [String: Int]) = ([], [:])
        for one in self {
            counts[one.check, default: 0] += 1
            let status: String = one.status == .problem ? one.status.rawValue.uppercased() : one.status.rawValue
            if counts[one.check, default: 0] <= Self.mostOfCheck {
                rows += [[status, one.check, one.text]] + (one.advice.map { [["", "", $0]] } ?? [])
            } else if counts[one.check] == Self.mostOfCheck + 1 {
                let rest: Int = count { $0.check == one.check } - Self.mostOfCheck
                rows.append([status, one.check, "and \(rest) more, which --json shows"])
            }
        }
        return Table.text(rows)
    }
}

extension [String] {
    /// The first few, and how many more there are.
    func listed(atMost limit: Int = 4) -> String {
        prefix(limit).joined(separator: ", ") + (count > limit ? " and \(count - limit) more" : "")
    }
}
