"""The ways to get the library with pip."""

import os
import shutil
import subprocess
import sys
import tomllib
import venv

import pytest

from programs import PROGRAMS, PROJECT

LIBRARY = PROJECT / "Clients/python"
# The build takes this environment's setuptools, so nothing is fetched.
PIP = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
OFFLINE = ["--no-index", "--no-build-isolation"]
USE = """import pathlib, sliderd
print(sliderd.Client().step("volume").value, pathlib.Path(sliderd.__file__).with_name("py.typed").exists())"""


def run(*command, **variables):
    environment = {key: value for key, value in os.environ.items() if key != "PYTHONPATH"} | variables
    return subprocess.check_output(command, env=environment, text=True)


@pytest.fixture
def source(tmp_path):
    """A repository with the library where the project has it. A build leaves files beside what it builds."""
    shutil.copytree(LIBRARY, tmp_path / "source/Clients/python")
    git = ["git", "-C", tmp_path / "source", "-c", "user.name=test", "-c", "user.email=test@localhost"]
    for command in [["init", "-q", "-b", "main"], ["add", "."], ["commit", "-qm", "Add the library"]]:
        run(*git, *command, GIT_CONFIG_GLOBAL=os.devnull)
    return tmp_path / "source"


@pytest.mark.parametrize("origin", ["{source}/Clients/python", "git+file://{source}#subdirectory=Clients/python"])
def test_its_wheel_installs_into_a_fresh_environment(daemon, tmp_path, source, origin):
    run(*PIP, "wheel", *OFFLINE, "--wheel-dir", tmp_path, origin.format(source=source))
    (wheel,) = tmp_path.glob("sliderd-*-py3-none-any.whl")
    venv.create(tmp_path / "fresh")
    python = tmp_path / "fresh/bin/python"
    run(*PIP, "--python", python, "install", "--no-index", wheel)
    assert run(python, "-Ic", USE, SLIDERD_SOCKET=daemon.socket) == "41 True\n"


def test_its_version_is_the_daemons():
    version = tomllib.loads((LIBRARY / "pyproject.toml").read_text())["project"]["version"]
    assert run(PROGRAMS / "sliderd", "--version") == f"sliderd {version}\n"
