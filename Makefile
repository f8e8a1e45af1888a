# make run        start the daemon with the example configuration, or with CONFIG=FILE
# make test       run the tests
# make lint       check the formatting
# make            build for release, into .build/programs
# make install    install under PREFIX, inside DESTDIR if given; `make uninstall` undoes it
# make deb        build a Debian package, into .build
# make bench      measure against Redis
# make soak       run the reliability trials at full length
# make fuzz       fuzz the parsers
#
# Each installs the Debian packages that it needs and finds missing, and says so.

PREFIX ?= /usr/local
DESTDIR ?=
CONFIG ?= Config/sliderd.conf
SWIFT_FLAGS ?=
BENCH_FLAGS ?=

BUILD_PACKAGES := libsqlite3-dev binutils
TEST_PACKAGES := $(BUILD_PACKAGES) sqlite3 socat netcat-openbsd git systemd bash-completion zsh fish mandoc
BENCH_PACKAGES := redis-server redis-tools mosquitto mosquitto-clients

SOURCES := Package.swift $(shell find Sources -type f)
PROGRAMS := .build/programs

# A folder of its own, since `swift test -c release` compiles with other flags and each would undo the other.
STATIC := .build/static
RELEASE := swift build -c release --static-swift-stdlib --build-system native --scratch-path $(STATIC) $(SWIFT_FLAGS)

.PHONY: all run test lint install uninstall deb bench soak fuzz clean
.DELETE_ON_ERROR:
.NOTPARALLEL:

all: $(PROGRAMS)/sliderd $(PROGRAMS)/sliderctl $(PROGRAMS)/slidermanual

run:
	@packaging/require $(BUILD_PACKAGES)
	swift build $(SWIFT_FLAGS) --product sliderctl
	swift build $(SWIFT_FLAGS) --product sliderd
	exec .build/debug/sliderd --config "$(CONFIG)"

test:
	@packaging/require $(TEST_PACKAGES)
	swift test $(SWIFT_FLAGS)

lint:
	swift format lint --strict --parallel --recursive Package.swift Sources Tests

install: all
	PREFIX="$(PREFIX)" DESTDIR="$(DESTDIR)" packaging/install $(PROGRAMS)

uninstall:
	PREFIX="$(PREFIX)" DESTDIR="$(DESTDIR)" packaging/install --undo

deb: all
	@packaging/require dpkg-dev
	packaging/deb/build $(PROGRAMS) .build

bench: $(PROGRAMS)/sliderd $(PROGRAMS)/sliderctl $(PROGRAMS)/sliderbench
	@packaging/require $(BENCH_PACKAGES)
	$(PROGRAMS)/sliderbench $(BENCH_FLAGS)

soak:
	@packaging/require $(TEST_PACKAGES)
	SLIDERD_SOAK=1 swift test -c release $(SWIFT_FLAGS) --filter ReliabilityTests

fuzz:
	Tests/Fuzzing/run

clean:
	rm -rf .build

# These are real files, so that `sudo make install` after `make` needs no toolchain in root's path.
$(PROGRAMS)/%: $(SOURCES)
	@packaging/require $(BUILD_PACKAGES)
	$(RELEASE) --product $*
	@mkdir -p $(@D)
	strip -o $@ $(STATIC)/release/$*

# Key bindings start sliderctl for every press, and loading shared libraries would be most of its time.
# Asking SwiftPM for -static-executable would compile every module again, so its objects are linked once more here.
# The linker's warning about dlopen comes from the Swift runtime; sliderctl loads no libraries.
$(PROGRAMS)/sliderctl: $(SOURCES)
	@packaging/require $(BUILD_PACKAGES)
	$(RELEASE) --product sliderctl
	@mkdir -p $(@D)
	swiftc -static-executable -o $@ @$(STATIC)/release/sliderctl.product/Objects.LinkFileList \
		-Xlinker --defsym=main=sliderctl_main -Xlinker --gc-sections -Xlinker --strip-all
