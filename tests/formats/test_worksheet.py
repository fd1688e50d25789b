import base64
import re

from game.cli import main
from game.text.language import set_language
from tests.sheets import Page, deck_of, givens_of, pages

JUMP = """
title = { en = "Jumps", es = "Saltos" }
notes = "Bring a ball."

[[slide]]
scene = "jump"
question = { en = "How high?", es = "¿Qué altura?" }
ask = "apex"
explain = "She slows steadily."
notes = "Drop it first."
constants = { speed = 452.6, integrator = "velocity_first" }
"""


def test_the_worksheet_has_the_task_and_room_to_answer():
    sheet, _key = map(Page, pages(deck_of(JUMP)))
    for words in ("Jumps", "Name", "Date", "How high?", "I predict", "I observed", "Why?"):
        assert words in sheet.words
    assert "Jump speed = 452.6 u/s" in sheet.words
    assert "Gravity = 800 u/s²" in sheet.words


def test_only_the_key_has_the_simulated_value_the_formula_and_the_notes():
    sheet, key = pages(deck_of(JUMP))
    secrets = ("124.3 ", "452.6² / (2 · 800)", "128 ", "slows", "Drop it", "Bring a ball")
    for secret in secrets:
        assert secret in key.replace("\u00a0", " ")
        assert secret not in sheet.replace("\u00a0", " ")


def test_pages_are_in_the_current_language():
    set_language("es")
    sheet, key = pages(deck_of(JUMP))
    assert '<html lang="es">' in sheet
    assert "¿Qué altura?" in sheet
    assert "452,6" in sheet
    assert "124,3" in key


def test_users_text_stays_text():
    text = '<script>alert("{x}")</script> <i>{0} &amp; {style}</title>'
    keys = "".join(f"{key} = '{text}'\n" for key in ("question", "explain", "notes"))
    deck = deck_of(f"title = '{text}'\nnotes = '{text}'\n[[slide]]\nscene = 'jump'\n{keys}")
    sheet, key = map(Page, pages(deck))
    assert (sheet.words.count(text), key.words.count(text)) == (3, 6)
    assert not {"script", "i"} & {tag for tag, _attributes in sheet.tags + key.tags}


def test_givens_are_what_the_answer_depends_on():
    slide = 'scene = "velocity"\nask = "platinum_distance"\nframes = 30\nconstants.red_speed = 3\n'
    assert givens_of(slide) == {"Platinum's speed": "4 px/frame", "Read at frame": "30"}
    assert givens_of(slide + 'locked = ["red_speed"]')["Red's speed"] == "3 px/frame"


def test_givens_are_found_behind_a_formulas_working_values():
    assert givens_of('scene = "jump"\nask = "needed_speed"')["Gravity"] == "800 u/s²"


def test_a_slide_that_asks_nothing_lists_what_it_sets_and_whose_it_is():
    found = givens_of('scene = "playground"\nframes = 1\nconstants.car.radius = 30')
    assert found == {"Radius (Car)": "30 px"}


def test_an_event_that_never_happens_is_said_so():
    text = '[[slide]]\nscene = "jump"\nask = "apex"\nframes = 5\nconstants.gravity = 0'
    sheet, key = map(Page, pages(deck_of(text)))
    assert "Apex: it never happens" in key.words
    assert "Formula" not in key.words
    assert "Gravity = 0 u/s²" in sheet.words


def test_the_command_writes_pages_that_need_no_other_file(tmp_path):
    (tmp_path / "deck.toml").write_text(JUMP, encoding="utf-8")
    assert not main(["worksheet", str(tmp_path / "deck.toml"), "--out", str(tmp_path / "out")])
    sheet, key = (
        (tmp_path / "out" / name).read_text(encoding="utf-8")
        for name in ("worksheet.html", "answers.html")
    )
    assert not re.search(r"src=|url\(|@import|<script", sheet + key)
    stored, shown = re.findall(r'href="(.*?)"', sheet + key)
    assert base64.b64decode(stored.removeprefix("data:image/png;base64,")).startswith(b"\x89PNG")
    assert f'id="{shown[1:]}"' in sheet
