"""Dragon Master: the campaign."""

from game.quest.campaign import ACTS, LEVELS, Act

__all__ = ["ACTS", "LEVELS", "Act"]
