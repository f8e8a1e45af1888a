# make run           start the daemon with the example configuration, or with CONFIG=FILE
# make demo          start a scratch daemon with sliders and scenes, and sliderweb with WEB_FLAGS
# make test          run the tests; `make test-web` runs only sliderweb's, with PYTEST_FLAGS
# make test-devices  run the tests that need kernel devices, in a QEMU guest
# make test-home-assistant  run sliderbridge against Home Assistant, installed into HOME_ASSISTANT (1 GB)
# make test-newest   build and test with the Swift and the libraries of Debian unstable, or of SUITE (5 GB)
# make test-shipped  run the tests of sliderd and sliderctl on the builds that are installed
# make lint          check the formatting, and the types of the page's code and the Python library
# make               build for release, into .build/programs
# make install       install under PREFIX, inside DESTDIR if given; `make uninstall` undoes it
# make deb           build the Debian packages, into .build
# make bench         measure against Redis
# make soak          run the reliability trials at full length
# make fuzz          fuzz the parsers
#
# Each installs the Debian packages that it needs and finds missing, and says so.

PREFIX ?= /usr/local
DESTDIR ?=
CONFIG ?= Config/sliderd.conf
SWIFT_FLAGS ?=
# Swift 6.4 deprecates this one, but its successor, as of 6.3, can neither link statically nor optimize across modules.
BUILD_SYSTEM ?= native
LTO_FLAGS ?= $(if $(filter native,$(BUILD_SYSTEM)),--experimental-lto-mode full)
BENCH_FLAGS ?=
WEB_FLAGS ?=
PYTEST_FLAGS ?=
HOME_ASSISTANT ?= .build/home-assistant
override SWIFT_FLAGS += --build-system $(BUILD_SYSTEM)

BUILD_PACKAGES := libsqlite3-dev binutils gcc
TRAIT_PACKAGES := libpulse-dev libsystemd-dev libmosquitto-dev libwebsockets-dev libqrencode-dev
TRAIT_PACKAGES += libasound2-dev libevdev-dev liblo-dev libjansson-dev
BROWSER_PACKAGES := chromium python3-venv
WEB_TEST_PACKAGES := $(BROWSER_PACKAGES) webkit2gtk-driver firefox-esr xvfb nginx-light openssl zxing-cpp-tools dpkg-dev
SOUND_PACKAGES := pulseaudio pulseaudio-utils
LINT_PACKAGES := node-typescript eslint python3-venv
TEST_PACKAGES := $(BUILD_PACKAGES) $(TRAIT_PACKAGES) python3 mosquitto mosquitto-clients sqlite3 socat netcat-openbsd git systemd bash-completion zsh fish mandoc
TEST_PACKAGES += $(SOUND_PACKAGES) dbus python3-dbus python3-gi openssl liblo-tools
TEST_PACKAGES += mpd mpc mpdris2 playerctl python3-paho-mqtt
GUEST_PACKAGES := qemu-system-x86 busybox-static kmod alsa-utils
BENCH_PACKAGES := $(SOUND_PACKAGES) $(BROWSER_PACKAGES) redis-server redis-tools mosquitto mosquitto-clients

# What is installed and packaged: each has a folder in packaging/packages, and a program of the same name.
PACKAGES := sliderd sliderbridge sliderweb
TRAITS := --enable-all-traits

# The libraries that a package lacks, and the packages and traits that lack none. Recipes ask, after `libraries` has run.
missing = $(shell CC="$(CC)" packaging/missing-libraries $(1))
FOUND_PACKAGES = $(foreach package,$(PACKAGES),$(if $(call missing,$(package)),,$(package)))
FOUND_TRAITS = $(shell echo $(if $(call missing,sliderbridge),,Bridge) $(if $(call missing,sliderweb),,Web) | tr " " ,)

SOURCES := Package.swift $(shell find Sources -type f)
PROGRAMS := .build/programs
PYTHON := Tests/Web/python
WEB_TESTS := $(PYTHON) -m pytest Tests/Web $(PYTEST_FLAGS)

