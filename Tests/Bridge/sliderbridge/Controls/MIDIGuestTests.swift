import SliderSystem
import TestSupport
import Testing

/// The kernel's sequencer and USB drivers, with a device that is plugged in and out.
@Suite(.enabled(if: Guest.isInside), .serialized) struct MIDIGuestTests {
    let bridge: TestBridge

    init() throws {
        bridge = try TestBridge()
        try bridge.define("volume", "microphone", "brightness", "awake")
    }

    /// Plugs it in, and waits until its controls count. The section must have the line `cc.119 = set awake max`.
    private func plug(_ device: USBGadget) throws {
        try bridge.daemon.run("set awake 0")
        try device.plug()
        try awaitWaking(of: device)
    }

    private func awaitWaking(of device: USBGadget) throws {
        try device.awaitWaking(by: [0xB0, 119, 127, 0xB0, 119, 0]) { try bridge.level(of: "awake") == "100" }
    }

    private func start(_ readyFile: String) throws {
        try bridge.start(TestBridge.readyFile(readyFile) + "cc.119 = set awake max\n")
        try bridge.awaitSliders()
    }

    @Test func theReadyFileForTheNanoKONTROL2() throws {
        let nano = USBGadget(.midi, named: "nanoKONTROL2")
        try start("nanokontrol2")
        try bridge.awaitLog("\"nanoKONTROL2\" is not plugged in")
        try plug(nano)
        try nano.awaitLatest([0xB0, 48], [0])
        // With running status, a clock's tick and a SysEx that is cut short among them.
        try nano.send([0xB0, 0, 10, 0, 20, 0xF8, 16, 0, 16, 5, 0xF0, 0x42, 0x40, 0xB0, 0, 70, 0, 127])
        try bridge.awaitRest(of: "volume", at: "100")
        #expect(try bridge.moves(of: "volume") + bridge.moves(of: "brightness") == ["50>100"])
        try nano.send([0xB0, 48, 127, 48, 0])
        try nano.awaitLatest([0xB0, 48], [127])

        try nano.send([0xB0, 59, 127])
        try bridge.awaitEqual(true) { try bridge.state(of: "volume").contains("editing=true") }
        try nano.unplug()
        try bridge.awaitRest(of: "volume", at: "100")
        try bridge.daemon.run("mute microphone")
        try plug(nano)
        try nano.awaitLatest([0xB0, 49], [127])
    }

    @Test func theManualsExample() throws {
        let nano = USBGadget(.midi, named: "nanoKONTROL2")
        let section = try ManualPage("controls").block(1, under: "Faders, knobs")
        try bridge.start(section + "cc.119 = set awake max\n")
        try plug(nano)
        try nano.send([0xB0, 0, 127, 0, 32, 48, 127, 48, 0])
        try bridge.awaitRest(of: "volume", at: "25m")
    }

    @Test func theReadyFileForTheXTouchMini() throws {
        let mini = USBGadget(.midi, named: "X-TOUCH MINI")
        try start("x-touch-mini")
        try plug(mini)
        try bridge.daemon.run("set volume 25")
        try mini.awaitLatest([0xBA, 1], [32])
        try mini.send([0xB0, 1, 0, 1, 127, 0xBA, 1, 31, 1, 30, 1, 16, 9, 100, 9, 0, 0x9A, 9, 127, 0x8A, 9, 0])
        try bridge.awaitRest(of: "volume", at: "13")
        try bridge.awaitRest(of: "brightness", at: "0")
        try mini.awaitLatest([0x9A, 9], [127])
    }

    @Test func theReadyFileForAMackieSurface() throws {
        for index in 1...9 { try bridge.daemon.run("define app/\(index) max=100 step=1 default=\(10 * index)") }
        try bridge.daemon.run("define app/1 label=Café\u{F7}!")
        let desk = USBGadget(.midi, named: "X-Touch INT")
        try start("mackie")
        try plug(desk)
        let display: [UInt8] = [0xF0, 0, 0, 0x66, 0x14, 0x12]
        try desk.awaitLatest(display + [0], "Cafe?! ".utf8 + [0xF7])
        try desk.awaitLatest([0xE8], [0, 64])

        try desk.send([0x90, 47, 127, 47, 0])
        try desk.awaitLatest(display + [7], "microp ".utf8 + [0xF7])
        try desk.awaitLatest([0xE7], [0, 0])
        try desk.send([0x90, 104, 127, 0xE0, 0, 100, 0, 32, 0x90, 104, 0, 0xB0, 17, 3, 17, 65])
        try bridge.awaitRest(of: "app/9", at: "25")
        try desk.awaitLatest([0xE0], [0, 32])
        try desk.awaitLatest(display + [63], "52     ".utf8 + [0xF7])

        // Switched to Logic Control, it starts again with a challenge.
        let (logic, serial): ([UInt8], [UInt8]) = ([0xF0, 0, 0, 0x66, 0x10], Array("LC00042".utf8))
        try desk.send(logic + [1] + serial + [0x57, 0x18, 0x61, 0x05, 0xF7])
        try desk.awaitLatest(logic + [2] + serial, [0x64, 0x5A, 0x5E, 0x57, 0xF7])
        try desk.send(logic + [3] + serial + [0xF7])
        try desk.awaitLatest(logic + [0x12, 7], "microp ".utf8 + [0xF7])
    }

    @Test func aFloodLandsItsLastPlace() throws {
        let device = USBGadget(.midi, named: "Box")
        try bridge.start("[midi m]\ndevice = box\npickup = no\ncc14.7 = fader volume\ncc.119 = set awake max")
        try plug(device)
        try device.send([0xB0] + (0..<400).flatMap { [7, UInt8($0 % 100), 39, 9] } + [7, 96])
        try bridge.awaitRest(of: "volume", at: "75")
    }

    @Test func withNoDeviceItIsAPortThatOthersConnectTo() throws {
        let device = USBGadget(.midi, named: "Box")
        try device.plug()
        try bridge.start("[midi own]\ncc.7 = talk microphone")
        try bridge.awaitLog("reading ")
        try bridge.awaitLevel(of: "microphone", "50m")
        #expect(try Child.run(["aconnect", "sliderbridge", "Box"]) == Child.Outcome())
        try device.awaitLatest([0xB0, 7], [0])
        #expect(try Child.run(["aconnect", "Box", "sliderbridge"]) == Child.Outcome())
        try device.awaitWaking(by: [0xB0, 7, 127]) { try bridge.level(of: "microphone") == "50" }
        try device.unplug()
        try bridge.awaitLevel(of: "microphone", "50m")
    }

    @Test func aDeviceIsListedLearnedAndFoundByPathAndAnAmbiguousNameIsAFault() throws {
        let device = USBGadget(.midi, named: "Box")
        try device.plug()
        try eventually("it is listed") { try bridge.list().contains("[midi box-midi-1]\ndevice = Box MIDI 1\n") }
        try bridge.configure("[midi a]\ndevice = Bix")
        #expect(try bridge.run("--check-config").errors.contains(#""Bix" is not plugged in; did you mean "Box"?"#))
        let lesson = try bridge.learn("box")
        try device.send(
            [0x99, 36, 90, 0xB0] + (1...9).flatMap { [7, $0] } + [16, 1, 16, 1, 16, 65, 16, 65, 39, 127, 39, 0])
        try bridge.finish(
            lesson,
            with: [
                "[midi box]", "device = box", "note.36/10 = mute SLIDER", "cc.7/1 = fader SLIDER",
                "cc.16/1 = knob SLIDER encoding=sign", "cc.39/1 = mute SLIDER",
            ])

        try bridge.start("[midi a]\ndevice = midi\n[midi b]\ndevice = /dev/snd/midiC2D0\ncc.119 = set awake max")
        try bridge.awaitLog("\"midi\" fits several devices; name one of \"f_midi\" at 20:0, \"Box MIDI 1\" at 24:0")
        try awaitWaking(of: device)
    }

    @Test func aUSBSerialPortIsFoundByItsNameEachTimeItIsPluggedIn() throws {
        let box = USBGadget(.acm, named: "Arduino Micro")
        try bridge.start("[serial deej]\ndevice = arduino\npickup = false\ncolumn.1 = fader volume")
        try bridge.awaitSliders()
        for (count, (number, level)) in zip(1..., [("1023", "100"), ("0", "0")]) {
            try box.plug()
            try bridge.awaitLog("reading /dev/ttyACM", count: count)
            #expect(try bridge.list().contains("[serial arduino-micro]\ndevice = Arduino Micro\n"))
            try box.send(Array("12\n512\n512\n\(number)\n".utf8))
            try bridge.awaitRest(of: "volume", at: level)
            try box.unplug()
            try bridge.awaitLog("has gone", count: count)
        }
    }
}
