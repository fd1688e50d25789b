"""The game's best runs. Every later version must be able to read what this one writes.

[level.gems]
goals = [1, 3]                    # those that the run met: a star each
frames = 1500
ghost = "20,330 31,326 44,321"    # x,y in every fourth frame
"""

import re
from dataclasses import dataclass

from game.formats.kept import KeptFile
from game.formats.toml_file import Table
from game.quest import LEVELS
from game.sim.constant import Constant
from game.text.parsing import UserError, quoted
from game.text.phrases import tr

GHOST_STEP = 4  # frames between the points of a ghost's path
LONGEST_GHOST = 1800  # points
_POINT = re.compile(r"(-?\d{1,6}),(-?\d{1,6})", re.ASCII)
_GOAL = Constant(1, whole=True, limits=(1, 3))
_MOST_FRAMES = 1_000_000


@dataclass(frozen=True)
class Win:
    goals: tuple[int, ...]  # numbered from 1
    frames: int
    ghost: tuple[tuple[int, int], ...] = ()

    @property
    def stars(self) -> int:
        return len(self.goals)

    def beats(self, other: "Win | None") -> bool:
        """More stars win; with as many, the quicker run does."""
        return other is None or (self.stars, -self.frames) > (other.stars, -other.frames)


class Progress:
    def __init__(self) -> None:
        self._file = KeptFile("progress", _parse)
        self.best = self._file.load()  # by the level's key
        self.notice = self._file.notice

    def stars(self, index: int) -> int:
        run = self.best.get(LEVELS[index].key)
        return run.stars if run else 0

    def total_stars(self) -> int:
        return sum(map(self.stars, range(len(LEVELS))))

    def next_level(self) -> int:
        """After the latest to be won: the next that is not, or else that has a star to spare."""
        numbers = {level.key: n for n, level in enumerate(LEVELS)}
        latest = next((numbers[key] for key in reversed(self.best) if key in numbers), -1)
        onward = [*range(latest + 1, len(LEVELS)), *range(latest + 1)]
        return min(onward, key=lambda n: (self.stars(n) > 0, self.stars(n) == 3))

    def record(self, key: str, run: Win) -> None:
        """Keep the run if it is the best. If saving fails, it still counts until the game ends."""
        if not run.beats(self.best.get(key)):
            return
        self.best[key] = run
        for other, stored in self._file.load().items():  # another window may have saved since
            if stored.beats(self.best.get(other)):
                self.best[other] = stored
        self._file.save({"level": {name: _table(best) for name, best in self.best.items()}})


def _table(run: Win) -> dict[str, object]:
    ghost = " ".join(f"{x},{y}" for x, y in run.ghost)
    return {"goals": list(run.goals), "frames": run.frames, "ghost": ghost}


def _parse(table: Table) -> dict[str, Win]:
    """A level that this version does not have is kept, for the version that does."""
    levels = table.with_keys(["level"]).table("level")
    return {key: _parse_run(levels.table(key)) for key in levels.data}


def _parse_run(table: Table) -> Win:
    table = table.with_keys(["goals", "frames", "ghost"])
    table.need("frames")
    with table.about("goals"):
        goals = {_GOAL.parse(goal) for goal in table.names("goals")}
    ghost = []
    with table.about("ghost"):
        for word in str(table.data.get("ghost", "")).split():
            if not (point := _POINT.fullmatch(word)):
                raise UserError(tr("{value} is not a point such as 20,330.", value=quoted(word)))
            ghost.append((int(point[1]), int(point[2])))
    frames = table.number("frames", 1, _MOST_FRAMES)
    return Win(tuple(sorted(map(int, goals))), int(frames), tuple(ghost))
