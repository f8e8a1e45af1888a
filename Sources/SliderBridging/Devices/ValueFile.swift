import SliderCore
import SliderSystem
import SliderTools

/// A file that holds a number.
struct ValueFile: FileBacked, Equatable {
    let path: String
    let format: ValueFormat

    func read(watching watch: FileWatch) -> Result<FileReading, Trouble> {
        watch.aim(at: [path])
        do {
            guard let status = try Files.status(of: path) else {
                let folder: String = Files.folder(of: path)
                if try Files.status(of: folder) != nil { return .success(FileReading()) }
                return .failure(Trouble("there is no folder \(folder)", isAbsence: true, endsWithEvent: true))
            }
            // Reading a pipe or a terminal would take what is meant for someone else.
            guard status.isRegularFile || status.isFolder else { return .success(FileReading()) }
            let text: String = try Files.beginning(of: path)
            return .success(FileReading(reading: reading(of: text), isTerminated: text.utf8.last == UInt8(ascii: "\n")))
        } catch {
            return .failure(Trouble("cannot read \(path): \(error)"))
        }
    }

    func writing(_ order: Order) -> @Sendable () -> ReadResult {
        let text: String = format.text(for: order)
        return {
            do throws(SystemError) {
                try Files.overwrite(path, with: text + "\n")
                return .success(keepsWhatIsWritten ? reading(of: text) : nil)
            } catch {
                return .failure(Trouble("cannot write \(text.cited) to \(path): \(error)"))
            }
        }
    }

    private func reading(of text: String) -> Reading? {
        format.number(in: text).map { Reading(setting: Setting(level: $0)) }
    }

    /// A driver's file may round it. Those lie in file systems, such as sysfs, that have no blocks.
    private var keepsWhatIsWritten: Bool {
        var system = statvfs()
        return (try? Files.status(of: path))?.isRegularFile == true && statvfs(path, &system) == 0
            && system.f_blocks > 0
    }
}
