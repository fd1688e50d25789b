"""The shape of the source. import-linter holds the order of the packages; this holds the rest."""

import ast
import re
import sys
from collections import Counter
from graphlib import TopologicalSorter
from pathlib import Path

from tests.user import User

ROOT = Path(__file__).parents[1]
SOURCES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): text
    for path in (ROOT / "game").rglob("*.py")
    for text in [path.read_text("utf-8")]
}


def imported_by(module):
    """Every import, even one for types alone or inside a function."""
    for node in ast.walk(ast.parse(SOURCES[module])):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, f"{module} has a relative import"
            names = (f"{node.module}.{alias.name}" for alias in node.names)
            yield from (name if name in SOURCES else node.module for name in names)


def test_no_file_imports_itself_by_way_of_others():
    graph = {module: set(imported_by(module)) & SOURCES.keys() for module in SOURCES}
    assert len(list(TopologicalSorter(graph).static_order())) == len(SOURCES)  # or it names a cycle


def test_no_package_is_more_than_three_tenths_of_the_source():
    lines = Counter()
    for module, text in SOURCES.items():
        lines[".".join(module.split(".")[:2])] += text.count("\n")
    assert lines.most_common(1)[0][1] <= 0.3 * lines.total()


def test_the_game_loop_fits_on_a_slide():
    assert SOURCES["game.loop"].count("\n") < 80


def story(title):
    manual = (ROOT / "docs" / "architecture.md").read_text("utf-8")
    return manual.split(f"## From a key to a {title}")[1].split("\n## ")[0]


def missed_steps(text, user, frames):
    """The functions in a story's tables that holding D does not call."""
    called = set()

    def note(frame, event, _argument):
        called.add((frame.f_code.co_name, frame.f_code.co_filename))

    sys.setprofile(note)
    try:
        user.hold("D")
        user.wait(frames)
    finally:
        sys.setprofile(None)
    steps = re.findall(r"^\| `(?:\w+\.)?(\w+)`[^|]*\| `(\S+)` \|", text, re.MULTILINE)
    assert len(steps) >= 10
    return [name for name, file in steps if (name, str(ROOT / "game" / file)) not in called]


def test_the_manual_traces_a_key_to_a_moved_dragon():
    assert missed_steps(story("moved dragon"), User("dragon"), 3) == []


def test_the_manual_traces_a_key_to_a_toppled_crate(tmp_path, monkeypatch):
    monkeypatch.setenv("MOTIONLAB_ENGINE", "plain")
    text, path = story("toppled crate"), tmp_path / "crate.toml"
    path.write_text(text.split("```toml")[1].split("```")[0])
    user = User(path)
    assert missed_steps(text, user, 25) == []
    assert abs(user.scene.objects["crate"].getHeading()) > 45
