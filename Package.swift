// swift-tools-version: 6.2
import PackageDescription

// Checks for overlapping access are most of the cost of handing an event to a subscriber. Debug builds keep them.
let uncheckedAccess: SwiftSetting = .unsafeFlags(["-enforce-exclusivity=unchecked"], .when(configuration: .release))

let package: Package = Package(
    name: "sliderd",
    platforms: [.macOS(.v15)],
    products: [
        .executable(name: "sliderd", targets: ["sliderd"]),
        .executable(name: "sliderctl", targets: ["sliderctl"]),
        .library(name: "SliderClient", targets: ["SliderClient"]),
    ],
    targets: [
        .systemLibrary(name: "CSQLite", providers: [.apt(["libsqlite3-dev"])]),
        .systemLibrary(name: "CLinux"),
        .target(name: "SliderCore"),
        .target(name: "SliderProtocol", dependencies: ["SliderCore"]),
        .target(
            name: "SliderEngine", dependencies: ["SliderCore", "SliderProtocol"], swiftSettings: [uncheckedAccess]),
        .target(name: "SliderSystem", dependencies: ["SliderCore"]),
        .target(name: "SliderConfig", dependencies: ["SliderCore", "SliderProtocol", "SliderSystem"]),
        .target(name: "SliderStore", dependencies: ["CLinux", "CSQLite", "SliderProtocol", "SliderSystem"]),
        .target(name: "SliderServer", dependencies: ["CLinux", "SliderConfig", "SliderEngine", "SliderStore"]),
        .target(name: "SliderLink", dependencies: ["SliderProtocol", "SliderSystem"]),
        .target(name: "SliderClient", dependencies: ["SliderConfig", "SliderLink"]),
        .target(name: "SliderPanel", dependencies: ["SliderLink"]),
        .target(name: "SliderControl", dependencies: ["SliderConfig", "SliderLink", "SliderPanel"]),
        .executableTarget(name: "sliderd", dependencies: ["SliderServer"]),
        .executableTarget(name: "sliderctl", dependencies: ["SliderControl"]),
        .executableTarget(name: "slidermanual", dependencies: ["SliderControl", "SliderServer"]),
        .executableTarget(name: "sliderbench", dependencies: ["CLinux", "CSQLite", "SliderLink"]),

        .target(name: "TestSupport", dependencies: ["SliderProtocol", "SliderSystem"], path: "Tests/TestSupport"),
        .testTarget(name: "SliderCoreTests", dependencies: ["SliderCore", "TestSupport"]),
        .testTarget(name: "SliderProtocolTests", dependencies: ["SliderProtocol"]),
        .testTarget(name: "SliderEngineTests", dependencies: ["SliderEngine", "TestSupport"]),
        .testTarget(name: "SliderServerTests", dependencies: ["sliderd", "TestSupport"], exclude: ["Transcripts"]),
        .testTarget(name: "SliderConfigTests", dependencies: ["SliderConfig", "TestSupport"]),
        .testTarget(name: "SliderPanelTests", dependencies: ["SliderPanel", "TestSupport"]),
        .testTarget(name: "SliderStoreTests", dependencies: ["SliderStore", "TestSupport"], exclude: ["Fixtures"]),
        .testTarget(name: "SliderControlTests", dependencies: ["SliderControl"]),
        .testTarget(name: "sliderctlTests", dependencies: ["TestSupport"]),
        .testTarget(name: "ReliabilityTests", dependencies: ["TestSupport"], exclude: ["FaultyDisk"]),
        .testTarget(name: "PackagingTests", dependencies: ["SliderControl", "SliderServer", "TestSupport"]),
        .testTarget(name: "SliderClientTests", dependencies: ["SliderClient", "TestSupport"]),
        .testTarget(name: "sliderbenchTests", dependencies: ["TestSupport"]),
    ]
)
