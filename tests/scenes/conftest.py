import pytest

from game import CVector, Inputs
from game.formats.shipped import find_setup
from game.replay.edits import Tweak
from game.scenes import find_scene


class Run:
    """A scene that a test plays. An attribute that is not found here is read from the scene."""

    def __init__(self, name, frames=0, **values):
        self.scene = find_setup(name).with_typed(values.items()).build()
        self.step(frames)

    def __getattr__(self, name):
        return getattr(self.scene, name)

    def __getitem__(self, name):
        return self.scene.objects[name]

    def step(self, frames=1, *, action=False, chosen=None, **points):
        vectors = {name: CVector(*point) for name, point in points.items()}
        for _frame in range(frames):
            self.scene.advance(Inputs(action=action, chosen=chosen, **vectors))
        return self

    def until(self, happened, most=20_000):
        while not happened(self):
            assert self.frame < most, "it never happened"
            self.step()
        return self

    def finish(self):
        return self.until(lambda run: run.is_over())

    def tweak(self, name, value):
        Tweak(name, value).apply(self.scene)
        return self

    def reading(self, name):
        return getattr(type(self.scene), name).read(self.scene)

    def agrees(self, name, expected, **tolerance):
        """The measure, and the formula beside it, both give what the test worked out."""
        near = pytest.approx(expected, **(tolerance or {"rel": 1e-6, "abs": 1e-7}))
        assert self.reading(name) == (near, near, True, False)


@pytest.fixture(scope="session")
def play():
    return Run


@pytest.fixture(scope="session")
def play_bug():
    """A scene with a classic bug on, under the bug's own preset."""

    def start(name, bug, frames=0, **values):
        preset = next(each.preset for each in find_scene(name).bugs if each.name == bug)
        return Run(name, frames, bug=bug, **{**preset, **values})

    return start
