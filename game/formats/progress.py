"""The game's best runs. Every later version must be able to read what this one writes.

[level.gems]
goals = [1, 3]                    # those that the run met: a star each
frames = 1500
ghost = "20,330 31,326 44,321"    # x,y in every fourth frame

[machine.bridge]                  # the best machine; [unfinished.bridge] is one still being built
stars = 2
cost = [7, 14.5, 312]
design = '{"parts":[["plank",[0,0],[2,0]]],"powers":{}}'
"""

import re
from dataclasses import dataclass

from game.formats.kept import KeptFile
from game.formats.kept_machines import KeptMachine, machine_data, parse_machine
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
        runs, machines, unfinished = self._file.load()
        self.best: dict[str, Win] = runs  # by the level's key, as the other two are
        self.machines: dict[str, KeptMachine] = machines
        self.unfinished: dict[str, KeptMachine] = unfinished
        self.notice = self._file.notice

    def stars(self, index: int) -> int:
        run = self.best.get(LEVELS[index].key)
        return run.stars if run else 0

    def total_stars(self) -> int:
        return sum(map(self.stars, range(len(LEVELS))))

    def next_level(self) -> int:
        """After the latest to be won: the next that is not, or else that has a star to spare."""
        numbers = {level.key: n for n, level in enumerate(LEVELS)}
        latest: int = next((numbers[key] for key in reversed(self.best) if key in numbers), -1)
        onward = [(latest + 1 + step) % len(LEVELS) for step in range(len(LEVELS))]
        return min(onward, key=lambda n: (self.stars(n) > 0, self.stars(n) == 3))

    def record(self, key: str, run: Win, machine: KeptMachine | None = None) -> None:
        """Keep each if it is the best. If saving fails, they still count until the game ends."""
        if machine is None and not run.beats(self.best.get(key)):
            return
        if run.beats(self.best.get(key)):
            self.best[key] = run
        if machine and machine.beats(self.machines.get(key)):
            self.machines[key] = machine
        self.unfinished.pop(key, None)
        self._save(key)

    def keep_unfinished(self, key: str, machine: KeptMachine) -> None:
        self.unfinished[key] = machine
        self._save(key)

    def _save(self, key: str) -> None:
        """Another window may have saved since, so what it stored is taken in first."""
        runs, machines, unfinished = self._file.load()
        self.best |= {k: run for k, run in runs.items() if run.beats(self.best.get(k))}
        self.machines |= {k: m for k, m in machines.items() if m.beats(self.machines.get(k))}
        self.unfinished |= {k: machine for k, machine in unfinished.items() if k != key}
        tables = {
            "level": {k: _table(run) for k, run in self.best.items()},
            "machine": {k: machine_data(m) for k, m in self.machines.items()},
            "unfinished": {k: machine_data(m) for k, m in self.unfinished.items() if m.parts},
        }
        self._file.save({name: table for name, table in tables.items() if table})


def _table(run: Win) -> dict[str, object]:
    ghost = " ".join(f"{x},{y}" for x, y in run.ghost)
    return {"goals": list(run.goals), "frames": run.frames, "ghost": ghost}


def _parse(table: Table) -> tuple[dict[str, Win], dict[str, KeptMachine], dict[str, KeptMachine]]:
    """A level that this version does not have is kept, for the version that does."""
    table = table.with_keys(["level", "machine", "unfinished"])
    levels, best, unfinished = map(table.table, ("level", "machine", "unfinished"))
    return (
        {key: _parse_run(levels.table(key)) for key in levels.data},
        {key: parse_machine(best.table(key)) for key in best.data},
        {key: parse_machine(unfinished.table(key)) for key in unfinished.data},
    )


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
