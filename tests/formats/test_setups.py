import codecs
import contextlib
from dataclasses import replace

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from game.formats.deck_file import add_slide
from game.formats.decks import read_deck, solve
from game.formats.decoding import read_script
from game.formats.setups import save_setup
from game.formats.targets import read_file
from game.scenes import all_scenes, find_scene
from game.sim.placement import Placement
from game.sim.setup import INSTRUMENTS, Setup
from game.text.parsing import UserError

CLEAN = 'format = 1\nscene = "projectile"\n\n[constants]\nspeed = 20\nangle = 45\ngravity = 9.8\n'
DECK = '[[slide]]\nscene = "jump"\nquestion = "How high?"\nask = "apex"\n'
texts = st.text(
    st.characters(exclude_categories=["Cc", "Cs"], include_characters="\n"), max_size=30
)
reuses_fixtures = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])


@pytest.fixture
def file(tmp_path):
    def write(content, name="mine.toml"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return write


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        codecs.BOM_UTF8 + CLEAN.encode(),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", "\r\n").encode("utf-16"),
        CLEAN.encode("utf-16-be"),
        ("# cañón\n" + CLEAN).encode("cp1252"),
        ("# гармата\n" + CLEAN).encode("cp1251"),
        CLEAN.replace("9.8", '"9,8"'),
        CLEAN.replace("9.8", '"9.8"'),
        CLEAN.replace("gravity", "Gravity").replace("projectile", " PROJECTILE "),
        CLEAN.replace("scene", "Scene").replace("constants", "Constants"),
        CLEAN.replace("format = 1\n", ""),
        CLEAN.replace(" = ", "\u00a0=\u00a0"),
    ],
)
def test_a_setup_as_people_save_it_gives_the_boards_figures(file, state, content):
    measures = state(file(content))["measures"]
    found = [measures[name]["value"] for name in ("range", "apex", "flight_time")]
    assert found == pytest.approx([40.82, 10.20, 2.886], abs=0.005)


def test_a_bare_typographic_minus_and_pythons_true(file):
    setup = read_file(file('scene = "diagonal"\n[constants]\nnormalise = True\n'))
    assert setup.values == {"normalize": True}
    assert read_file(file(CLEAN.replace("45", "−45"))).values["angle"] == -45


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (CLEAN.replace("9.8", "9,8"), ["line 7", "comma", "9.8"]),
        (CLEAN.replace("gravity", "gravty"), ["line 7", "gravty", "“gravity”"]),
        (CLEAN.replace("9.8", "nan"), ["line 7", "nan"]),
        (CLEAN.replace("9.8", "-inf"), ["line 7", "inf"]),
        (CLEAN.replace("9.8", "-1"), ["line 7", "-1", "limit"]),
        (CLEAN.replace("9.8", "9" * 5000), ["mine.toml"]),
        (CLEAN.replace("9.8", "true"), ["line 7", "number"]),
        (CLEAN.replace("format = 1", "format = 4"), ["line 1", "“4”", "Update"]),
        (CLEAN.replace("constants", "constnats"), ["line 4", "“constants”"]),
        (CLEAN.replace('"projectile"', "“projectile”"), ["line 2", "curly"]),
        (CLEAN.replace('"projectile"', "projectile"), ["line 2", "quotes"]),
        (CLEAN.replace("projectile", "projectle"), ["line 2", "“projectile”"]),
        (CLEAN.replace("projectile", "evil.py"), ["evil.py", "was not found"]),
        (CLEAN + "speed = 3\n", ["line 8"]),
        (CLEAN + '[[object]]\nkind = "car"\n', ["line 8", "cannot be added"]),
        ('scene = "playground"\n[[object]]\nkind = "cra"\n', ["line 3", "“car”"]),
        ('scene = "jump"\nshow = ["trials"]\n', ["line 2", "“trails”"]),
        ('scene = "jump"\nconstants = 3\n', ["line 2", "[constants]"]),
        ("", ["“scene”", "missing"]),
        (CLEAN + "#" * 1_000_000, ["1 MB"]),
        ("a = " + "[" * 400_000, ["16"]),
        ("a" + ".a" * 400_000 + " = 1", ["16"]),
        (b"\x89PNG\r\n\x1a\n\0\0\0", ["mine.toml"]),
        (DECK.replace("How high?", "¿Cuánto?").encode("cp1252"), ["line 3", "UTF-8"]),
        (DECK * 501, ["500"]),
        (DECK + DECK.replace("apex", "apx"), ["line 8", "“apex”"]),
        (DECK + 'locked = ["gravty"]\n', ["line 5", "“gravity”"]),
        (DECK + "frames = 1.5\n", ["line 5", "whole"]),
        (DECK + 'explain = { fr = "Oui" }\n', ["line 5", "“fr”"]),
        ('[[slide]]\nscene = "dragon"\nask = "gap"\n', ["line 3", "frames"]),
        ('[[slide]]\nask = "apex"\n' + DECK, ["line 1: slide 1: The key “scene” is missing"]),
        (
            DECK + DECK.replace("How high?", "ask = 1").replace("apex", "x"),
            ["line 8: slide 2, ask"],
        ),
        (DECK + 'notes = """\nframes = 1\n[[slide]]\n"""\nframes = -1\n', ["line 9: slide 1"]),
        (DECK + 'explain = "2 \\times 3"\n', ["line 5: slide 1, explain", "single", "'2 \\times"]),
        (DECK + 'explain.es = "\\frac{1}{2}"\n', ["line 5", "single"]),
        ('scene = "jump"\n' + "[a" + ".a" * 17 + "]\n", ["16"]),
    ],
    ids=lambda value: " ".join(value) if isinstance(value, list) else "",
)
def test_a_bad_file_is_refused_with_its_cause_and_line(file, refusal, content, words):
    message = refusal("run", file(content))
    assert [word for word in words if word not in message] == [], message
    assert message.count("\n") == (4 if "^\n" in message else 1)


