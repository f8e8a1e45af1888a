import SliderCSQLite
import SliderCore

/// A function of ours that a statement can call. If it gives nothing, that is NULL.
private final class SQLFunction {
    let answer: (SQLCall) -> Void

    init(_ answer: @escaping (SQLCall) -> Void) { self.answer = answer }
}

/// The arguments of one call, and the place for its result. It lasts no longer than the call.
struct SQLCall {
    fileprivate let context: OpaquePointer?
    fileprivate let arguments: UnsafeBufferPointer<OpaquePointer?>

    /// An argument as text.
    subscript(index: Int) -> Word {
        Word(start: sqlite3_value_text(arguments[index]), count: Int(sqlite3_value_bytes(arguments[index])))
    }

    func integer(_ index: Int) -> Int { Int(sqlite3_value_int64(arguments[index])) }

    func give(integer: Int) { sqlite3_result_int64(context, Int64(integer)) }

    func give(text: UnsafeRawBufferPointer) {
        let start: UnsafePointer<CChar>? = text.baseAddress?.assumingMemoryBound(to: CChar.self)
        sqlite3_result_text(context, start, Int32(text.count), SQLiteConnection.transient)
    }
}

extension SQLiteConnection {
    /// The connection keeps the function until it closes.
    func define(_ name: String, arity: Int32, as answer: @escaping (SQLCall) -> Void) throws(Fault) {
        let code: Int32 = sqlite3_create_function_v2(
            handle, name, arity, SQLITE_UTF8 | SQLITE_DIRECTONLY,
            Unmanaged.passRetained(SQLFunction(answer)).toOpaque(),
            { context, count, arguments in
                let call = SQLCall(context: context, arguments: .init(start: arguments, count: Int(count)))
                Unmanaged<SQLFunction>.fromOpaque(sqlite3_user_data(context)).takeUnretainedValue().answer(call)
            }, nil, nil, { if let function = $0 { Unmanaged<SQLFunction>.fromOpaque(function).release() } })
        guard code == SQLITE_OK else { throw Fault(code: code, on: handle) }
    }
}
