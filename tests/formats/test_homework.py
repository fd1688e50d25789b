import csv
import math
import re
import tracemalloc

import pytest

from game.cli import main
from game.formats import deciding, storage
from game.formats.placeholders import mended_question
from game.formats.worksheet import making_pages
from game.replay.steps import finish
from game.scenes import find_scene
from game.text.language import set_language
from game.text.parsing import UserError
from game.text.remarks import remark, remarks
from tests.sheets import PUCK, deck_of, givens_in, givens_of, pages

DECK = """
[[slide]]
scene = "projectile"
question = "Fired at {speed}, how far {x}?"
ask = "range"
constants = { angle = 30, gravity = 10 }
vary = { speed = [10, 30] }
"""
NAMES = ["Ruiz, Ana", "Їжак", "=A1+B1", "<b>Bo</b>"]
CLASS = [f"Student {number}" for number in range(12)]


def rows_of(text, students):
    """The cells of answers.csv, by student."""
    _header, *rows = csv.reader(pages(deck_of(text), students)[2].splitlines())
    return {name: cells for name, *cells in rows}


def test_each_student_gets_a_sheet_and_a_row_that_agrees_with_the_formula(tmp_path, capsys):
    deck = storage.write(tmp_path / "deck.toml", DECK)
    lines = "\r\n".join(f'"{name}"' for name in NAMES)
    names = storage.write(tmp_path / "names.txt", lines.encode("utf-16"))
    for out in "ab":
        words = ["worksheet", deck, "--out", tmp_path / out, "--names", names, "--lang=en"]
        assert not main(list(map(str, words)))
    assert re.search(r"Їжак\n.*\d0%", capsys.readouterr().err, re.DOTALL)
    for file in (tmp_path / "a").iterdir():
        assert file.read_bytes() == (tmp_path / "b" / file.name).read_bytes()
    header, *rows = csv.reader((tmp_path / "a/answers.csv").read_text("utf-8-sig").splitlines())
    assert header == ["Name", "1: Launch speed (m/s)", "1: Range (m)"]
    assert [row[0] for row in rows] == ["Ruiz, Ana", "Їжак", "'=A1+B1", "<b>Bo</b>"]
    sheets = (tmp_path / "a/worksheet.html").read_text("utf-8").split("<article>")[1:]
    for sheet, (_name, speed, answer) in zip(sheets, rows, strict=True):
        assert float(answer) == float(f"{float(speed) ** 2 * math.sin(math.pi / 3) / 10:.4g}")
        assert (
            f"Fired at {speed}\u00a0m/s, how far {{x}}?" in sheet and f"{answer}\u00a0" not in sheet
        )
    assert "&lt;b&gt;Bo" in sheets[3] and "<b>Bo" not in sheets[3]


# Each student's numbers.


def test_numbers_are_round_in_range_and_spread_over_it():
    speeds = {float(row[0]) for row in rows_of(DECK, [f"S{n}" for n in range(200)]).values()}
    assert speeds == set(range(10, 31))


def test_a_students_numbers_depend_on_the_slide_and_the_name_alone():
    usual = rows_of(DECK, CLASS)
    larger = rows_of(DECK, ["Newcomer", *reversed(CLASS), *(f"S{n}" for n in range(60))])
    assert {name: larger[name] for name in CLASS} == usual
    assert rows_of(DECK, CLASS[5:6]) == {CLASS[5]: usual[CLASS[5]]}
    moved_and_reworded = "[[slide]]\nquestion = 'Welcome'" + DECK.replace("Fired", "Shot")
    assert rows_of(moved_and_reworded, CLASS) == usual


def test_numbers_that_were_handed_out_stay_the_same_in_every_release():
    rows = rows_of(DECK, ["Ana Ruiz", "RUIZ, Ana", "Bo Lee", "Їжак"])
    assert [row[0] for row in rows.values()] == ["17", "17", "16", "18"]


def test_renaming_a_body_changes_nobodys_numbers():
    text = PUCK.format(keys='vary = { "puck.vx" = [15, 20], "ice.friction" = [0.1, 0.3] }')
    assert rows_of(text.replace("puck", "disc"), CLASS[:3]) == rows_of(text, CLASS[:3])


