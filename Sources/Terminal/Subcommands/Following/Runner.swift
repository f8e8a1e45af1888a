import SliderCore
import SliderLink
import SliderSystem

/// Carries out the runs of a `bind`, as its pool decides them.
struct Runner {
    private let target: Bind.Target
    private let namesSliders: Bool
    private var pool: RunPool<Update>
    private var running: [(name: String, process: Subprocess)] = []
    private var failing: Set<String> = []

    /// With `namesSliders`, each message says which slider it is about.
    init(target: Bind.Target, jobs: Int, namesSliders: Bool) {
        self.target = target
        self.namesSliders = namesSliders
        pool = RunPool(places: jobs)
    }

    var deadline: Instant? { pool.deadline }

    mutating func take(_ verdict: Pacer.Verdict) {
        switch verdict {
        case .deliver(let update):
            if case .value = update.event { pool.offer(update, for: update.slider.name) }
            if case .removed = update.event { pool.retire(update.slider.name) }
        case .withdraw(let name): pool.withdraw(name)
        }
    }

    mutating func advance(at now: Instant = .now) {
        running = running.filter { !reap($0, waiting: false) }
        while let (name, update) = pool.start(at: now) { start(name, with: update) }
    }

    /// Sees that each newest value has had its run before `bind` exits. Time stands still, so no pause ends.
    mutating func finish() {
        let now: Instant = .now
        advance(at: now)
        while !running.isEmpty {
            _ = reap(running.removeFirst(), waiting: true)
            advance(at: now)
        }
    }

    private mutating func start(_ name: String, with update: Update) {
        switch target {
        case .program(let program, let arguments):
            do {
                running.append((name, try Subprocess([program] + arguments.map { $0.filled(with: update) })))
            } catch {
                end(name, fault: "cannot run \(program.cited): \(error)")
            }
        case .file(let path, let template):
            do {
                try Files.overwrite(path, with: template.filled(with: update) + "\n")
                end(name, fault: nil)
            } catch {
                end(name, fault: "cannot write \(template.filled(with: update).cited) to \(path): \(error)")
            }
        }
    }

    /// Returns whether the run has ended.
    private mutating func reap(_ run: (name: String, process: Subprocess), waiting: Bool) -> Bool {
        guard let ending = run.process.reap(waiting: waiting) else { return false }
        end(run.name, fault: ending.fault.map { "\(target.subject) \($0)" })
        return true
    }

    private mutating func end(_ name: String, fault: String?) {
        let about: String = namesSliders ? "\(name): " : ""
        guard let fault else {
            if failing.remove(name) != nil { Console.report("\(about)\(target.subject) works now") }
            return pool.succeed(name)
        }
        failing.insert(name)
        Console.report(about + fault + (pool.fail(name, at: .now).map { "; trying again in \($0.inSeconds)" } ?? ""))
    }
}
