import SliderCore
import SliderProtocol

/// Drags and holds, by a client that has claimed the slider.
extension Engine {
    mutating func beginDrag(of slider: Slider, _ options: DragOptions, by client: Client) throws(Refusal) {
        let gesture: Gesture? = try options.geometry.map { geometry throws(Refusal) in
            try Gesture(geometry, definition: slider.definition, origin: slider.level.value)
        }
        let timeout: Duration? = options.timeout ?? (options.detach ? Edit.detachedTimeout : nil)
        beginEdit(of: slider, by: client, isDetached: options.detach, timeout: timeout, gesture: gesture)
        if let stop = gesture?.stopAtPress(on: slider.track) {
            move(slider, to: slider.level.placed(at: stop), cause: .drag, by: client.name)
        }
    }

    mutating func moveDrag(of slider: Slider, to coordinate: Number, by client: Client) throws(Refusal) {
        guard var edit = slider.edit, edit.gesture != nil else {
            throw Refusal(.invalid, "drag-move needs a drag that was begun with track=LENGTH; to give a value, use set")
        }
        let stop: Number? = edit.gesture?.move(to: coordinate, on: slider.track)
        edit.lastHeard = now
        setActivity(of: slider, to: .editing(edit))
        if let stop { move(slider, to: slider.level.placed(at: stop), cause: .drag, by: client.name) }
    }

    mutating func beginHold(of slider: Slider, _ options: HoldOptions, by client: Client) throws(Refusal) {
        let count: Int = options.isUp ? 1 : -1
        if let edit = slider.edit, edit.isHeld(by: client), edit.hold?.count == count {
            return beginEdit(of: slider, by: client, timeout: options.timeout ?? edit.timeout, hold: edit.hold)
        }
        try checkRoomForMotion(of: slider)
        let hold: Hold = Hold(count: count, every: options.every, nextBeat: now + options.delay)
        beginEdit(of: slider, by: client, timeout: options.timeout, hold: hold)
        move(slider, to: slider.level(afterIncrements: count), cause: .hold, by: client.name)
    }

    /// Ends the edit that is under way, if any, keeping the level and saving it.
    mutating func endEdit(of slider: Slider, reason: EndReason) {
        guard let edit = slider.edit else { return }
        setActivity(of: slider, to: .idle)
        if slider.level != edit.origin { ledger.noteLevel(of: slider, at: now) }
        announce(about: slider) { $0.editingEvent(reason: reason, by: edit.clientName) }
    }

    mutating func cancelEdit(of slider: Slider, by client: Client) {
        guard let edit = slider.edit else { return }
        move(slider, to: edit.origin, cause: .cancel, by: client.name)
        endEdit(of: slider, reason: .cancel)
    }

    mutating func advance(_ edit: Edit, of slider: Slider) {
        guard let hold = edit.hold, edit.expiry.map({ now < $0 }) ?? true else {
            return endEdit(of: slider, reason: .timeout)
        }
        var edit: Edit = edit
        edit.hold?.skip(past: now)
        setActivity(of: slider, to: .editing(edit))
        move(slider, to: slider.level(afterIncrements: hold.count), cause: .hold, by: edit.clientName)
    }

    /// Starts an edit, or gives new options to the one that `client` already holds.
    private mutating func beginEdit(
        of slider: Slider, by client: Client, isDetached: Bool = false, timeout: Duration?, gesture: Gesture? = nil,
        hold: Hold? = nil
    ) {
        if slider.isFading { write(slider.level, to: slider, cause: .fade, by: client) }
        if slider.edit?.isHeld(by: client) == false { endEdit(of: slider, reason: .taken) }
        let previous: Edit? = slider.edit
        let edit: Edit = Edit(
            connection: isDetached ? nil : client, clientName: client.name, origin: previous?.origin ?? slider.level,
            timeout: timeout, lastHeard: now, gesture: gesture, hold: hold)
        setActivity(of: slider, to: .editing(edit))
        if previous == nil { announce(about: slider) { $0.editingEvent(reason: nil, by: edit.clientName) } }
    }
}
