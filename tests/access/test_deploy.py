"""The files that operators copy must keep up with the program."""

import re
import shlex
from pathlib import Path

from kiosk.management.commands.serve import Command

ROOT = Path(__file__).resolve().parents[2]


def test_serve_accepts_the_units_options_and_never_loads_the_demo():
    unit, variables = (
        (ROOT / "deploy" / name).read_text() for name in ("foyer.service", "foyer.env")
    )
    options = re.search(r"^ExecStart=\S+ serve (.*)", unit, re.MULTILINE)[1]
    options = options.replace("$SERVE_OPTIONS", re.search(r'SERVE_OPTIONS="(.*)"', variables)[1])
    parsed = Command().create_parser("foyer", "serve").parse_args(shlex.split(options))
    assert parsed.no_demo
    assert parsed.certificate


def test_the_manual_lists_exactly_the_variables_that_are_read():
    read = re.findall(r'"(FOYER_\w+)"', (ROOT / "kiosk" / "settings.py").read_text())
    manual = (ROOT / "docs" / "operating.md").read_text()
    assert set(re.findall(r"^\| `(FOYER_\w+)` \|", manual, re.MULTILINE)) == set(read)
