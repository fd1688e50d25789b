"""What the play screen needs of a scene that can be won."""

from collections.abc import Sequence

from game.physics.game_object import CGameObject
from game.sim.scene import Scene

WON, LOST = "won", "lost"


class Contest(Scene):
    """After its outcome it stands still, though its frames go on and its bursts fade."""

    outcome: str | None = None  # WON or LOST
    ended_at: int | None = None  # the frame of the outcome
    lives: int = 0
    score: float = 0
    stars: tuple[bool, ...] = ()  # the win, then each further goal; judged as it is won

    def named(self, word: str) -> Sequence[CGameObject]:
        """Every object that is called so."""
        return [self.objects[word]] if word in self.objects else []

    def status(self) -> str:
        """How far the player has got, in a few words."""
        return ""
