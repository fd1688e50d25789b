"""Keeping rewind and prediction true of a student's scene, whose code can reach outside it.

The `random` module is made to rewind with the scene. Anything else switches them off, with the
line to change. Our own scenes reach nothing, and none of this is done for them.
"""

import contextlib
import io
import logging
import random
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from typing import Any

from game.replay.memory import Memory
from game.replay.outside_lines import Line, line_changing, outside_calls
from game.sim import sources
from game.sim.motion import Motion, motion_of
from game.sim.scene import Scene
from game.text.language import _
from game.text.parsing import UserError
from game.text.phrases import tr

_CHANCE = "(random)"  # where a scene keeps the module's state: never the name of an attribute
_KEPT_OUTSIDE = _("{name} is kept outside the scene. Keep it in self, and set it in setup().")
_DIFFERS = _("{name} moved differently in a replay. Keep all that changes in self.")


class SideEffects:
    """What a scene's code changes outside the scene. This base class is for code that has none."""

    foreseen: tuple[type[BaseException], ...] = (UserError,)  # errors that only end a look ahead
    can_rehearse = True  # a copy can take a step with no harm done

    @property
    def problem(self) -> str:
        return ""

    def chance_of(self, scene: Scene) -> AbstractContextManager[object]:
        """Round every step, of the scene or of a copy."""
        return nullcontext()

    def rehearsal(self) -> AbstractContextManager[object]:
        """Round steps that are not really happening: they print nothing, and leave no trace."""
        return nullcontext()

    def check(self) -> None:
        """After a real step."""

    def agrees(self, scene: Scene, motions: dict[str, Motion]) -> bool:
        """Whether the scene moves as another go at the same frame did."""
        return True


class StudentSideEffects(SideEffects):
    foreseen = (Exception, SystemExit)  # the real run may never come to them

    def __init__(self, scene: Scene, programs: list[sources.Program]) -> None:
        self._programs = programs
        self._files = [file for program in programs for file in program.files]
        self._memory = Memory(self._modules())
        self._is_rehearsing = False
        vars(scene)[_CHANCE] = random.getstate()
        spent = (line_changing(name, self._files) for name in self._memory.iterators)
        found = [
            *outside_calls(self._files),
            *(line._replace(advice=_KEPT_OUTSIDE, acts=True) for line in spent if line),
        ]
        self._line = min(found, default=None)
        self.can_rehearse = not any(line.acts for line in found)

    @property
    def problem(self) -> str:
        if self._line is None:
            return ""
        file, number, name, advice, _acts = self._line
        where = tr("{file}, line {line}", file=file.name, line=number)
        return f"{where}: {tr('Rewind and prediction are off.')} {tr(advice, name=name)}"

    @contextlib.contextmanager
    def chance_of(self, scene: Scene) -> Iterator[None]:
        random.setstate(vars(scene)[_CHANCE])
        yield
        vars(scene)[_CHANCE] = random.getstate()

    @contextlib.contextmanager
    def rehearsal(self) -> Iterator[None]:
        if self._is_rehearsing:
            yield
            return
        if self._has_changed():
            self._memory = Memory(self._modules())
        self._is_rehearsing, chance, unread = True, random.getstate(), io.StringIO()
        logged = logging.root.manager.disable
        logging.disable()
        try:
            with contextlib.redirect_stdout(unread), contextlib.redirect_stderr(unread):
                yield
        finally:
            self._is_rehearsing = False
            random.setstate(chance)
            logging.disable(logged)
            if self._has_changed():
                self._memory.put_back()

    def check(self) -> None:
        if self._line is None:
            self._has_changed()

    def agrees(self, scene: Scene, motions: dict[str, Motion]) -> bool:
        for name, motion in motions.items():
            mover = scene.objects.get(name)
            now = mover and motion_of(mover, scene.units)
            if now != motion and repr(now) != repr(motion):  # the second is for NaN
                rules = (type(owner).update.__code__ for owner in (mover, scene) if owner)
                places = [(rule.co_filename, rule.co_firstlineno) for rule in rules]
                own = [(f, n) for path, n in places for f in self._files if str(f) == path]
                self._line = self._line or Line(*[*own, (self._files[0], 1)][0], name, _DIFFERS)
                return False
        return True

    def _modules(self) -> list[dict[str, Any]]:
        return [module for program in self._programs for module in program.modules()]

    def _has_changed(self) -> bool:
        if (name := self._memory.change()) and self._line is None:
            line = line_changing(name, self._files) or Line(self._files[0], 1, name)
            self._line = line._replace(advice=_KEPT_OUTSIDE)
        return bool(name)


def side_effects_of(scene: Scene) -> SideEffects:
    programs = [sources.programs[file] for file in scene.code_files() if file in sources.programs]
    return StudentSideEffects(scene, programs) if programs else SideEffects()
