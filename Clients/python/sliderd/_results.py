"""What calls return. Each attribute is the protocol's key of the same name, and None where the line has none."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from decimal import Decimal

from ._line import Line, flag, optional, required, word

_MILLISECONDS = {"ms": 1, "s": 1000, "m": 60_000, "h": 3_600_000}


def _duration(text: str) -> timedelta:
    number = text.rstrip("hms")
    return timedelta(milliseconds=float(number) * _MILLISECONDS[text.removeprefix(number)])


def _marks(text: str) -> dict[Decimal, str]:
    return {Decimal(stop): name for stop, _, name in (mark.partition(":") for mark in text.split(","))}


class State(Line):
    """Where a slider stands."""

    name = word(0, str)
    value = word(1, Decimal)
    position = required(Decimal)
    seq = required(int)
    editing = flag()
    muted = flag()
    clamped = flag()
    carried = flag()
    restore = optional(Decimal)
    target = optional(Decimal)
    target_restore = optional(Decimal)
    mark = optional(str)
    fault = optional(str)

    @property
    def level(self) -> Decimal:
        """The value, or while it is muted the value that unmuting brings back."""
        return Decimal(self.keys.get("restore", self.words[1]))

    @property
    def output(self) -> Decimal:
        """What a device should get: the value, as any master scales it."""
        return Decimal(self.keys.get("output", self.words[1]))


class Slider(State):
    """A slider's state and its definition."""

    min = required(Decimal)
    max = required(Decimal)
    step = required(Decimal)
    default = required(Decimal)
    increment = required(str)
    scale = required(str)
    style = required(str)
    direction = required(str)
    tracking = required(str)
    label = optional(str)
    unit = optional(str)
    min_label = optional(str)
    max_label = optional(str)
    color = optional(str)
    track_color = optional(str)
    unmute = optional(str)
    floor = optional(Decimal)
    ceiling = optional(Decimal)
    marks = optional(_marks)
    below = optional(str)
    gap = optional(Decimal)
    master = optional(str)
    fades = optional(str)
    order = optional(Decimal)
    holder = optional(str)
    configured = flag()

    @property
    def given(self) -> list[str]:
        """The keys that were set, as the protocol spells them."""
        return self.keys["given"].split(",") if "given" in self.keys else []


class Tick(Line):
    """One of a slider's ticks."""

    value = word(0, Decimal)
    position = required(Decimal)
    passed = flag()


class Scene(Line):
    """A scene's size and its own settings."""

    name = word(0, str)
    count = required(int)
    label = optional(str)
    over = optional(_duration)
    order = optional(Decimal)


class Level(Line):
    """A slider as a scene has it."""

    name = word(0, str)
    level = word(1, Decimal)
    muted = flag()


class Entry(Line):
    """One change in the history. `before` and `after` are the protocol's `from` and `to`."""

    name = word(0, str)
    before = required(Decimal, "from")
    after = required(Decimal, "to")
    cause = required(str)
    at = required(datetime.fromisoformat)
    uid = required(int)
    by = optional(str)
    program = optional(str)
    was_muted = flag()
    muted = flag()
    undone = flag()


class Report(Line):
    """What a client says of the device behind a slider. `status` is `ok` or `fault`, or in an event also `none`."""

    name = word(0, str)
    status = word(1, str)
    at = optional(datetime.fromisoformat)
    by = optional(str)
    text = optional(str)


class Peer(Line):
    """A connection to the daemon."""

    id = word(0, int)
    uid = required(int)
    pid = required(int)
    access = required(str)
    subscribed = flag()
    editing = required(int)
    name = optional(str)
    program = optional(str)
    fault = optional(str)


class Hello(Line):
    """Which daemon this is."""

    protocol = required(int)
    version = required(str)


class Status(Line):
    """How the daemon is doing. `uptime` is in seconds."""

    sliders = required(int)
    connections = required(int)
    subscribers = required(int)
    commits = required(int)
    durability = required(str)
    storage = required(str)
    uptime = required(float)


@dataclass(frozen=True)
class Changes:
    """What a transaction, a recall or an undo did: the new states, and the reason for each slider left out."""

    changed: list[State]
    skipped: dict[str, str]


@dataclass(frozen=True)
class Dump:
    """All sliders, and each scene with its levels, as of one moment."""

    sliders: list[Slider]
    scenes: dict[Scene, list[Level]]


@dataclass(frozen=True)
class Reply:
    """The answer to any request: its closing `OK` line, and the rows before that."""

    ok: Line
    rows: list[Line]
