"""What users stored still opens, and what programs used is still there.

Never change a file in fixtures to make these pass. To promise more, add to interface.json.
"""

import inspect
import json
import shutil
from pathlib import Path

import pytest

import game
from game.cli.arguments import COMMANDS
from game.formats import drafts
from game.formats.deck_file import DeckFile
from game.formats.decks import read_deck, solve
from game.formats.progress import Progress
from game.formats.settings import UserSettings, settings_file
from game.formats.shipped import all_setups
from game.formats.targets import read_file
from game.sandbox.proof import Verdict, is_proven
from game.student.loader import load_file
from tests.user import User

FIXTURES = Path(__file__).parent / "fixtures"
FORMAT_1 = FIXTURES / "format1"  # written, or run, by the release that had only format 1
FORMAT_2 = FIXTURES / "format2"  # all but world.toml were written by the release of format 2
RUNS = json.loads((FORMAT_1 / "runs.json").read_text("utf-8"))


def differences(promised, found, where=""):
    """What is missing or has changed. Sines differ in the last bit between computers."""
    if isinstance(promised, dict) and isinstance(found, dict):
        return [
            difference
            for key, part in promised.items()
            for difference in differences(part, found.get(key, "missing"), f"{where}/{key}")
        ]
    near = pytest.approx(promised, rel=1e-7, abs=1e-7) if isinstance(promised, float) else promised
    return [] if found == near else [f"{where}: {found}, not {promised}"]


@pytest.mark.parametrize("words", RUNS)
def test_a_released_run_gives_the_same_numbers(state, words):
    target, *options = words.split()
    found = state(FORMAT_1 / target if "." in target else target, *options)
    assert differences(RUNS[words], found) == []
    assert found["objects"].keys() == RUNS[words]["objects"].keys() or "playground" in target


def test_a_released_copy_of_a_ship_keeps_its_look():
    ship = load_file(FORMAT_1 / "copy_of_playground.py").scene().objects["gold"]
    assert (ship.sprite, ship.label) == ("ship_gold", "Gold ship")


def test_a_released_deck_opens_whole():
    deck = read_deck(FORMAT_1 / "deck.toml")
    jump, playground, dragon = deck.slides
    assert (str(deck.title), str(jump.question)) == ("Урок 3", '¿Qué "altura"?')
    assert solve(jump).reading.value == pytest.approx(400**2 / 1600)
    assert playground.setup.build().objects["car2"].getXY() == pytest.approx((100, 100))
    assert (playground.setup.chosen, dragon.frames, dragon.ask.name) == ("car2", 12, "gap")


def test_a_released_deck_means_the_same_after_it_is_changed(tmp_path):
    file = DeckFile.read(Path(shutil.copy(FORMAT_1 / "deck.toml", tmp_path)))
    before = [slide.setup.build().objects for slide in file.deck.slides]
    file.reword(0, "question", "How high?")
    assert file.path.read_text("utf-8").startswith("format = 3")
    for old, slide in zip(before, read_deck(file.path).slides, strict=True):
        new = slide.setup.build().objects
        assert {n: new[n].getXY() for n in new} == {n: old[n].getXY() for n in old}
    file.undo()
    assert file.path.read_text("utf-8") == (FORMAT_1 / "deck.toml").read_text("utf-8")


def test_released_settings_and_progress_open_whole(home):
    shutil.copytree(FORMAT_1, home)
    assert settings_file().load() == UserSettings(
        "light", "es", False, "900x640", False, True, False
    )
    progress = Progress()
    assert [progress.stars(level) for level in range(8)] == [1, 2, 2, 3] * 2
    assert [run.frames for run in progress.best.values()] == list(range(600, 1400, 100))
    assert progress.best["wall"].ghost == ((22, 330), (31, 326), (44, -3))


@pytest.mark.parametrize("name", ["starter.py", "copy_of_dragon.py", "copy_of_playground.py"])
def test_a_released_students_scene_draws(command, home, name):
    words = "--show", "all", "--frames", 5, "--out", home / "a.png"
    assert command("shot", FORMAT_1 / name, *words)[0] == 0
    assert (home / "a.png").stat().st_size > 10_000


def test_the_frozen_setup_opens_whole():
    setup = read_file(FIXTURES / "setup.toml")
    scene = setup.build()
    objects, value = scene.objects, scene.constant_value
    assert (setup.show, setup.chosen, "gold" in objects) == (("trails", "arrows"), "car2", False)
    assert (objects["car2"].getXY(), value("car2.radius")) == ((200, 120), 40)
    assert (objects["red"].getXY(), objects["red"].getVelXY()) == ((60, 70), (3, -1))
    assert (value("dragon.divisor"), value("platinum.edge")) == (30, "bounce")


def test_the_frozen_deck_opens_whole():
    deck = read_deck(FIXTURES / "deck.toml")
    jump, space = deck.slides
    assert (deck.title.by_language["es"], str(deck.notes)) == ("Saltos", "Bring a ball.")
    assert (str(jump.explain), str(jump.notes)) == ("h = v² / 2g", "Drop a real ball first.")
    assert (jump.locked, solve(jump).reading.value) == ({"gravity"}, pytest.approx(156.25))
    assert str(space.question) == "Де вона зʼявиться?"
    assert space.setup.build().objects["spawn2"].getXYZ() == (10, 20, 30)


