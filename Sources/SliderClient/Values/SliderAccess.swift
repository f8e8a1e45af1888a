import SliderProtocol

/// How much a client may do. Each level includes those before it. Later releases may add more.
public struct SliderAccess: Hashable, Sendable {
    let access: Access

    /// It may read sliders, their events, scenes and the history.
    public static let read = SliderAccess(access: .read)
    /// It may also write, drag, hold, commit transactions, recall scenes and undo.
    public static let move = SliderAccess(access: .move)
    /// It may also define and remove sliders, and change scenes.
    public static let all = SliderAccess(access: .all)
}
