import doctest
import inspect
import json
from pathlib import Path

import pytest

import game
from tools.python_reference import PAGE, find, public_names, reference

PUBLIC = dict(public_names())
EXAMPLES = [name for name, value in PUBLIC.items() if ">>>" in (value.__doc__ or "")]


def test_the_page_is_up_to_date():
    is_fresh = PAGE.read_text(encoding="utf-8") == reference()
    assert is_fresh, "docs/python.md is stale: run python -m tools.python_reference"


def test_every_public_name_has_a_docstring_that_begins_with_a_sentence():
    # A dataclass or a named tuple with no docstring is given its signature as one.
    first_lines = {name: (value.__doc__ or "").split("\n")[0] for name, value in PUBLIC.items()}
    assert [name for name, line in first_lines.items() if not line.endswith(".")] == []


def test_every_exported_class_and_function_has_an_entry():
    exported = {name: getattr(game, name) for name in game.__all__}
    wanted = {n for n, v in exported.items() if inspect.isclass(v) or inspect.isfunction(v)}
    assert wanted - PUBLIC.keys() == set()


def test_every_method_that_was_promised_has_an_entry():
    fixture = Path(__file__).parents[1] / "fixtures" / "interface.json"
    for promised in json.loads(fixture.read_text("utf-8"))["python"]:
        owner, _dot, method = promised.partition("(")[0].partition(".")
        if method and method != "__init__":
            assert getattr(find(owner), method) in PUBLIC.values(), promised


def test_arguments_are_shown_as_a_beginner_writes_them():
    page = reference()
    assert '`Canvas.line(start, end, color="muted", width=1, dashed=False)`' in page
    assert "`CGameObject.setXY(x, y)`" in page and "`Preset(label, values={})`" in page


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_example_runs_as_a_student_would_type_it(name):
    typed = {"__name__": "__main__"}
    exec("from game import *", typed)
    text = inspect.cleandoc(PUBLIC[name].__doc__)
    example = doctest.DocTestParser().get_doctest(text, typed, name, None, 0)
    assert doctest.DocTestRunner().run(example).failed == 0