def test_the_frozen_world_opens_whole(state):
    setup = read_file(path := FORMAT_2 / "world.toml")
    world = setup.world
    assert (setup.show, setup.chosen, world.title.by_language["uk"]) == (
        ("trails",),
        "ball",
        "Зі столу",
    )
    assert (world.grid.blocked, world.challenge.proof) == ({(-5, 3), (-5, 4)}, "not a proof")
    assert (world.challenge.parts, world.presets[0].values["gravity"]) == (
        {"wall": 2, "spark": 1},
        1.62,
    )
    found = state(path, "--frames", 300)
    landing, lowest = found["measures"].values()
    assert (landing["value"], landing["formula"]) == pytest.approx([6 * (2 * 5 / 9.8) ** 0.5] * 2)
    assert lowest["value"] == pytest.approx(10 - 2 * 2 * 9.8 / 8, rel=1e-4)
    assert (found["score"], found["lives"], found["outcome"]) == (10, 2, "won")


def test_a_world_saved_in_format_2_opens_whole(state):
    setup = read_file(path := FORMAT_2 / "saved_world.toml")
    assert (setup.show, setup.chosen) == (("trails", "arrows"), "puck")
    assert setup.world.title.by_language["es"] == "Disco"
    assert setup.world.presets[0].values == {"gravity": 1.62}
    stop, lowest = state(path, "--frames", 200)["measures"].values()
    assert stop["value"] == pytest.approx(8**2 / (2 * 0.3 * 9.8), rel=1e-4)
    assert lowest["value"] == pytest.approx(3 - 2 * 2 * 9.8 / 20, rel=1e-4)


@pytest.mark.parametrize("name", ["proven_by_pointing.toml", "proven_with_a_part.toml"])
def test_a_challenge_proven_in_format_2_is_still_proven(name):
    verdict = Verdict(setup := read_file(FORMAT_2 / name))
    verdict.work()
    assert (is_proven(setup.world), verdict.holds, verdict.reason) == (True, True, "")


def test_a_lesson_of_format_2_opens_whole():
    puck, shot, last = read_deck(FORMAT_2 / "lesson.toml").slides
    assert (puck.vary, puck.locked) == ({"puck.vx": (5, 12)}, {"puck.vx", "ice.friction"})
    assert (puck.graph, puck.against, shot.readout) == (("puck.vx",), "puck.x", "si")
    assert shot.vary == {"speed": (10, 30), "angle": (30, 60)}
    assert solve(puck).reading.value == pytest.approx(8**2 / (2 * 0.3 * 9.8), rel=1e-4)
    assert (str(last.question), last.has_scene) == ("Questions?", False)


def test_a_draft_and_progress_of_format_2_open_whole(home):
    shutil.copytree(FORMAT_2, home)
    scene = read_file(drafts.to_offer()).build()
    assert (scene.objects["egg"].getXY(), scene.constant_value("dragon.divisor")) == ((77, 66), 33)
    best = Progress().best
    assert [run.stars for run in best.values()] == [1, 2, 3] * 6 + [1, 1]
    assert (best["gems"].ghost, best["shared_5f0c2a91d3e7"].frames) == (((20, 330), (31, 326)), 744)


def test_the_frozen_settings_open_whole(home):
    home.mkdir(parents=True)
    shutil.copy(FIXTURES / "settings.toml", home)
    assert settings_file().load() == UserSettings("light", "uk", True, "1024x768", True, True, True)


def test_the_frozen_students_scene_runs_and_draws(state, command, home):
    found = state(FIXTURES / "student_scene.py", "--frames", 60)
    assert found["measures"]["fallen"]["value"] == pytest.approx(366)
    assert found["measures"]["landing"]["value"] == 53  # 0.1 · 53 · 54 is the first past 280
    assert found["objects"]["ship"]["x"] == pytest.approx(36)
    assert command("shot", FIXTURES / "student_scene.py", "--out", home / "a.png")[0] == 0


def parameters(name, value):
    """A function or class, and each of its parameters with its place."""
    listed = inspect.signature(value).parameters.values() if callable(value) else ()
    return [
        name,
        *(
            f"{name}({p.name}{'' if p.kind is p.KEYWORD_ONLY else f' {n}'})"
            for n, p in enumerate(listed)
        ),
    ]


def offered():
    names, actions = [], User(FIXTURES / "deck.toml").app.shell.controls.actions
    for name in game.__all__:
        value = getattr(game, name)
        names += parameters(name, value) if inspect.isfunction(value) else [name]
        for member, part in inspect.getmembers(value) if inspect.isclass(value) else ():
            if inspect.isfunction(part) and (member == "__init__" or member[0] != "_"):
                names += parameters(f"{name}.{member}", part)
    return {
        "python": names,
        "commands": [f"{name} {flag}" for name, entry in COMMANDS.items() for flag in entry[2]],
        "keys": [f"{key} {a.name}" for a in actions.values() for key in a.keys.split()],
        "scenes": [
            f"{name} {part}"
            for name, scene in ((name, setup.build()) for name, setup in all_setups().items())
            for part in (*scene.list_constants(), *scene.list_measures(), *scene.objects)
        ],
    }


def test_all_that_was_offered_is_still_offered():
    promised, now = json.loads((FIXTURES / "interface.json").read_text("utf-8")), offered()
    for kind, entries in promised.items():
        assert set(entries) - set(now[kind]) == set()
    assert set(game.__all__) <= set(promised["python"]), "a new export is promised for ever"


def test_every_export_is_in_the_manual():
    manual = (FIXTURES.parents[1] / "docs" / "python.md").read_text("utf-8")
    assert [
        name for name in game.__all__ if f"`{name}" not in manual and f"{name}(" not in manual
    ] == []
