import contextlib
import math
import re
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from game.formats import storage
from game.formats.deck_file import add_slide
from game.formats.decks import read_deck, solve
from game.formats.setups import as_saved, save_setup
from game.formats.shipped import THINGS, WORLDS, find_setup
from game.formats.targets import read_file
from game.physics.grid import Grid
from game.rules import RULES
from game.rules.quantities import constants_of
from game.sandbox import editing
from game.sandbox.vocabulary import EFFECTS, LOOKS, body_constants, world_constants
from game.sandbox.world import (
    BodyPlan,
    Challenge,
    MeasurePlan,
    RulePlan,
    TouchPlan,
    WallPlan,
    World,
)
from game.student.loader import load_file
from game.student.starters import copy_of
from game.text.language import Text
from game.text.parsing import UserError

SAMPLE = (Path(__file__).parents[1] / "fixtures" / "format2" / "world.toml").read_text("utf-8")
SAMPLE = SAMPLE.replace("format = 2", "format = 3")
LANDING = 6 * math.sqrt(2 * 5 / 9.8)
reuses_fixtures = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])


@pytest.fixture
def file(home):
    return lambda text: storage.write(home / "mine.toml", text)


def setup_of(world):
    return replace(find_setup("sandbox"), world=world)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("format = 3\n", ""),
        ('scene = "sandbox"\n', ""),
        ("metres", " Meters"),
        ("[[body", "[[Body"),
        ('do = "launch"\nspeed = 6', 'Do = "Launch"\nSpeed = "6,0"'),
        ("true", "True"),
        ("-", "−"),
        ('["collect"]', '"collect"'),
        (" = ", "\u00a0=\u00a0"),
    ],
)
def test_a_world_as_people_type_it_is_the_same_world(file, old, new):
    assert old in SAMPLE
    assert read_file(file(SAMPLE.replace(old, new))) == read_file(file(SAMPLE))


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("to = [-20, 10]", 'to = "bal"', "line 45: body “тягарець”, rule 1, to: .* “ball”"),
        ("to = [-20, 10]", 'to = "Ball"', "Did you mean “ball”"),
        ("to = [-20, 10]", 'to = "тягарець"', "its own target"),
        ("to = [-20, 10]", "to = [-20, 1, 5]", r"to = \[10, 2.5\]"),
        ("to = [-20, 10]", "", "line 43: body “тягарець”, rule 1: The key “to” is missing"),
        ('"spring"', '"sprnig"', "body “тягарець”, rule 1, do: .* “spring”"),
        ("stiffness = 8", "stifness = 8", "body “тягарець”, rule 1: .* “stiffness”"),
        ("mass = 2", "mass = 0", "line 41: body “тягарець”, mass: “0” is past the limit"),
        ("mass = 2", 'edge = "wrap"', "no key “edge”"),
        (
            "on = false",
            '[[body.rule]]\ndo = "walk"',
            "body “ball”, rule 3, do: “walk” .* “drag” cannot push",
        ),
        (
            "on = false",
            'on = false\n[[body.rule]]\ndo = "walk"\n[[body.rule]]\ndo = "curve"',
            "one drive",
        ),
        ("on = false", '[[body.rule]]\ndo = "fall"\n' * 15, "body “ball”, rule: .* 16 rules"),
        ('name = "gem"', 'name = "ball"', "line 50: body “ball”, name: “ball” is given twice"),
        ('name = "gem"', 'name = "spark_1"', "given twice"),
        ('name = "gem"', 'name = "a gem"', "cannot be a name"),
        ('name = "gem"', "", "body 3: The key “name” is missing"),
        ('"block"', '"blok"', "“block”"),
        ('what = "spark"', 'what = "ball"', "template = true"),
        ("time > 5", "tiem > 5", "body “gem”, rule 1, while: .* “time”"),
        ('"prize"\nthen', '"prise"\nthen', "touch 1, meets: .* “prize”"),
        ('"collect"', '"colect"', "“collect”"),
        ('read = "ball.x"', 'read = "ball.xx"', "measure “first_landing”, read: .* “ball.x”"),
        ('read = "ball.x"', 'read = "ball"', "as in ball.x"),
        ('read = "ball.x"', 'read = "lowest"', "earlier measure"),
        ('read = "ball.x"', "read = \"__import__('os')\"", "cannot be read"),
        ("touches ground", "touches gruond", "“ground”"),
        ("[[-10, 0], [50, 0]]", "[[0, 0], [0, 0]]", "wall “ground”, points: .* two different"),
        ("[[-10, 0], [50, 0]]", str([[n, 0] for n in range(5002)]), "5000 wall segments"),
        ("spacing = 1", "spacing = 0.01", "grid, spacing: .* 40000 cells"),
        ("spacing = 1", "spacing = 0", "grid, spacing: .* past the limit"),
        ('free = ["ball.speed"', 'free = ["ball.sped"', "challenge, free: .* “ball.speed”"),
        ("gravity = 1.62", "gravty = 1.62", "preset 1, constants: .* “gravity”"),
        ("wall = 2", "wal = 2", "“wall”"),
        ("proof =", "limits.ball.speed = [5, 1]\nproof =", "challenge, limits: .* least"),
        ("proof =", "limits.ball.speed = [-1, 5]\nproof =", "limits: .* past the limit"),
        ("proof =", "limits.gravty = [1, 5]\nproof =", "limits: .* “gravity”"),
        ('"sandbox"', '"jump"', r'line 4: “units” is a key of scene = "sandbox"'),
        ("[challenge]", '[[body]]\nname = "a"\n' * 5000 + "[challenge]", "5000 objects"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_world_is_refused_with_the_place_and_the_nearest_word(file, old, new, words):
    assert old in SAMPLE
    with pytest.raises(UserError, match=words):
        read_file(file(SAMPLE.replace(old, new, 1)))


@pytest.mark.parametrize("proof", ["3", '"\\t\\u0001\\b"', '["a"]', f'"{"x" * 500_000}"'], ids=len)
def test_a_damaged_proof_stops_neither_opening_nor_saving(file, proof):
    setup = read_file(file(SAMPLE.replace('"not a proof"', proof)))
    assert read_file(save_setup(setup)) == setup


@settings(reuses_fixtures, max_examples=80)
@given(st.sampled_from(list(re.finditer(r"(?m)(?<= = ).*$", SAMPLE))), st.data())
def test_any_value_anywhere_opens_or_is_refused(file, value, data):
    junk = '0 -1 1e300 nan true "" "ball" "ground" "a.b.c" [] [[]] [1,2] [[1,"a"]] ["ball"] {} '
    junk += "{a=[1]} [{}] 07:32:00"
    text = (
        SAMPLE[: value.start()] + data.draw(st.sampled_from(junk.split())) + SAMPLE[value.end() :]
    )
    with contextlib.suppress(UserError):
        read_file(file(text)).build().advance()


def values_of(draw, constants):
    values = {}
    for key in draw(st.lists(st.sampled_from(list(constants)), max_size=3)) if constants else ():
        constant = constants[key]
        if constant.is_number:
            values[key] = constant.fitted(draw(st.floats(*constant.slider)))
        else:
            values[key] = draw(st.sampled_from(list(constant.choices) or [True, False]))
    return values


@st.composite
def worlds(draw):
    units = draw(st.sampled_from(["pixels", "metres"]))
    pool = ["ball", "class", "мʼяч", "8ball", "गेंद", "self", "A", "a"]
    names = draw(st.lists(st.sampled_from(pool), min_size=2, max_size=4, unique=True))
    texts = st.text("aя \"'\\{}%\n#=[", max_size=12).map(str.strip)
    text = st.dictionaries(st.sampled_from(["en", "uk"]), texts.filter(bool)).map(Text)
    place = st.tuples(st.floats(-99, 99), st.floats(-99, 99))
    bodies = [BodyPlan("shot", template=True)]
    for name, other in zip(names, names[1:] + names[:1], strict=True):
        is_driven, rules = draw(st.booleans()), []
        shape = draw(st.sampled_from(["", "disc", "box", "polygon"]))
        kinds = [k for k in RULES.values() if shape or not (k.needs_a_shape or k.do == "hinge")]
        for rule in draw(st.lists(st.sampled_from(kinds), max_size=3)):
            to = draw(st.sampled_from([other, "pointer"]) | place)
            to = other if rule.do == "flock" or rule.needs_a_body else to
            to = "floor" if rule.aims_at_a_wall else to
            fits = rule.kind != "drive" if not is_driven else rule.kind != "push" and not rules
            values = values_of(draw, constants_of(rule, units))
            if values.get("min_angle", -999) > values.get("max_angle", 999):
                del values["min_angle"]
            formulas = dict.fromkeys(rule.takes_formulas, f"2 * {other}.x")
            plan = RulePlan(rule.do, values, on=fits, formulas=formulas)
            plan = replace(
                plan, to=None if rule.takes_to == "no" else to, what="shot" * rule.takes_what
            )
            rules.append(replace(plan, condition=draw(st.sampled_from(["", f"{other}.x < 5"]))))
        look, tags = draw(st.sampled_from(list(LOOKS))), draw(st.sampled_from([(), ("t", "u")]))
        values = values_of(draw, body_constants(units, shape))
        corners = ((0, 0), (2, 0), (0, 1)) * (shape == "polygon")
        bodies.append(BodyPlan(name, look, tags, values, tuple(rules), False, shape, corners))
    unit, effects = draw(st.sampled_from([None, "", "m"])), st.sampled_from(list(EFFECTS))
    return World(
        units,
        values_of(draw, world_constants(units)),
        title=draw(text),
        hint=draw(text),
        bodies=tuple(bodies),
        walls=(WallPlan("floor", ((100, 0), *draw(st.lists(place, min_size=1, max_size=3)))),),
        grid=Grid("hex", 30, draw(st.frozensets(st.tuples(*[st.integers(-3, 3)] * 2), max_size=3))),
        touches=(
            TouchPlan(
                *names[:2], tuple(draw(st.lists(effects, max_size=2))), draw(st.integers(0, 2))
            ),
        ),
        measures=(
            MeasurePlan(
                "m", f"{names[0]}.x", "time > 0", draw(st.integers(1, 2)), draw(text), unit
            ),
        ),
        challenge=draw(
            st.none() | st.just(Challenge("m > 1", free=("gravity",), parts={"wall": 0}))
        ),
    )


@settings(reuses_fixtures, max_examples=12)
@given(worlds(), worlds())
def test_a_saved_world_loads_back_equal_from_a_setup_a_deck_or_over_another(world, other):
    setup = setup_of(world)
    assert read_file(save_setup(setup)) == setup
    assert read_file(save_setup(setup, save_setup(setup_of(other)))) == setup
    assert read_deck(add_slide("deck", setup, {})).slides[0].setup == setup


def test_saving_over_a_file_changes_only_what_was_changed(file):
    setup = read_file(path := file(SAMPLE))
    save_setup(setup, path)
    assert path.read_text("utf-8") == SAMPLE
    save_setup(setup.with_typed([("gravity", "10"), ("ball.y", 4), ("тягарець.damping", 1)]), path)
    assert path.read_text("utf-8") == (
        SAMPLE.replace("9.8 #", "10 #")
        .replace("5.5 #", "4 #")
        .replace("ness = 8\n", "ness = 8\ndamping = 1\n")
    )


def test_a_comment_stays_and_goes_with_the_body_below_it(file):
    setup = read_file(path := file(SAMPLE))
    world = editing.rename(editing.delete(setup.world, ["тягарець"]), "gem", "ruby")
    save_setup(setup := replace(setup, world=editing.put(world, BodyPlan("new"))), path)
    text = path.read_text("utf-8")
    assert read_file(path) == setup
    assert '\n\n# What the ball is after.\n[[body]]\nname = "ruby"\n' in text
    assert 'name = "new"\nlook = "ball"\n\n# The floor.\n[[wall]]' in text
    assert "# A mass on a spring" not in text


def test_a_challenges_limits_are_saved_and_follow_their_body(file):
    setup = read_file(file(SAMPLE + "limits = { ball.speed = [4, 13, 0.1], gravity = [0, 9] }\n"))
    world = read_file(save_setup(setup_of(editing.rename(setup.world, "ball", "b")))).world
    assert world.challenge.limits == {"b.speed": (4, 13, 0.1), "gravity": (0, 9)}
    assert editing.delete(world, ["b"]).challenge.limits == {"gravity": (0, 9)}


def test_a_files_own_constants_are_folded_too(file):
    setup = read_file(path := file(SAMPLE + "\n[constants]\nball.speed = 3\n"))
    assert read_file(save_setup(setup, path)) == as_saved(setup)
    assert as_saved(setup).world.bodies[0].rules[0].values["speed"] == 3


@pytest.mark.parametrize(
    "world", [World(bodies=(BodyPlan("a"), BodyPlan("a"))), World(title=Text({"en": "\b"}))]
)
def test_what_would_not_open_is_not_saved(file, world):
    for path in (None, file(SAMPLE)):
        with pytest.raises(UserError):
            save_setup(setup_of(world), path)
    assert [found.read_text("utf-8") for found in path.parent.iterdir()] == [SAMPLE]


def test_every_file_is_written_as_format_3(file):
    assert save_setup(find_setup("jump")).read_text().startswith("format = 3\n")
    deck = add_slide("Monday", find_setup("jump"), {})
    add_slide(deck, read_file(file(SAMPLE)), {"ask": "first_landing"})
    assert deck.read_text("utf-8").startswith("format = 3\n")
    assert solve(read_deck(deck).slides[1]).reading.value == pytest.approx(LANDING)


def test_run_reports_the_outcome_and_only_the_bodies_that_are_there(file, state, command):
    found = state(path := file(SAMPLE), "--frames", 30)
    assert (found["score"], found["lives"], found["outcome"]) == (0, 2, None)
    assert list(found["objects"]) == ["ball", "тягарець", "gem"]
    found = state(path, "--frames", 200)
    assert (found["score"], found["outcome"], "gem" in found["objects"]) == (10, "won", False)
    assert "Score 10" in command("run", path)[1]
    header, *rows = command("run", path, "--format", "csv", "--frames", 70)[1].splitlines()
    last = dict(zip(header.split(","), rows[-1].split(","), strict=True))
    assert float(last["first_landing (m)"]) == pytest.approx(LANDING)
    assert "outcome" not in state("jump")


def test_each_shipped_world_has_a_name_of_its_own():
    stems = [path.stem for path in WORLDS.rglob("*.toml") if path.parent != THINGS]
    assert [find_setup(stem).world.scene_name for stem in stems] == stems
    assert len(set(stems)) == len(stems)


@settings(reuses_fixtures, max_examples=12)
@given(worlds())
def test_a_world_as_python_is_the_same_world_and_its_texts_stay_text(home, world):
    path = storage.write(home / "mine.py", copy_of(setup_of(world)))
    scene = load_file(path).scene()
    [measure] = world.measures
    label = Text({"en": str(measure.label)} if str(measure.label) else {})
    same = replace(world, title=Text(), hint=Text(), measures=(replace(measure, label=label),))
    assert scene.world_now() == same
    assert (scene.about.title, scene.about.summary) == (
        str(world.title) or "My world",
        str(world.hint),
    )


def test_new_from_a_world_moves_the_same_and_takes_a_rule_of_ones_own(file, command, state, home):
    path, copy = file(SAMPLE + "[constants]\nball.speed = 5\n"), home / "copy.py"
    assert command("new", copy, "--from", path)[0] == 0
    assert state(copy, "--frames", 90) == state(path, "--frames", 90) | {"scene": "copy"}
    text = copy.read_text("utf-8")
    assert len(text.splitlines()) < 90
    storage.write(copy, text.replace("rules.Launch(", "Gust(), rules.Launch("))
    assert state(copy, "--frames", 30)["objects"]["ball"]["x"] == pytest.approx(5 / 2 + 2 / 8)
