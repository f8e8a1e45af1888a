extension Scratch {
    /// Writes a shell script that can be run, and returns its path.
    ///
    /// Another process does the writing. Any test's child could inherit the open file from this one, and a shell
    /// passes over a program that is open for writing, to the real one further along its path.
    @discardableResult
    package func writeScript(_ name: String, _ script: String) throws -> String {
        let outcome: Child.Outcome = try Child.run(
            ["install", "-D", "-m", "700", try write("script.draft", "#!/bin/sh\n\(script)\n"), self[name]])
        guard outcome.status == 0 else { throw TestFailure("cannot write \(name): \(outcome.errors)") }
        return self[name]
    }
}
