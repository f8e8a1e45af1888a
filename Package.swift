// swift-tools-version: 6.2
import PackageDescription

// Checks for overlapping access are most of the cost of handing an event to a subscriber. Debug builds keep them.
let uncheckedAccess: SwiftSetting = .unsafeFlags(["-enforce-exclusivity=unchecked"], .when(configuration: .release))

// What every client program builds on, and what its tests do.
let shared: [Target.Dependency] = ["SliderCore", "SliderLink", "SliderProtocol", "SliderSystem"]
let testing: [Target.Dependency] = shared + ["TestSupport"]
// What a kind of section builds on, what one that keeps a device in step does, and all the kinds.
let sections: [Target.Dependency] = shared + ["SliderSections"]
let devices: [Target.Dependency] = sections + ["SliderDevices", "SliderRule"]
let controls: [Target.Dependency] = ["SliderControls", "SliderInput", "SliderMIDI", "SliderOSC", "SliderSerial"]
let kinds: [Target.Dependency] = devices + controls + ["SliderALSA", "SliderMQTT", "SliderPulse"]

/// A library that only the trait `Bridge` brings in.
func optional(_ library: String) -> Target.Dependency {
    .target(name: "SliderC\(library)", condition: .when(traits: ["Bridge"]))
}

/// A module map in `Sources/CLibraries`.
func cLibrary(_ name: String, apt: String? = nil) -> Target {
    .systemLibrary(name: "SliderC\(name)", path: "Sources/CLibraries/\(name)", providers: apt.map { [.apt([$0])] })
}

/// A kind of physical control, in `Sources/Bridge`.
func controlKind(_ name: String, library: String? = nil, besides others: [Target.Dependency] = []) -> Target {
    let binding: [Target.Dependency] = library.map { [optional($0)] } ?? []
    return .target(
        name: "Slider\(name)", dependencies: shared + ["SliderControls", "SliderSections"] + others + binding,
        path: "Sources/Bridge/\(name)")
}

