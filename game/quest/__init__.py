"""Dragon Master: the campaign."""

from game.quest.campaign import ACTS, LEVELS, Act, Level

__all__ = ["ACTS", "LEVELS", "Act", "Level"]
