import SliderCore

extension Roster {
    /// While a reload is under way, masters may be `betweenFiles`, and break the limits that both files keep.
    func invariants(betweenFiles: Bool) -> Invariants {
        let all: [Slider] = ordered
        return [
            "sliders are in order": zip(all, all.dropFirst()).allSatisfy { $0.name < $1.name },
            "sliders are found by name": all.allSatisfy { self[$0.name] === $0 && !$0.isRemoved },
            "every level is a stop": all.allSatisfy { $0.lasting == $0.lasting.snapped(to: $0.track) },
            "thumbs know each other": all.allSatisfy {
                $0.upper?.name == $0.definition[.below] && $0.upper?.lower ?? $0 === $0 && $0.lower?.upper ?? $0 === $0
            },
            "thumbs keep their gap, unmuted": all.allSatisfy {
                $0.partner == nil || $0.room.contains($0.level.value) && !$0.level.isMuted
            },
            "a restart keeps the gap, unless it ends an edit": all.allSatisfy { lower in
                guard let upper = lower.upper, !lower.isEditing, !upper.isEditing else { return true }
                return lower.lasting.value + lower.track.gap <= upper.lasting.value
            },
            "an edit is known to its holder": all.allSatisfy { $0.edit?.connection?.held.all.contains($0) ?? true },
            "members and masters know each other": all.allSatisfy { one in
                one.master?.name == one.definition[.master] && one.master?.members.all.contains(one) != false
                    && one.members.all.allSatisfy { $0.master === one }
            },
            "those below are counted": all.allSatisfy {
                $0.countBelow == $0.members.all.reduce(0) { $0 + 1 + $1.countBelow }
            },
            "every output is current": all.allSatisfy { one in
                one.memberOutput == one.master.map { one.track.output(of: one.level.value, under: $0.asMaster) }
            },
            "only a master on the move carries": all.allSatisfy { !$0.isCarried || $0.master?.isSettled == false },
            "masters keep their rules": betweenFiles || !all.contains(where: \.breaksMasterRules),
            "a report is known to its client": all.allSatisfy { one in
                one.reports.allSatisfy { $0.client?.reported.all.contains(one) == true }
            },
        ]
    }
}
