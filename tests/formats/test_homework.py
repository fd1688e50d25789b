import csv
import math

import pytest

from game.cli import main
from game.formats import givens, storage
from game.formats.decks import parse_deck, solve
from game.formats.homework import read_names, varied
from game.formats.toml_file import parse_toml
from game.replay.steps import finish
from game.text.parsing import UserError

DECK = """
[[slide]]
scene = "projectile"
question = "Fired at {speed}, how far {x}?"
ask = "range"
constants = { angle = 30, gravity = 10 }
vary = { speed = [10, 30] }
"""
NAMES = ["Ruiz, Ana", "Їжак", "=1+1", "<b>Bo</b>"]


def slide_of(text):
    return parse_deck(parse_toml(text, "deck.toml")).slides[0]


def test_each_student_gets_a_sheet_and_a_row_that_agrees_with_the_formula(tmp_path, capsys):
    deck = storage.write(tmp_path / "deck.toml", DECK)
    names = storage.write(tmp_path / "names.txt", "\r\n".join(NAMES).encode("utf-16"))
    for out in "ab":
        words = ["worksheet", deck, "--out", tmp_path / out, "--names", names, "--lang=en"]
        assert not main(list(map(str, words)))
    assert "50%" in capsys.readouterr().err
    for file in (tmp_path / "a").iterdir():
        assert file.read_bytes() == (tmp_path / "b" / file.name).read_bytes()
    header, *rows = csv.reader((tmp_path / "a/answers.csv").read_text("utf-8-sig").splitlines())
    assert header == ["Name", "1: speed (m/s)", "1: range (m)"]
    assert [row[0] for row in rows] == ["Ruiz, Ana", "Їжак", "'=1+1", "<b>Bo</b>"]
    sheets = (tmp_path / "a/worksheet.html").read_text("utf-8").split("<article>")[1:]
    for sheet, (_name, speed, answer) in zip(sheets, rows, strict=True):
        assert float(answer) == float(f"{float(speed) ** 2 * math.sin(math.pi / 3) / 10:.4g}")
        assert (
            f"Fired at {speed}\u00a0m/s, how far {{x}}?" in sheet and f"{answer}\u00a0" not in sheet
        )
    assert "&lt;b&gt;Bo" in sheets[3]


@pytest.mark.parametrize(("count", "step"), [(3, 1), (21, 1), (30, 0.5)])
def test_numbers_are_round_in_range_and_each_students_own(count, step):
    slides = varied(slide_of(DECK), 1, ["Ana"] * count)
    speeds = {slide.setup.values["speed"] for slide in slides}
    assert len(speeds) == count and all(10 <= s <= 30 and s % step == 0 for s in speeds)


def test_a_late_student_changes_nobodys_numbers():
    slide = slide_of(DECK)
    assert varied(slide, 1, [*NAMES, "Late"])[:-1] == varied(slide, 1, NAMES)


@pytest.mark.parametrize(
    "data",
    [
        "Ana Ruiz\nЇжак".encode(),
        "\ufeffAna Ruiz \r\n\r\nЇжак\r\n".encode(),
        "Nombre\tApellido\r\nAna\tRuiz\r\nЇжак\t\r\n".encode("utf-16"),
        'Class 7, March;;\nName;;\n"Ana Ruiz";;\n;;\nЇжак;;\n'.encode(),
        "Name, Class\nAna Ruiz, 7A\nЇжак, 7B".encode(),
        "Ana,Ruiz\nЇжак,\n".encode(),
        "Class,First name,Mark,Last name\n7A,Ana,9,Ruiz\n7A,Їжак,8,\n".encode(),
        "sep=;\nИмя;Фамилия;Класс\nAna;Ruiz;7А\nЇжак;;7Б\n".encode(),
    ],
)
def test_names_as_they_are_really_saved(tmp_path, data):
    assert read_names(storage.write(tmp_path / "names.csv", data)) == ["Ana Ruiz", "Їжак"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"\n\n", "from 1 to 500"), (b"A\n" * 501, "500"), (b"Bo\nJos\xe9", "line 2")],
)
def test_a_bad_list_of_names_says_why(tmp_path, data, cause):
    with pytest.raises(UserError, match=cause):
        read_names(storage.write(tmp_path / "names.txt", data))


def test_a_crowd_takes_few_more_trial_runs_than_a_handful(monkeypatch):
    cars = "".join(f"[[slide.body]]\nname = 'car{n}'\nvx = {n + 1}\n" for n in range(60))
    measure = "[[slide.measure]]\nname = 'far'\nread = 'car7.x'\n"
    slide = slide_of(f"[[slide]]\nscene = 'sandbox'\nask = 'far'\nframes = 3\n{cars}{measure}")
    trials, differs = [], givens.differs
    monkeypatch.setattr(givens, "differs", lambda *given: trials.append(1) or differs(*given))
    assert {"car7.x", "car7.vx"} <= (
        found := finish(givens.deciding_constants(slide, solve(slide)))
    )
    assert len(trials) < 60 and all(name.startswith("car7.") or "." not in name for name in found)
