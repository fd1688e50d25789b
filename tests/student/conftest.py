import pytest


@pytest.fixture
def mine(tmp_path):
    def write(text, name="mine.py", encoding="utf-8"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(text.encode(encoding))
        return tmp_path / name

    return write


@pytest.fixture
def scene_file(mine):
    """A scene with one ball. Each part is a line or more, put in its place."""

    def write(update="pass", setup="pass", top="", ball="pass", scene="pass", name="mine.py"):
        def indented(lines, depth):
            return lines.replace("\n", "\n" + " " * depth)

        return mine(
            f"""\
from game import *
{top}
class CBall(CGameObject):
    {indented(ball, 4)}
class Mine(Scene):
    def setup(self):
        self.ball = self.add("ball", CBall())
        {indented(setup, 8)}
    def update(self, inputs):
        {indented(update, 8)}
        self.move_objects()
    {indented(scene, 4)}
""",
            name,
        )

    return write


@pytest.fixture
def marked():
    """Where a file has the mark #!, as messages say it."""

    def place(path):
        lines = path.read_text("utf-8").split("\n")
        return f"{path.name}, line {next(n for n, line in enumerate(lines, 1) if '#!' in line)}:"

    return place