let package = Package(
    name: "sliderd",
    platforms: [.macOS(.v15)],
    products: [
        .executable(name: "sliderd", targets: ["sliderd"]),
        .executable(name: "sliderctl", targets: ["sliderctl"]),
        .executable(name: "sliderweb", targets: ["sliderweb"]),
        .executable(name: "sliderbridge", targets: ["sliderbridge"]),
        .library(name: "SliderClient", targets: ["SliderClient"]),
    ],
    // These need C libraries besides SQLite. `make` turns them on; a plain build, or a dependent package, does not.
    traits: [
        .trait(name: "Bridge", description: "sliderbridge's sound, logind and MQTT"),
        .trait(name: "Web", description: "sliderweb"),
    ],
    targets: [
        cLibrary("Linux"),
        cLibrary("SQLite", apt: "libsqlite3-dev"),
        cLibrary("Pulse", apt: "libpulse-dev"),
        cLibrary("Systemd", apt: "libsystemd-dev"),
        cLibrary("Mosquitto", apt: "libmosquitto-dev"),
        cLibrary("ALSA", apt: "libasound2-dev"),
        cLibrary("Evdev", apt: "libevdev-dev"),
        cLibrary("Lo", apt: "liblo-dev"),
        cLibrary("Websockets", apt: "libwebsockets-dev"),
        cLibrary("QREncode", apt: "libqrencode-dev"),
        cLibrary("Jansson", apt: "libjansson-dev"),

        .target(name: "SliderCore", path: "Sources/Shared/Core"),
        .target(name: "SliderProtocol", dependencies: ["SliderCore"], path: "Sources/Shared/Protocol"),
        .target(
            name: "SliderSystem",
            dependencies: ["SliderCore", .target(name: "SliderCLinux", condition: .when(platforms: [.linux]))],
            path: "Sources/Shared/System"),
        .target(
            name: "SliderLink", dependencies: ["SliderCore", "SliderProtocol", "SliderSystem"],
            path: "Sources/Shared/Link"),
        .target(
            name: "SliderJSON",
            dependencies: [
                "SliderCore", .target(name: "SliderCJansson", condition: .when(traits: ["Bridge", "Web"])),
            ],
            path: "Sources/Shared/JSON"),
        .target(name: "SliderNetwork", dependencies: ["SliderCore", "SliderSystem"], path: "Sources/Shared/Network"),
        .target(name: "TestSupport", dependencies: shared, path: "Tests/TestSupport"),
        .testTarget(name: "SliderCoreTests", dependencies: testing, path: "Tests/Shared/Core"),
        .testTarget(name: "SliderProtocolTests", dependencies: shared, path: "Tests/Shared/Protocol"),
        .testTarget(name: "SliderLinkTests", dependencies: shared, path: "Tests/Shared/Link"),
        .testTarget(name: "SliderJSONTests", dependencies: ["SliderCore", "SliderJSON"], path: "Tests/Shared/JSON"),

        .target(
            name: "SliderEngine", dependencies: ["SliderCore", "SliderProtocol"], path: "Sources/Daemon/Engine",
            swiftSettings: [uncheckedAccess]),
        .target(
            name: "SliderStore", dependencies: ["SliderCLinux", "SliderCSQLite", "SliderCore", "SliderSystem"],
            path: "Sources/Daemon/Store", swiftSettings: [uncheckedAccess]),
        .target(
            name: "SliderServer",
            dependencies: [
                "SliderCLinux", "SliderCore", "SliderEngine", "SliderProtocol", "SliderStore", "SliderSystem",
            ],
            path: "Sources/Daemon/Server"),
        .executableTarget(
            name: "sliderd", dependencies: ["SliderServer", "SliderSystem"], path: "Sources/Daemon/sliderd"),
        .testTarget(name: "SliderEngineTests", dependencies: testing + ["SliderEngine"], path: "Tests/Daemon/Engine"),
        .testTarget(
            name: "SliderStoreTests", dependencies: testing + ["SliderStore"], path: "Tests/Daemon/Store",
            exclude: ["Fixtures"]),
        .testTarget(
            name: "SliderServerTests", dependencies: testing + ["SliderServer", "sliderd"], path: "Tests/Daemon/Server",
            exclude: ["Transcripts"]),
        .testTarget(
            name: "ReliabilityTests", dependencies: testing, path: "Tests/Daemon/Reliability", exclude: ["FaultyDisk"]),

        .target(name: "SliderPanel", dependencies: shared, path: "Sources/Terminal/Panel"),
        .target(
            name: "SliderSubcommands", dependencies: shared + ["SliderPanel"], path: "Sources/Terminal/Subcommands"),
        .executableTarget(
            name: "sliderctl", dependencies: ["SliderSubcommands", "SliderSystem"], path: "Sources/Terminal/sliderctl"),
        .testTarget(name: "SliderPanelTests", dependencies: testing + ["SliderPanel"], path: "Tests/Terminal/Panel"),
        .testTarget(
            name: "SliderSubcommandsTests", dependencies: shared + ["SliderSubcommands", "SliderPanel"],
            path: "Tests/Terminal/Subcommands"),
        .testTarget(name: "sliderctlTests", dependencies: testing, path: "Tests/Terminal/sliderctl"),

        .target(name: "SliderSections", dependencies: shared, path: "Sources/Bridge/Sections"),
        .target(name: "SliderControls", dependencies: shared + ["SliderSections"], path: "Sources/Bridge/Controls"),
        controlKind("MIDI", library: "ALSA"),
        controlKind("Input", library: "Evdev"),
        controlKind("Serial"),
        controlKind("OSC", library: "Lo", besides: ["SliderNetwork"]),
        .target(name: "SliderRule", dependencies: shared, path: "Sources/Bridge/Rule"),
        .target(
            name: "SliderDevices", dependencies: sections + ["SliderJSON", "SliderRule", optional("Systemd")],
            path: "Sources/Bridge/Devices"),
        .target(name: "SliderALSA", dependencies: devices + [optional("ALSA")], path: "Sources/Bridge/ALSA"),
        .target(name: "SliderPulse", dependencies: devices + [optional("Pulse")], path: "Sources/Bridge/Pulse"),
        .target(
            name: "SliderMQTT", dependencies: devices + ["SliderJSON", optional("Mosquitto")],
            path: "Sources/Bridge/MQTT"),
        .target(name: "SliderBridging", dependencies: kinds, path: "Sources/Bridge/Program"),
        .executableTarget(
            name: "sliderbridge", dependencies: ["SliderBridging", "SliderSystem"], path: "Sources/Bridge/sliderbridge"),
        .testTarget(
            name: "SliderBridgingTests", dependencies: kinds + ["SliderBridging", "SliderEngine", "TestSupport"],
            path: "Tests/Bridge/Bridging"),
        .testTarget(
            name: "sliderbridgeTests", dependencies: testing + ["SliderNetwork"], path: "Tests/Bridge/sliderbridge",
            exclude: [
                "Devices/lamps.py", "logind.py", "MQTT/home_assistant.py", "MQTT/install-home-assistant",
                "MQTT/relay.py",
            ]),

        .target(name: "SliderWebPage", path: "Sources/Web/Page", exclude: ["files"]),
        .target(
            name: "SliderWebCore", dependencies: shared + ["SliderJSON", "SliderNetwork", "SliderWebPage"],
            path: "Sources/Web/Core"),
        .executableTarget(
            name: "sliderweb",
            dependencies: shared + [
                "SliderNetwork", "SliderWebCore",
                .target(name: "SliderCQREncode", condition: .when(traits: ["Web"])),
                .target(name: "SliderCWebsockets", condition: .when(traits: ["Web"])),
            ],
            path: "Sources/Web/sliderweb"),

        .target(name: "SliderClient", dependencies: shared),
        .testTarget(name: "SliderClientTests", dependencies: testing + ["SliderClient"], path: "Tests/SliderClient"),

        .executableTarget(
            name: "slidermanual",
            dependencies: sections + ["SliderBridging", "SliderSubcommands", "SliderServer", "SliderWebCore"],
            path: "Sources/Development/slidermanual"),
        .executableTarget(
            name: "sliderbench", dependencies: shared + ["SliderCLinux", "SliderCSQLite", "SliderNetwork"],
            path: "Sources/Development/sliderbench"),
        .testTarget(name: "sliderbenchTests", dependencies: testing, path: "Tests/Development/sliderbench"),
        .testTarget(
            name: "PackagingTests", dependencies: testing + ["SliderSubcommands", "SliderServer"],
            path: "Tests/Packaging"),
        .testTarget(name: "RecipeTests", dependencies: testing, path: "Tests/Recipes"),
    ]
)

// The bridge mostly waits, so the memory that its code takes matters more than how fast that runs.
for target in package.targets where target.path?.hasPrefix("Sources/Bridge/") == true {
    target.swiftSettings = [.unsafeFlags(["-Osize"], .when(configuration: .release))]
}