@pytest.mark.parametrize("own_speed", [25, 1])
def test_every_student_gets_a_question_that_has_an_answer(own_speed, monkeypatch):
    monkeypatch.setattr("game.formats.decks.MOST_FRAMES", 600)
    text = PUCK.format(keys='vary = { "puck.vx" = [5, 12] }').replace("25", str(own_speed))
    for speed, answer in rows_of(text, CLASS).values():
        assert float(answer) == pytest.approx(math.sqrt(float(speed) ** 2 - 60), rel=1e-3)
    assert "never" not in (storage.home() / "pages/answers.html").read_text("utf-8")


def test_a_range_with_no_answer_is_refused_and_nothing_is_written(home):
    with pytest.raises(UserError, match=r"Slide 1: No numbers in the range of .Initial velocity"):
        rows_of(PUCK.format(keys='vary = { "puck.vx" = [1, 3] }'), CLASS)
    assert not (home / "pages").exists()


# The givens.


@pytest.mark.parametrize("keys", ["", 'locked = ["ice.friction"]', 'locked = ["puck.vx"]'])
def test_all_that_the_answer_depends_on_is_given_whatever_is_locked(keys):
    assert givens_of(PUCK.format(keys=keys)) == {
        "Initial velocity": "25 m/s",
        "Friction (ice)": "0.3",
        "Gravity": "10 m/s²",
    }


def test_the_machinery_of_a_world_is_never_given():
    keys = 'frames = 60\nlocked = ["speedup", "puck.solid", "puck.vy"]'
    found = givens_of(PUCK.format(keys=keys).replace('when = "puck.x > 10"', ""))
    assert found.keys() == {"Initial velocity", "Friction (ice)", "Gravity", "t"}


def test_a_varied_friction_of_a_wall_is_on_each_sheet():
    deck = deck_of(PUCK.format(keys='vary = { "ice.friction" = [0.1, 0.5] }'))
    sheet, _key, table = pages(deck, CLASS)
    _header, *rows = csv.reader(table.splitlines())
    for own, (_name, friction, answer) in zip(sheet.split("<article>")[1:], rows, strict=True):
        assert givens_in(own)["Friction (ice)"] == friction
        assert float(answer) == pytest.approx(math.sqrt(625 - 200 * float(friction)), rel=1e-3)


def test_a_constant_that_matters_at_one_end_of_a_range_only_is_given():
    """A contact takes the larger friction, and the puck's own is far above the ice's."""
    text = PUCK.format(keys='vary = { "puck.friction" = [0.1, 1] }')
    sheet, _key, _table = pages(deck_of(text.replace("solid", "friction = 1\nsolid")), ["Ana"])
    assert givens_in(sheet)["Friction (ice)"] == "0.3"


def test_a_height_and_a_restitution_of_zero_are_given_but_not_a_place_that_makes_no_difference():
    text = PUCK.format(keys="").replace("y = 0.5", "x = 3\ny = 20").replace("vx = 25", "")
    text = text.replace('"puck.vx"', '"puck.y"').replace("puck.x > 10", "time > 2.5")
    found = givens_of(text.replace("restitution = 0", "restitution = 0.5"))
    assert (found["Initial position y"], found["Bounciness (restitution)"]) == (
        "20 m",
        "0.5",
    ) and "Initial position x" not in found
    assert givens_of(text)["Bounciness (restitution)"] == "0"


def test_a_crowd_takes_few_more_trial_runs_than_a_handful(monkeypatch):
    cars = "".join(f"[[slide.body]]\nname = 'car{n}'\nvx = {n + 1}\n" for n in range(60))
    measure = "[[slide.measure]]\nname = 'far'\nread = 'car7.x'\n"
    deck = deck_of(f"[[slide]]\nscene = 'sandbox'\nask = 'far'\nframes = 3\n{cars}{measure}")
    trials, solving = [], deciding.solving
    monkeypatch.setattr(deciding, "solving", lambda *given: trials.append(1) or solving(*given))
    assert finish(deciding.deciding_constants(deck.slides[0])) == {"car7.vx"}
    assert len(trials) < 60


