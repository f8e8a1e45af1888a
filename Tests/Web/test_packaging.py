"""sliderweb's own package: its unit, man page and completions."""

import re
import subprocess

from programs import PROGRAMS, PROJECT, sliderweb


def output(*command):
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    return result.stdout + result.stderr


def test_what_is_installed_works(folder):
    output("env", f"PREFIX={folder}", PROJECT / "packaging/install", PROGRAMS, "sliderd", "sliderweb")
    unit = folder / "share/systemd/user/sliderweb.service"
    complaints = output("env", f"XDG_RUNTIME_DIR={folder}", "systemd-analyze", "verify", "--user", "--man=no", unit)
    assert "sliderweb" not in complaints

    page = folder / "share/man/man1/sliderweb.1"
    manual = re.sub(".\b", "", output("mandoc", "-T", "ascii", "-O", "width=1000", page))
    flags = set(re.findall(r"^  (--[\w-]+)", sliderweb(folder, "--help").stdout, re.MULTILINE))
    assert {flag for flag in flags if flag not in manual} == {"--help", "--version"}
    assert not re.search(r"`|\]\(|web\.png", manual)

    completions = folder / "share/fish/vendor_completions.d/sliderweb.fish"
    for typed, offered in [("--new", ["--new-tokens"]), ("'light/*' --access ", ["all", "move", "read"])]:
        lines = output("fish", "--no-config", "-c", f'source {completions}; complete -C "sliderweb {typed}"')
        assert sorted(line.split("\t")[0] for line in lines.splitlines()) == offered
