"""The three Debian packages, unpacked and run with nothing of the checkout."""

import gzip
import json
import os
import subprocess
import tempfile
import urllib.request
from contextlib import ExitStack
from pathlib import Path

import pytest

from programs import PROGRAMS, PROJECT, until

PACKAGES = {
    "sliderd": ["libsqlite3"],
    "sliderbridge": ["sliderd", "libasound", "libevdev", "libjansson", "liblo", "libmosquitto", "libpulse"],
    "sliderweb": ["sliderd", "libjansson", "libqrencode", "libwebsockets"],
}


@pytest.fixture(scope="module")
def root():
    with tempfile.TemporaryDirectory(prefix="sliderd-deb-") as folder:
        for name in PACKAGES:
            package = f"{folder}/{name}.deb"
            build = [PROJECT / "packaging/deb/build", PROGRAMS, package, name]
            subprocess.run(build, env=os.environ | {"DPKG_DEB_COMPRESSOR_TYPE": "none"}, check=True)
            subprocess.run(["dpkg-deb", "--extract", package, f"{folder}/root"], check=True)
        yield Path(folder, "root")


class Home:
    """An account that has only the unpacked programs and library."""

    def __init__(self, root, stack):
        self.stack = stack
        self.folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="sliderd-home-")))
        searched = ["/usr/bin/python3", "-Ic", "import sys; print(*sys.path, sep='\\n')"]
        modules = ":".join(f"{root}{it}" for it in subprocess.check_output(searched, text=True).splitlines())
        paths = {"PATH": f"{root}/usr/bin", "PYTHONPATH": modules, "HOME": self.folder, "XDG_RUNTIME_DIR": self.folder}
        self.options = {"env": paths, "cwd": self.folder, "stdout": subprocess.PIPE, "text": True}

    def run(self, *command, check=True):
        return subprocess.run(command, check=check, **self.options).stdout

    def start(self, *command):
        process = self.stack.enter_context(subprocess.Popen(command, **self.options))
        self.stack.callback(process.kill)
        return process


@pytest.fixture
def home(root):
    with ExitStack() as stack:
        home = Home(root, stack)
        home.start("sliderd", "--config", root / "etc/sliderd/sliderd.conf")
        until(lambda: home.run("sliderctl", "get", "volume", check=False) == "40\n")
        yield home


@pytest.mark.parametrize("name", PACKAGES)
def test_a_package_names_what_it_needs(root, name):
    depends = subprocess.check_output(["dpkg-deb", "--field", root.parent / f"{name}.deb", "Depends"], text=True)
    assert [it for it in PACKAGES[name] if it not in depends] == []


@pytest.mark.parametrize(
    ("source", "pattern", "place"),
    [
        ("Clients/python/sliderd", "*.*", "lib/python3/dist-packages/sliderd"),
        ("Config/devices", "*", "share/doc/sliderbridge/examples/devices"),
        ("docs", "openapi.yaml", "share/doc/sliderweb/examples"),
        ("systemd/user", "*", "lib/systemd/user"),
        ("systemd/system", "*", "lib/systemd/system"),
    ],
)
def test_they_hold_each_file_of_a_kind(root, source, pattern, place):
    wanted = {it.name: it.read_text().replace("/usr/local/", "/usr/") for it in (PROJECT / source).glob(pattern)}
    assert wanted and {it.name: it.read_text() for it in (root / "usr" / place).iterdir()} == wanted


def test_no_page_or_script_names_the_checkout(root):
    files = [it for it in root.rglob("*") if it.is_file() and it.parent.name != "bin"]
    texts = {it.name: gzip.decompress(it.read_bytes()) if it.suffix == ".gz" else it.read_bytes() for it in files}
    assert {"sliderbridge.1.gz", "sliderweb.fish", "_sliderctl"} <= texts.keys()
    assert [name for name, text in texts.items() if f"{PROJECT}/".encode() in text] == []


def test_the_python_library_moves_a_slider(root, home):
    program = "import sliderd; print(sliderd.Client().step('volume').value, sliderd.__file__)"
    assert home.run("/usr/bin/python3", "-Bc", program).startswith(f"45 {root}/")


def test_the_bridge_understands_each_device_file_and_drives_a_device(root, home):
    for file in (root / "usr/share/doc/sliderbridge/examples/devices").iterdir():
        assert home.run("sliderbridge", "--check-config", "--config", file).startswith("[")
    (home.folder / "bridges.conf").write_text("[file volume]\npath = level\nstart = slider\n")
    (home.folder / "level").write_text("7\n")
    home.start("sliderbridge", "--config", "bridges.conf")
    until(lambda: (home.folder / "level").read_text() == "40\n")


def test_the_server_has_its_page_and_its_api(home):
    base, token = home.start("sliderweb", "--listen", "127.0.0.1:0").stdout.readline().strip().split("#token=")
    fetch = urllib.request.build_opener(urllib.request.ProxyHandler({})).open
    assert b"<html" in fetch(base).read() and b"sliderd-slider" in fetch(f"{base}slider.js").read()
    request = urllib.request.Request(f"{base}api/sliders/volume", b"60", {"Authorization": f"Bearer {token}"})
    assert json.load(fetch(request))["value"] == 60