# A folder of its own, since `swift test -c release` compiles with other flags and each would undo the other.
STATIC := .build/static
CXX_RUNTIME := .build/cxx-runtime
ifeq ($(BUILD_SYSTEM),native)
# Most of an idle program's memory is pages of its own file and of its libraries. So it exports nothing, takes only what
# it needs of the C++ runtime, and has its relocations packed if glibc can read that, as it can from 2.36 on.
LINK_FLAGS = -Xswiftc -use-ld=lld -Xlinker --no-export-dynamic
LINK_FLAGS += -Xlinker -L$(CXX_RUNTIME) -Xswiftc -Xclang-linker -Xswiftc -static-libgcc
LINK_FLAGS += $(shell grep -qs GLIBC_ABI_DT_RELR "$$(gcc -print-file-name=libc.so.6)" && echo -Xlinker -zpack-relative-relocs)
# Each program uses only a part of the modules that they share, and these let the linker drop the rest.
PRUNING_FLAGS := $(foreach flag,-function-sections -internalize-at-link,-Xswiftc -Xfrontend -Xswiftc $(flag))
endif
RELEASE_FLAGS = -c release --static-swift-stdlib $(LINK_FLAGS) $(SWIFT_FLAGS)
SHARED_FLAGS = $(RELEASE_FLAGS) $(PRUNING_FLAGS) --scratch-path $(STATIC) $(addprefix --traits=,$(FOUND_TRAITS))

# Builds a product into $(PROGRAMS), with the given flags or else the shared ones.
# The linker would prefer the shared C++ runtime to the archive beside it, so that gets a folder of its own.
define release
@mkdir -p $(PROGRAMS) $(CXX_RUNTIME) && ln -sf "$$(gcc -print-file-name=libstdc++.a)" $(CXX_RUNTIME)
swift build $(or $(2),$(SHARED_FLAGS)) --product $(1)
strip -o $(PROGRAMS)/$(1) "$$(swift build $(or $(2),$(SHARED_FLAGS)) --show-bin-path)/$(1)"
endef

.PHONY: all libraries run demo test test-web test-devices test-home-assistant test-newest test-shipped lint install uninstall deb bench soak fuzz clean
.DELETE_ON_ERROR:
.NOTPARALLEL:

all: $(PACKAGES:%=$(PROGRAMS)/%) $(PROGRAMS)/sliderctl $(PROGRAMS)/slidermanual

run:
	@packaging/require $(BUILD_PACKAGES)
	swift build $(SWIFT_FLAGS) --product sliderctl
	swift build $(SWIFT_FLAGS) --product sliderd
	exec .build/debug/sliderd --config "$(CONFIG)"

demo:
	@packaging/require $(BUILD_PACKAGES) $(TRAIT_PACKAGES)
	for program in sliderd sliderctl sliderweb; do swift build $(TRAITS) $(SWIFT_FLAGS) --product $$program || exit; done
	exec packaging/demo .build/debug $(WEB_FLAGS)

test:
	@packaging/require $(TEST_PACKAGES) $(WEB_TEST_PACKAGES)
	swift test $(TRAITS) $(SWIFT_FLAGS)
	Tests/Fuzzing/run --check
	$(PYTHON) -m pytest Tests/Python
	$(WEB_TESTS)

test-web:
	@packaging/require $(TEST_PACKAGES) $(WEB_TEST_PACKAGES)
	swift build $(TRAITS) $(SWIFT_FLAGS)
	$(WEB_TESTS)

test-devices:
	@packaging/require $(TEST_PACKAGES) $(BROWSER_PACKAGES) $(GUEST_PACKAGES)
	swift build --build-tests $(TRAITS) $(SWIFT_FLAGS)
	Tests/Guest/run .build/debug/sliderdPackageTests.xctest --testing-library swift-testing --no-parallel --filter GuestTests
	SLIDERD_WITH_GUEST=1 Tests/Web/python -m pytest Tests/Web/test_guest_desk.py

test-home-assistant:
	@packaging/require $(TEST_PACKAGES)
	Tests/Bridge/sliderbridge/MQTT/install-home-assistant "$(abspath $(HOME_ASSISTANT))"
	SLIDERD_HOME_ASSISTANT="$(abspath $(HOME_ASSISTANT))" swift test $(TRAITS) $(SWIFT_FLAGS) --filter HomeAssistantTests

test-newest:
	@packaging/require bubblewrap debian-archive-keyring $(WEB_TEST_PACKAGES)
	Tests/Newest/run $(BUILD_PACKAGES) $(TRAIT_PACKAGES) mosquitto mosquitto-clients liblo-tools openssl python3 socat sqlite3

