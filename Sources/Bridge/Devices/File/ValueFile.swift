import SliderCore
import SliderRule
import SliderSections
import SliderSystem

/// A file that holds a number.
struct ValueFile: DevicePlan, FileBacked {
    let path: String
    let format: TextFormat
    let reader: TextReader

    func makeDevice(in context: DeviceContext) throws -> any Device {
        try WatchedDevice(self, reader: reader, in: context)
    }

    func read(watching watch: FileWatch.Aim) throws(Trouble) -> FileReading {
        watch(at: [path])
        let folder: String = Files.folder(of: path)
        let hasFolder: Bool
        do {
            if let status = try Files.status(of: path) {
                // Reading a pipe or a terminal would take what is meant for someone else.
                guard status.isRegularFile || status.isFolder else { return FileReading() }
                let bytes: [UInt8] = try Files.bytes(of: path, atMost: TextReader.sizeLimit + 1)
                return FileReading(reader.read(bytes), of: bytes)
            }
            hasFolder = try Files.status(of: folder) != nil
        } catch {
            throw Trouble("cannot read \(path): \(error)")
        }
        // The kernel's own files come without an event, and no write can make them.
        guard !isKernels else {
            throw Trouble("there is no \(path); plug its device in, or load its driver", isAbsence: true)
        }
        guard hasFolder else { throw Trouble("there is no folder \(folder)", isAbsence: true, endsWithEvent: true) }
        return FileReading()
    }

    func write(_ instruction: Instruction) throws(Trouble) -> Reading? {
        let text: String = format.text(for: instruction)
        do {
            try Files.overwrite(path, with: text + "\n")
        } catch {
            let advice: String = error.code == EACCES ? "; give this user the right to" : ""
            throw Trouble("cannot write \(text.cited) to \(path): \(error)\(advice)")
        }
        // A driver's file may round it.
        let isKept: Bool = !isKernels && (try? Files.status(of: path))?.isRegularFile == true
        return isKept ? reader.read(Array(text.utf8)).reading : nil
    }

    /// Whether it lies in sysfs or procfs, or would if it were there.
    private var isKernels: Bool {
        Self.fileSystem(at: Files.chain(from: path).last ?? path).map(Self.kernelsFileSystems.contains) == true
    }

    private static let kernelsFileSystems: [dev_t] = ["/sys/class", "/proc/self"].compactMap {
        (try? Files.status(of: $0))?.st_dev
    }

    /// That of the nearest folder, for a path that leads nowhere.
    private static func fileSystem(at path: String) -> dev_t? {
        let folder: String = Files.folder(of: path)
        return (try? Files.status(of: path))?.st_dev ?? (folder == path ? nil : fileSystem(at: folder))
    }
}
