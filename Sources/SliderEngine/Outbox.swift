import SliderCore
import SliderProtocol

/// All that waits to be sent to one client, in order.
///
/// A reply that waits for the disk is rendered at once as if all goes well, and holds up what is behind it.
/// Offsets count from the first byte that the client was ever sent.
struct Outbox: ~Copyable {
    private struct HeldReply {
        let offsets: Range<Int>
        let commit: Int
    }

    var bytes: ByteBuffer = ByteBuffer()
    /// The waiting bytes that the client's own requests caused.
    private(set) var replyBytes: Int = 0

    private var start: Int = 0
    private var held: [HeldReply] = []
    private var replyRuns: [Range<Int>] = []

    var end: Int { start + bytes.count }
    var eventBytes: Int { bytes.count - replyBytes }
    var isHolding: Bool { !held.isEmpty }
    var sendableCount: Int { (held.first?.offsets.lowerBound ?? end) - start }

    /// Counts all from `offset` on as replies.
    mutating func countReplies(from offset: Int) {
        guard offset < end else { return }
        replyBytes += end - offset
        if let last = replyRuns.last, last.upperBound == offset {
            replyRuns[replyRuns.count - 1] = last.lowerBound..<end
        } else {
            replyRuns.append(offset..<end)
        }
    }

    mutating func append(_ reply: Reply, heldFor commit: Int) {
        let offset: Int = end
        bytes.append(reply)
        held.append(HeldReply(offsets: offset..<end, commit: commit))
    }

    mutating func release(commit: Int) {
        held.removeAll { $0.commit == commit }
    }

    /// Puts `refusal` in the place of each reply that waited for `commit`.
    mutating func refuse(commit: Int, with refusal: Refusal) {
        guard held.contains(where: { $0.commit == commit }) else { return }
        let (old, replies, events): ([UInt8], [HeldReply], Int) = (bytes.withBytes { Array($0) }, held, eventBytes)
        bytes.removeAll()
        (held, replyRuns, replyBytes) = ([], [], 0)

        var copied: Int = start
        func copy(upTo offset: Int) {
            old[copied - start..<offset - start].withUnsafeBytes { bytes.append($0) }
            copied = offset
        }
        for reply in replies {
            copy(upTo: reply.offsets.lowerBound)
            if reply.commit == commit {
                bytes.append(Reply.refused(refusal))
                copied = reply.offsets.upperBound
            } else {
                held.append(HeldReply(offsets: end..<end + reply.offsets.count, commit: reply.commit))
            }
        }
        copy(upTo: start + old.count)
        // The runs have moved. They only meter the two limits, so one run that keeps the events' total will do.
        countReplies(from: start + events)
    }

    mutating func removeSent(_ count: Int) {
        bytes.removeFirst(count)
        start += count
        var finished: Int = 0
        while finished < replyRuns.count, replyRuns[finished].lowerBound < start {
            let run: Range<Int> = replyRuns[finished]
            replyBytes -= min(run.upperBound, start) - run.lowerBound
            guard run.upperBound <= start else {
                replyRuns[finished] = start..<run.upperBound
                break
            }
            finished += 1
        }
        replyRuns.removeFirst(finished)
    }
}