test-shipped: $(PROGRAMS)/sliderctl $(PROGRAMS)/sliderd
	@packaging/require $(TEST_PACKAGES)
	! readelf --program-headers $< | grep INTERP
	SLIDERD_TEST_SLIDERCTL=$(abspath $<) SLIDERD_TEST_SLIDERD=$(abspath $(PROGRAMS)/sliderd) \
		swift test $(TRAITS) $(SWIFT_FLAGS) --filter 'sliderctlTests|SliderPanelTests|SliderServerTests'

lint:
	swift format lint --strict --parallel --recursive Package.swift Sources Tests
	@packaging/require $(LINT_PACKAGES)
	tsc --project Tests/Web
	NODE_PATH=/usr/share/nodejs eslint --format unix --no-eslintrc --config Tests/Web/eslint.json Sources/Web/Page/files
	$(PYTHON) -m ruff check --quiet
	$(PYTHON) -m ruff format --quiet --diff Clients Tests/Python
	$(PYTHON) -m mypy --strict --cache-dir .build/mypy Clients/python/sliderd

install: all
	PREFIX="$(PREFIX)" DESTDIR="$(DESTDIR)" packaging/install $(PROGRAMS) $(FOUND_PACKAGES)

uninstall:
	PREFIX="$(PREFIX)" DESTDIR="$(DESTDIR)" packaging/install --undo $(PACKAGES)

deb: all
	@packaging/require dpkg-dev
	for package in $(FOUND_PACKAGES); do packaging/deb/build $(PROGRAMS) .build $$package || exit; done

bench: $(PACKAGES:%=$(PROGRAMS)/%) $(PROGRAMS)/sliderctl $(PROGRAMS)/sliderbench
	@packaging/require $(BENCH_PACKAGES)
	$(PROGRAMS)/sliderbench $(BENCH_FLAGS)
	$(if $(BENCH_FLAGS),,SLIDERD_PROGRAMS=$(PROGRAMS) $(PYTHON) Tests/Web/bench.py)
	$(if $(BENCH_FLAGS),,SLIDERD_PROGRAMS=$(PROGRAMS) PYTHONPATH=Clients/python $(PYTHON) Tests/Python/bench.py)

soak: $(PROGRAMS)/sliderd
	@packaging/require $(TEST_PACKAGES)
	SLIDERD_SOAK=1 SLIDERD_TEST_SLIDERD="$${SLIDERD_TEST_SLIDERD:-$(abspath $<)}" \
		swift test -c release $(SWIFT_FLAGS) --filter ReliabilityTests

fuzz:
	@packaging/require $(BUILD_PACKAGES) $(TRAIT_PACKAGES) python3
	Tests/Fuzzing/run

clean:
	rm -rf .build

# Without Swift, as under `sudo make install`, more libraries would only ask for a build that cannot be made.
libraries:
	@! command -v swift >/dev/null || { packaging/require $(BUILD_PACKAGES) && { packaging/require $(TRAIT_PACKAGES) || true; }; }

# These are real files, so that `sudo make install` after `make` needs no toolchain in root's path.
$(PROGRAMS)/%: $(SOURCES) | libraries
	$(if $(call missing,$*),@echo "Skipping $*: no headers for $(call missing,$*); see docs/install.md" >&2,$(call release,$*))

# A request passes through four modules, and optimizing them as one makes it a tenth quicker. `LTO_FLAGS=` leaves that out.
$(PROGRAMS)/sliderd: $(SOURCES) | libraries
	$(call release,sliderd,$(RELEASE_FLAGS) $(LTO_FLAGS) --scratch-path $(STATIC)-daemon)

# Key bindings start sliderctl for every press, and loading shared libraries would be most of its time.
# Asking SwiftPM for -static-executable would compile every module again, so its objects are linked once more here.
# The linker's warning about dlopen comes from the Swift runtime; sliderctl loads no libraries.
$(PROGRAMS)/sliderctl: $(SOURCES) | libraries
	$(call release,sliderctl)
ifeq ($(BUILD_SYSTEM),native)
	swiftc -static-executable -o $@ @$(STATIC)/release/sliderctl.product/Objects.LinkFileList \
		-Xlinker --defsym=main=sliderctl_main -Xlinker --gc-sections -Xlinker --strip-all
endif
