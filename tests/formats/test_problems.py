"""The library: in every problem the simulation and the book's formula agree, for any numbers."""

import random
import re
from dataclasses import replace

import pytest

from game.formats.problems import TOPICS, problem_paths
from game.formats.shipped import WORLDS, find_setup
from game.sandbox.own_constants import tunable
from game.student.world_code import python_of
from game.text.language import LANGUAGES
from game.text.parsing import UserError

NAMES = [path.stem for topic in TOPICS for path in problem_paths(topic)]
every_problem = pytest.mark.parametrize("name", NAMES)
DRAWS = 3
LONGEST = 12 * 60  # frames


def readings(setup):
    scene = setup.build()
    measures = scene.list_measures()
    while scene.frame < LONGEST and any(m.read(scene).value is None for m in measures.values()):
        scene.advance()
    assert not scene.warnings()
    return {name: measure.read(scene) for name, measure in measures.items()}


def test_every_problem_is_under_a_topic():
    assert sorted(NAMES) == sorted(path.stem for path in (WORLDS / "problems").rglob("*.toml"))
    assert len(NAMES) >= 30


@every_problem
def test_measure_and_formula_agree_over_random_values(name, quickly):
    setup, dice = find_setup(name), random.Random(name)
    own, seen = tunable(setup.world), set()
    draws = [{k: dice.uniform(*plan.range[:2]) for k, plan in own.items()} for _ in range(DRAWS)]
    for values in {}, *draws:
        found = {
            k: r for k, r in readings(replace(setup, values=values)).items() if r[0] is not None
        }
        for key, (value, formula, *_rest) in found.items():
            assert value == pytest.approx(formula, rel=5e-5, abs=1e-6), (key, values)
        assert values or setup.world.measures[0].name in found  # what its question asks
        seen |= found.keys() if values else set()
    assert seen == {measure.name for measure in setup.world.measures}


@every_problem
def test_its_texts_are_in_every_language_and_its_hint_is_a_question(name):
    world = find_setup(name).world
    labels = [each.label for each in (*tunable(world).values(), *world.measures)]
    for text in world.title, world.hint, world.idea, *labels:
        assert text.by_language.keys() == LANGUAGES.keys()
        assert not re.search("[ыэъё]", text.by_language["uk"].lower())
        assert not re.search("[іїєґ]", text.by_language["ru"].lower())
    assert all(words.endswith("?") for words in world.hint.by_language.values())
    assert world.labels


@every_problem
def test_saved_as_python_it_is_the_same_figure(name):
    world, names = find_setup(name).world, {"__name__": "mine"}
    exec(python_of(world), names)
    again = names["MyWorld"]().world_now()
    assert (again.bodies, again.walls, again.in_view) == (world.bodies, world.walls, world.in_view)
    assert len(again.labels) == len(world.labels)


def test_numbers_that_a_problem_cannot_take_are_refused_in_its_own_words():
    with pytest.raises(UserError, match=r"a = −12 .*built\. The floor would drop faster"):
        find_setup("lift").with_typed([("a", -12)])


def test_a_teacher_finds_a_problem_types_her_numbers_and_has_it_on_the_wall(user):
    teacher = user(size=(1280, 1100))
    teacher.press("Tab")
    teacher.click("Momentum")
    teacher.type("atwood")
    teacher.press("Enter")
    teacher.type("6")
    teacher.press("Ctrl+D")
    teacher.click("Show now: Tension")
    assert "Find: Tension." in teacher.reads() and "Mass m₁ = 6 kg" in teacher.reads()
    teacher.press("PageDown")
    teacher.wait(90)
    teacher.press("PageDown")
    assert "Tension = 29.4 N" in teacher.reads()  # 2 · 6 · 2 · 9.8 ÷ 8


def test_a_search_that_finds_nothing_says_so(user):
    teacher = user(size=(1280, 1100))
    teacher.press("Tab")
    teacher.click("Kinematics")
    teacher.type("quark")
    assert "Nothing was found." in teacher.look()
