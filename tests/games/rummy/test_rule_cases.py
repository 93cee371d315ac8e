import json
import tomllib
from itertools import chain
from pathlib import Path

import pytest

from games.cli.replay import main

CASES = tomllib.loads(Path(__file__).with_name("rule-cases.toml").read_text())


@pytest.mark.parametrize("case", list(chain(*CASES.values())), ids=lambda case: case["name"])
def test_worked_case(case, tmp_path, capsys):
    record = tmp_path / "record.txt"
    record.write_text(case["record"])
    status = main(["--json", str(record)])
    result = json.loads(capsys.readouterr().out)
    if case["expect"].get("refused") == "unreadable":
        assert (status, list(result)) == (2, ["error"])
        return
    result["refused"] = result["refused"] and result["refused"]["line"]
    expected = {key: None if value is False else value for key, value in case["expect"].items()}
    assert {key: result[key] for key in expected} == expected
    assert status == (1 if expected["refused"] else 0)
