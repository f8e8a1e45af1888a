import SliderSystem

/// Standard output for results, and standard error for everything said to a person.
enum Console {
    static func print(_ text: String) throws(Failure) {
        guard try offer(text) else { throw Failure(.refused, "standard output was closed by its reader") }
    }

    /// Prints, and returns false if the reader has gone.
    static func offer(_ text: String) throws(Failure) -> Bool {
        do {
            try FileDescriptor.standardOutput.write(text)
            return true
        } catch {
            guard error.code == EPIPE else { throw Failure(.refused, "cannot write to standard output: \(error)") }
            return false
        }
    }

    static func report(_ message: String) {
        try? FileDescriptor.standardError.write("sliderctl: \(message)\n")
    }

    /// A stream that was closed would lend its number to the socket, and what we print would go to the daemon.
    static func fillClosedStreams() {
        for stream in [FileDescriptor.standardInput, .standardOutput, .standardError]
        where fcntl(stream.raw, F_GETFD) == -1 {
            _ = open("/dev/null", O_RDWR)
        }
    }
}