@pytest.mark.parametrize(
    ("typed", "marked", "words"),
    [
        ("frames = .5", ".5", ["digit on each side", "= 0.5"]),
        ('notes = "How high\ndoes she get?"', "", ["several lines", '"""']),
        ('notes = "What is "apex"?"', 'apex"?"', ["single ones", "'What is \"apex\"?'"]),
        ('scene = "dragon"', 'scene = "dragon"', ["“scene” is given twice", "example: [[slide]]"]),
        ('notes = "\\alpha"', 'lpha"', ["backslash"]),
        ('show = ["trails" "code"]', '"code"]', ["comma"]),
        ("frames 5", "5", ["cannot be read"]),
    ],
)
def test_a_syntax_error_shows_the_line_a_mark_and_an_example(file, refusal, typed, marked, words):
    message = refusal("run", file(f"{DECK}{typed}\n"))
    first, line, mark, example = message.splitlines()
    assert ("line 5" in first, line.strip()) == (True, typed.split("\n")[0])
    assert (line[mark.index("^") :], example.startswith("For example")) == (marked, True)
    assert [word for word in words if word not in message] == [], message


def test_slips_are_mended_outside_quotes_only(file):
    said = "x = True\u00a0−3\n\tspeed = −1 # \ufffd"
    slide = f'[[slide]]\nscene\u00a0= "diagonal"\nnotes = """{said}"""\n[slide.constants]\n'
    deck = read_deck(file(f"{slide}normalise = TRUE\nred_vx = 20e−1\n" * 200))
    assert {(str(s.notes), *s.setup.values.values()) for s in deck.slides} == {(said, True, 2)}


@pytest.mark.parametrize(
    ("source", "encoding"),
    [
        ("# Урок\n# coding: cp1251\nsaid = 'Привіт'\n", "cp1251"),
        ("# coding: cp1251\nsaid = 'Привіт'\n", "utf-8"),
        ("said = 'Привіт'\r", "utf-16-le"),
        (f"# Урок\nsaid = {'Привіт'!a}\n", "cp1251"),
    ],
)
def test_a_script_is_read_as_it_was_saved(file, source, encoding):
    found = {}
    exec(read_script(file(source.encode(encoding), "a.py")), found)
    assert found["said"] == "Привіт"


