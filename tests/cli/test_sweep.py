import csv
import json
import math

import pytest

from game.cli import main

SHOT = ["run", "projectile", "--set", "speed=20", "--set", "gravity=10", "--frames", "300"]


def test_json_is_a_list_of_the_usual_objects(capsys):
    assert not main([*SHOT, "--sweep", "angle=15:75:30", "--format", "json"])
    runs = json.loads(capsys.readouterr().out)
    assert [run["measures"]["range"]["value"] for run in runs] == pytest.approx([20, 40, 20])
    assert not main([*SHOT, "--set", "angle=45", "--format", "json"])
    assert runs[1] == json.loads(capsys.readouterr().out)


def test_csv_has_a_row_a_run_and_both_ends(capsys):
    assert not main([*SHOT, "--sweep", "angle=0,1:0,35:0,1", "--format", "csv", "--lang", "en"])
    rows = list(csv.DictReader(capsys.readouterr().out.splitlines()))
    assert [row["angle (deg)"] for row in rows] == ["0.1", "0.2", "0.3", "0.35"]
    assert float(rows[2]["range (m)"]) == pytest.approx(40 * math.sin(math.radians(0.6)))


@pytest.mark.parametrize(
    ("sweep", "cause"),
    [
        ("speed=0:1000:1", "1000 runs"),
        ("speed=0:1e300:1e-300", "1000 runs"),
        ("speed=1:2:0", "never gets to the end"),
        ("speed=1:2", "FROM:TO:STEP"),
        ("sped=1:2:1", "“speed”"),
        ("bug=1:2:1", "not a number"),
        ("gravity=1:1e30:1e29", "past the limit"),
    ],
)
def test_a_bad_sweep_is_refused_before_anything_is_printed(capsys, sweep, cause):
    assert main(["run", "projectile", "--sweep", sweep]) == 2
    printed = capsys.readouterr()
    assert cause in printed.err and not printed.out
