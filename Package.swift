// swift-tools-version: 6.2
import PackageDescription

// Checks for overlapping access are most of the cost of handing an event to a subscriber. Debug builds keep them.
let uncheckedAccess: SwiftSetting = .unsafeFlags(["-enforce-exclusivity=unchecked"], .when(configuration: .release))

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
        .systemLibrary(name: "SliderCSQLite", providers: [.apt(["libsqlite3-dev"])]),
        .systemLibrary(name: "SliderCLinux"),
        .systemLibrary(name: "SliderCPulse", providers: [.apt(["libpulse-dev"])]),
        .systemLibrary(name: "SliderCSystemd", providers: [.apt(["libsystemd-dev"])]),
        .systemLibrary(name: "SliderCMosquitto", providers: [.apt(["libmosquitto-dev"])]),
        .target(name: "SliderCore"),
        .target(name: "SliderProtocol", dependencies: ["SliderCore"]),
        .target(
            name: "SliderEngine", dependencies: ["SliderCore", "SliderProtocol"], swiftSettings: [uncheckedAccess]),
        .target(name: "SliderSystem", dependencies: ["SliderCore"]),
        .target(name: "SliderConfig", dependencies: ["SliderCore", "SliderSystem"]),
        .target(name: "SliderStore", dependencies: ["SliderCLinux", "SliderCSQLite", "SliderCore", "SliderSystem"]),
        .target(
            name: "SliderServer",
            dependencies: [
                "SliderCLinux", "SliderConfig", "SliderCore", "SliderEngine", "SliderProtocol", "SliderStore",
                "SliderSystem",
            ]),
        .target(name: "SliderLink", dependencies: ["SliderCore", "SliderProtocol", "SliderSystem"]),
        .target(name: "SliderClient", dependencies: ["SliderCore", "SliderLink", "SliderProtocol", "SliderSystem"]),
        .target(name: "SliderTools", dependencies: ["SliderCore", "SliderLink", "SliderProtocol", "SliderSystem"]),
        .target(
            name: "SliderPanel",
            dependencies: ["SliderCore", "SliderLink", "SliderProtocol", "SliderSystem", "SliderTools"]),
        .target(
            name: "SliderControl",
            dependencies: ["SliderCore", "SliderLink", "SliderPanel", "SliderProtocol", "SliderSystem", "SliderTools"]),
        .systemLibrary(name: "SliderCWebsockets", providers: [.apt(["libwebsockets-dev"])]),
        .systemLibrary(name: "SliderCQREncode", providers: [.apt(["libqrencode-dev"])]),
        .target(name: "SliderWebPage", exclude: ["files"]),
        .target(
            name: "SliderWebCore", dependencies: ["SliderCore", "SliderProtocol", "SliderSystem", "SliderWebPage"]),
        .executableTarget(
            name: "sliderweb",
            dependencies: [
                "SliderCore", "SliderProtocol", "SliderSystem", "SliderWebCore",
                .target(name: "SliderCQREncode", condition: .when(traits: ["Web"])),
                .target(name: "SliderCWebsockets", condition: .when(traits: ["Web"])),
            ]),
        .target(
            name: "SliderBridging",
            dependencies: [
                "SliderCore", "SliderLink", "SliderProtocol", "SliderSystem", "SliderTools",
                .target(name: "SliderCMosquitto", condition: .when(traits: ["Bridge"])),
                .target(name: "SliderCPulse", condition: .when(traits: ["Bridge"])),
                .target(name: "SliderCSystemd", condition: .when(traits: ["Bridge"])),
            ]),
        .executableTarget(name: "sliderbridge", dependencies: ["SliderBridging", "SliderSystem"]),
        .executableTarget(name: "sliderd", dependencies: ["SliderServer", "SliderSystem"]),
        .executableTarget(name: "sliderctl", dependencies: ["SliderControl", "SliderSystem"]),
        .executableTarget(
            name: "slidermanual",
            dependencies: [
                "SliderBridging", "SliderControl", "SliderCore", "SliderProtocol", "SliderServer", "SliderSystem",
                "SliderTools",
                "SliderWebCore",
            ]),
        .executableTarget(
            name: "sliderbench",
            dependencies: [
                "SliderCLinux", "SliderCSQLite", "SliderCore", "SliderLink", "SliderProtocol", "SliderSystem",
            ]),

        .target(
            name: "TestSupport", dependencies: ["SliderCore", "SliderProtocol", "SliderSystem"],
            path: "Tests/TestSupport"),
        .testTarget(name: "SliderCoreTests", dependencies: ["SliderCore", "SliderProtocol", "TestSupport"]),
        .testTarget(name: "SliderProtocolTests", dependencies: ["SliderCore", "SliderProtocol"]),
        .testTarget(
            name: "SliderEngineTests",
            dependencies: ["SliderCore", "SliderEngine", "SliderProtocol", "SliderSystem", "TestSupport"]),
        .testTarget(
            name: "SliderServerTests",
            dependencies: ["SliderCore", "SliderProtocol", "SliderSystem", "TestSupport", "sliderd"],
            exclude: ["Transcripts"]),
        .testTarget(
            name: "SliderConfigTests",
            dependencies: ["SliderConfig", "SliderCore", "SliderProtocol", "SliderSystem", "TestSupport"]),
        .testTarget(
            name: "SliderPanelTests",
            dependencies: [
                "SliderCore", "SliderLink", "SliderPanel", "SliderProtocol", "SliderSystem", "SliderTools",
                "TestSupport",
            ]),
        .testTarget(
            name: "SliderStoreTests",
            dependencies: ["SliderCore", "SliderProtocol", "SliderStore", "SliderSystem", "TestSupport"],
            exclude: ["Fixtures"]),
        .testTarget(
            name: "SliderControlTests",
            dependencies: [
                "SliderControl", "SliderCore", "SliderLink", "SliderProtocol", "SliderSystem", "SliderTools",
            ]),
        .testTarget(
            name: "SliderLinkTests", dependencies: ["SliderCore", "SliderLink", "SliderProtocol", "SliderSystem"]),
        .testTarget(name: "sliderctlTests", dependencies: ["SliderCore", "SliderSystem", "TestSupport"]),
        .testTarget(
            name: "ReliabilityTests", dependencies: ["SliderCore", "SliderProtocol", "SliderSystem", "TestSupport"],
            exclude: ["FaultyDisk"]),
        .testTarget(
            name: "PackagingTests",
            dependencies: [
                "SliderConfig", "SliderControl", "SliderCore", "SliderProtocol", "SliderServer", "SliderSystem",
                "TestSupport",
            ]),
        .testTarget(name: "SliderClientTests", dependencies: ["SliderClient", "SliderSystem", "TestSupport"]),
        .testTarget(name: "RecipeTests", dependencies: ["SliderSystem", "TestSupport"]),
        .testTarget(
            name: "SliderBridgingTests",
            dependencies: [
                "SliderBridging", "SliderCore", "SliderEngine", "SliderLink", "SliderProtocol", "SliderSystem",
                "SliderTools", "TestSupport",
            ]),
        .testTarget(
            name: "sliderbridgeTests", dependencies: ["SliderCore", "SliderSystem", "TestSupport"],
            exclude: ["logind.py", "MQTT/home_assistant.py", "MQTT/install-home-assistant", "MQTT/relay.py"]),
        .testTarget(name: "sliderbenchTests", dependencies: ["TestSupport"]),
    ]
)
