import csv
import io

import pytest
from babel.numbers import get_decimal_symbol

from game import CGameObject, Scene
from game.formats.csv_table import csv_lines
from game.formats.spreadsheet import csv_file, csv_line
from game.text.region import ignore_region

REGIONS = (
    "es_MX es_ES es_AR es_PE es_US de_DE de_CH en_US en_GB en_DK fr_CA uk_UA ru_RU pt_BR ja_JP"
)


@pytest.mark.parametrize("region", REGIONS.split())
def test_numbers_follow_the_region(monkeypatch, region):
    monkeypatch.setenv("LC_ALL", f"{region}.UTF-8")
    ignore_region(False)
    has_comma = get_decimal_symbol(region) == ","
    assert csv_line([156.25, 2]) == ("156,25;2\n" if has_comma else "156.25,2\n")


@pytest.mark.parametrize(
    ("region", "language", "words", "start"),
    [
        ("es_MX", "es", (), "0,0.0,"),
        ("de_DE", "en", (), "0;0,0;"),
        ("es_MX", "es", ("--lang", "es"), "0;0,0;"),
        ("de_DE", "en", ("--lang", "en"), "0,0.0,"),
        ("C", "uk", (), "0;0,0;"),
    ],
)
def test_only_an_explicit_language_wins(command, monkeypatch, region, language, words, start):
    monkeypatch.setenv("LC_ALL", region)
    monkeypatch.setenv("LANGUAGE", language)
    out = command("run", "jump", "--frames", 0, "--format", "csv", *words)[1]
    assert out.splitlines()[1].startswith(start)


def test_a_table_keeps_text_as_text_and_has_no_minus_zero():
    table = csv_file([["Їжак", "=1+1", "a,b", "c\rd"], [-0.0, -2, None, float("nan")]])
    assert table == '\ufeffЇжак,\'=1+1,"a,b","c\rd"\r\n0.0,-2,,\r\n'


class CSpark(CGameObject):
    def update(self):
        self.mX += 1
        if self.mX > 24:
            self.die()


class Fountain(Scene):
    def setup(self):
        self.add("spout", CGameObject())

    def update(self, inputs):
        self.move_objects()
        if self.frame % 10 == 0:
            self.add(f"іскра{self.frame}", CSpark())
        if self.frame == 15:
            self.add("latecomer", CGameObject())


def table(count):
    def frames():
        yield (scene := Fountain())
        for _frame in range(count):
            scene.advance()
            yield scene

    text = "".join(csv_lines(frames))
    assert text.startswith("\ufeff")
    return list(csv.DictReader(io.StringIO(text[1:])))


def test_short_lived_bodies_share_columns_and_nothing_is_lost():
    short, rows = table(100), table(400)
    assert short[0].keys() == rows[0].keys() >= {"spout x (px)", "latecomer x (px)"}
    for frame, row in enumerate(rows):
        found = {row[f"short-lived {n} name"]: row[f"short-lived {n} x (px)"] for n in (1, 2, 3)}
        alive = [born for born in range(10, frame + 1, 10) if frame - born <= 24]
        assert found | {"": ""} == {f"іскра{b}": f"{frame - b}.0" for b in alive} | {"": ""}


def test_a_turret_writes_no_more_columns_for_firing_longer(command):
    runs = (command("run", "turret", "--format", "csv", "--frames", n)[1] for n in (600, 1800))
    short, long = (out.partition("\n")[0].count(",") for out in runs)
    assert long <= short + 12