def test_a_scripts_text_in_an_unnamed_code_page_is_refused(file):
    with pytest.raises(UserError, match=r"line 2: .* UTF-8"):
        read_script(file("# Урок\nsaid = 'Привіт'\n".encode("cp1251"), "a.py"))


def test_a_deck_in_an_old_code_page_is_never_rewritten(file):
    path = file(content := f"# Урок 3\n{DECK}".encode("cp1251"))
    with pytest.raises(UserError, match="UTF-8"):
        add_slide(path, Setup(find_scene("circle")), {})
    assert path.read_bytes() == content


@pytest.mark.parametrize(
    "deck",
    [DECK.replace("slide", "Slide"), DECK[1:].replace("]]", "]"), 'slide = [{scene = "jump"}]'],
)
def test_a_slide_is_added_however_the_others_are_written(file, deck):
    slides = read_deck(add_slide(file(deck), Setup(find_scene("circle"), {"radius": 9}), {})).slides
    assert [slide.setup.name for slide in slides] == ["jump", "circle"]


def test_a_measure_of_geometry_needs_no_frames(file):
    slide = read_deck(file('[[slide]]\nscene = "bezier"\nask = "length"\n')).slides[0]
    assert solve(slide).reading.value == pytest.approx(724.15, abs=0.005)


def test_an_unquoted_dotted_name_is_an_objects_constant(file, state):
    found = state(file('scene = "playground"\n[constants]\ncar.radius = 20\n'))
    assert found["constants"]["car.radius"] == 20


@st.composite
def setups(draw):
    scenes = [scene for name, scene in all_scenes().items() if name not in ("swarm", "sandbox")]
    scene = draw(st.sampled_from(scenes))
    places = st.floats(-1e3, 1e3)
    kinds = draw(st.lists(st.sampled_from(list(scene.kinds)), max_size=4)) if scene.kinds else []
    placed = tuple(Placement(f"new{n}", k, draw(places), draw(places)) for n, k in enumerate(kinds))
    constants, values = scene({}, placed).list_constants(), {}
    for name in draw(st.lists(st.sampled_from(list(constants)), max_size=4)):
        constant = constants[name]
        if constant.is_number:
            values[name] = constant.fitted(draw(st.floats(*constant.slider)))
        else:
            values[name] = draw(st.sampled_from(list(constant.choices) or [True, False]))
    show = tuple(draw(st.lists(st.sampled_from(INSTRUMENTS), unique=True)))
    return Setup(scene, values, placed, show)


@reuses_fixtures
@given(setups())
def test_a_saved_setup_loads_back_equal(setup):
    assert read_file(save_setup(setup)) == setup


@reuses_fixtures
@given(setups(), texts, texts)
def test_a_saved_slide_loads_back_equal(setup, question, title):
    path = add_slide(title, Setup(find_scene("jump")), {"ask": "apex"})
    deck = read_deck(add_slide(path, setup, {"question": question}))
    assert (str(deck.title), len(deck.slides)) == (title.strip(), 2)
    assert (deck.slides[1].setup, str(deck.slides[1].question)) == (setup, question.strip())


def test_adding_a_slide_keeps_the_teachers_comments(file):
    path = file("# for Tuesday\n" + DECK)
    add_slide(path, replace(Setup(find_scene("circle")), values={"radius": 50.0}), {})
    assert path.read_text().startswith("format = 3\n\n# for Tuesday\n" + DECK)


@settings(reuses_fixtures, max_examples=200)
@given(st.sampled_from([CLEAN, DECK]), st.data())
def test_a_mangled_file_opens_or_is_refused_but_never_crashes(file, text, data):
    start = data.draw(st.integers(0, len(text)))
    scraps = st.sampled_from([b"[", b"]", b"{a=1}", b"[1]", b"\n", b'"', b"=", b"1979-05-27", b"."])
    junk = b"".join(data.draw(st.lists(scraps | st.binary(max_size=3), max_size=3)))
    rest = text[start + data.draw(st.integers(0, 12)) :]
    with contextlib.suppress(UserError):
        target = read_file(file(text[:start].encode() + junk + rest.encode()))
        assert getattr(target, "slides", None) or target.build().frame == 0
