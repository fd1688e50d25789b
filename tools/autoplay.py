"""A level that plays itself in the window, for the benchmark, the monkey and the tests."""

from game.sandbox.proof import read_proof
from game.ui.app import App
from game.ui.play.attempt import Attempt
from game.ui.play.quest_mode import QuestMode


def open_at_its_proof(app: App, number: int) -> int:
    """Returns the frames until it is won. A level written in Python has no proof, so 0."""
    app.open_quest(number)
    mode = app.mode
    assert isinstance(mode, QuestMode)
    if world := mode.attempt.world:
        mode.use(Attempt.following(mode.honours.level, read_proof(world), mode.hero))
    mode.attempt.has_begun = True
    return mode.attempt.timeline.end
