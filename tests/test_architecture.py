"""The shape of the source. import-linter holds the order of the packages; this holds the rest."""

import ast
from collections import Counter
from graphlib import TopologicalSorter
from pathlib import Path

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