# The question.


@pytest.mark.parametrize(
    ("question", "mended"),
    [
        ("It slides at 25 m/s. Past 10 m?", "It slides at {puck.vx}. Past 10 m?"),
        ("At 25m/s, for 25 s.", "At {puck.vx}, for 25 s."),
        ("Its speed is 25.", "Its speed is {puck.vx}."),
        ("It slides at 18,5 m/s.", "It slides at {puck.vx}."),
        ("At {puck.vx}. Why 25 m/s?", "At {puck.vx}. Why {puck.vx}?"),
        ("A 25 kg puck, 125 m/s, 0.25 and 25 m/s².", None),
        ("At {puck.vx}, in lane 25. When is it at 18 m/s?", None),
    ],
)
def test_a_number_that_varies_is_found_in_the_question(question, mended):
    keys = f'question = "{question}"\nvary = {{ "puck.vx" = [15, 20] }}'
    assert mended_question(deck_of(PUCK.format(keys=keys)).slides[0]) == mended


def test_a_number_is_found_with_its_unit_in_the_readers_language():
    set_language("uk")
    keys = 'question = "Швидкість 25 м/с."\nvary = { "puck.vx" = [15, 20] }'
    assert mended_question(deck_of(PUCK.format(keys=keys)).slides[0]) == "Швидкість {puck.vx}."


def test_the_command_refuses_a_question_that_spells_out_what_varies(tmp_path, capsys):
    keys = 'question = "It slides at 25 m/s."\nvary = { "puck.vx" = [15, 20] }'
    deck = storage.write(tmp_path / "deck.toml", PUCK.format(keys=keys))
    names, out = storage.write(tmp_path / "names.txt", "Ana"), tmp_path / "out"
    assert main(["worksheet", str(deck), "--out", str(out), "--names", str(names)]) == 2
    assert "It slides at {puck.vx}." in capsys.readouterr().err and not out.exists()


# The pages.


def test_what_a_scene_warns_of_is_marked_beside_that_answer_alone(monkeypatch):
    kind = find_scene("projectile")
    update = kind.update

    def warn_if_fast(scene, inputs):
        if scene.speed > 20:
            remark("These are <not> exact.")
        update(scene, inputs)

    monkeypatch.setattr(kind, "update", warn_if_fast)
    with remarks() as said:
        sheet, key, table = pages(deck_of(DECK.replace("angle", "speed = 25, angle")), CLASS)
    header, *rows = csv.reader(table.splitlines())
    class_table, example = key.split("<section")
    own_keys = class_table.split("<tr>")[2:]
    assert header[-1] == "1: Warning" and {bool(row[-1]) for row in rows} == {True, False}
    for own_key, (_name, speed, _answer, warning) in zip(own_keys, rows, strict=True):
        assert bool(warning) == ("&lt;not&gt; exact" in own_key) == (float(speed) > 20)
    assert "&lt;not&gt; exact" in example and "exact" not in sheet
    assert said == ["Slide 1: These are <not> exact."]


def test_each_distinct_picture_is_stored_once_and_every_task_has_the_name():
    def picture(slide):
        return b"fast" if slide.setup.values["speed"] > 20 else b"slow"

    sheet, _key, _table = pages(deck_of(DECK * 2), CLASS, picture)
    assert (sheet.count("base64,"), sheet.count("<use ")) == (2, 2 * len(CLASS))
    assert re.findall(r'"task"><p class="owner">(.*?)<', sheet) == [n for n in CLASS for _ in "12"]


def test_memory_does_not_grow_with_the_pictures_of_a_large_class(tmp_path):
    text = DECK.replace("speed = [10, 30]", "speed = [1, 3], height = [0, 1]")
    students = [f"S{n}" for n in range(100)]

    def picture(slide):
        return repr(slide.setup.values).encode().ljust(200_000)

    tracemalloc.start()
    list(making_pages(deck_of(text), picture, tmp_path.joinpath, students))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < (tmp_path / "worksheet.html").stat().st_size / 4
