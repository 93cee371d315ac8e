import json
import tomllib
from pathlib import Path

import pytest

from games.cli.replay import main

CASES = tomllib.loads(Path(__file__).with_name("rule-cases.toml").read_text())


@pytest.mark.parametrize("case", CASES["core"] + CASES["house"], ids=lambda case: case["name"])
def test_worked_case(case, tmp_path, capsys):
    record = tmp_path / "record.txt"
    record.write_text(case["record"])
    status = main(["--json", str(record)])
    result = json.loads(capsys.readouterr().out)
    result["refused"] = result["refused"] and result["refused"]["line"]
    expected = {key: None if value is False else value for key, value in case["expect"].items()}
    assert {key: result[key] for key in expected} == expected
    assert status == (1 if expected["refused"] else 0)
