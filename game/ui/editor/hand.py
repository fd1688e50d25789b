"""The mouse in a world that is being built.

What is put down has a new start, and R returns to it. What is thrown is only played with.
"""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from pygame import Rect

from game.gfx.compat import Pixel
from game.gfx.keyboard import Keyboard
from game.gfx.screen import Zone
from game.instruments.mouse import WorldMouse
from game.physics.vector import CVector
from game.replay.edits import Move
from game.sandbox import editing
from game.sandbox.arranging import machine_of, rounded
from game.sandbox.sandbox import Sandbox
from game.sandbox.vocabulary import CROWD
from game.sandbox.walls import line_of
from game.sandbox.world import BodyPlan, Place
from game.text.phrases import tr
from game.ui.editor.bench import Bench, Part
from game.ui.editor.poses import at_rest_as_it_is, laid_on_a_slope
from game.ui.editor.tools import Tool

_THROW = 4  # pixels a frame: a hand that is slower as it lets go has put the thing down


class Hand(WorldMouse):
    def __init__(self, bench: Bench, keyboard: Keyboard) -> None:
        super().__init__(bench.playback, bench.camera)
        self.bench, self.keyboard = bench, keyboard
        self.tool: Tool | None = None  # what a press in the world uses; with none, it selects
        self.held: Tool | None = None  # what is being dragged
        self.box: Rect | None = None  # round what is being selected
        self.effect = ""  # what letting go would do
        self.outline_shift: CVector | None = None  # how far a part of a crowd has been dragged
        self.drew_at = -1  # the count of changes, when the tool in hand last drew

    @property
    def is_dragging(self) -> bool:
        return super().is_dragging or self.held is not None

    @property
    def is_pulling(self) -> bool:
        return self.playback.scene.held_by is not None

    @property
    def holds_time(self) -> bool:
        is_held = self.held is not None and self.held.holds_time
        self.bench.is_waiting &= self.tool is not None
        return is_held or self.bench.is_waiting or bool(self.tool and self.tool.works_on_the_start)

    def take_up(self, tool: Tool | None) -> None:
        """Or put it away, if it is in hand."""
        self.tool, self.drew_at = None if tool is self.tool else tool, -1
        if self.tool and self.tool.works_on_the_start and not self.playback.paused:
            self.playback.restart()

    def grip(self, tool: Tool, rect: Rect, tip: str, click: Callable[[], object] | None) -> Zone:
        """A zone that `tool` is dragged out of."""

        def drag(at: Pixel) -> None:
            self.held = tool
            self._hold_the_view()
            tool.drag(at)

        def release() -> None:
            self.held = None
            tool.release()
            if click and not tool.has_moved:
                click()
            elif tool.has_moved:
                self.tool = None

        return Zone(rect.copy(), drag=drag, release=release, tip=tip)

    def release(self) -> None:
        self.effect, self.box, self.held, self.outline_shift = "", None, None, None
        super().release()

    def cancel(self) -> None:
        """Forget a drag that will never be let go, or whose tool has been put away."""
        if self.held:
            self.held.is_down = False
        self._on_release = None
        self.release()

    def right_click(self, at: Pixel) -> None:
        """Put the tool away; or remove what is there; or else add one like the chosen body."""
        bench, name = self.bench, self.name_at(at, leaders=False)
        like = bench.names.parts.get(self.playback.chosen or "")
        if self.tool:
            self.tool = None
        elif name in bench.names.parts:
            bench.change(editing.delete(bench.world, [name]))
        elif not name and isinstance(like, BodyPlan):
            dx, dy = CVector(*bench.place_at(at)) - like.start
            machine = machine_of(bench.world, [like.name])
            world, copies = editing.duplicate(bench.world, machine, (dx, dy))
            bench.change(world)
            bench.select(*copies)

    def name_at(self, at: Pixel, leaders: bool = True) -> str:
        """Of a body or a wall. One who follows the pointer is always there, so he comes last."""
        figure = self._figure_at(at)
        if figure and not self._follows_pointer(figure):
            return figure.name
        wall = self.bench.wall_at(at)
        return wall.name if wall else figure.name if figure and leaders else ""

    def _choose_gesture(self, at: Pixel) -> None:
        bench, tool, name = self.bench, self.tool, self.name_at(at)
        if tool or name:
            self._hold_the_view()
        if tool and not self.measuring:
            self.held, self._on_drag, self._on_release = (
                tool,
                tool.drag,
                partial(self._finish_tool, tool),
            )
            tool.drag(at)
        elif self.keyboard.is_down("Shift") and not self.measuring:
            self._on_drag, self._on_release = self._stretch_box, lambda: self._add(name)
        else:
            super()._choose_gesture(at)
            wall = bench.wall_at(at)
            if wall and self._on_release == self._click:
                self._take(wall.name, at)

    def _hold_the_view(self) -> None:
        """In metres it follows the action, and would jump with each thing that is put down."""
        world = self.bench.world
        self.camera.is_held = world.units == "metres" and not (world.follow or self.playback.view)

    def _finish_tool(self, tool: Tool) -> None:
        tool.release()  # if it misses, it raises and stays in hand
        self.drew_at = self.playback.history.changes
        if tool.is_used_once and not self.keyboard.is_down("Shift"):
            self.tool = None

    def _click(self) -> None:
        super()._click()
        if not self._has_moved:
            self.bench.select()

    def _add(self, name: str) -> None:
        names = self.bench.selected_names
        if name and not self._has_moved:
            self.bench.select(
                *([n for n in names if n != name] if name in names else [*names, name])
            )

    def _stretch_box(self, at: Pixel) -> None:
        self.box = box = Rect(self._pressed_at, CVector(*at) - self._pressed_at)
        box.normalize()
        corners = {w.name: self.camera.to_screen_all(line_of(w)) for w in self.bench.world.walls}
        self.bench.select(
            *(name for name, points in corners.items() if all(map(box.collidepoint, points))),
            *(figure.name for figure in self.figures if box.collidepoint(figure.centre)),
        )

    def _take(self, name: str, at: Pixel) -> None:
        bench, name = self.bench, self.name_at(at) or name
        if name not in bench.selected_names:
            bench.select(name)
        if name not in bench.names.parts:  # a copy has no start of its own
            super()._take(name, at)
        elif len(bench.selection) == 1 and self._can_pull(name):
            self._pull(name, at)
            self._on_release = partial(self._stop_pulling, name)
        else:
            self._arrange(name, at)

    def arranged(self) -> list[Part]:
        """The selection and all that is fastened to it; or with Alt, the selection alone."""
        bench, names = self.bench, self.bench.selected_names
        names = names if self.keyboard.is_down("Alt") else machine_of(bench.world, names)
        parts = bench.names.parts
        return [parts[name] for name in names]

    def _stop_pulling(self, name: str) -> None:
        """A loose body that is put down starts there. One with joints is only played with."""
        bench, playback = self.bench, self.playback
        if not self._has_moved:
            return
        playback.edit(Move(name))
        jobs = playback.scene.running.jobs if isinstance(playback.scene, Sandbox) else None
        ties = [job for job in jobs.joints.values() if job.rule.kind != "push"] if jobs else []
        if any(name in (job.body.name, job.target.name, *job.rule.over) for job in ties):
            playback.remark = tr("A pull is only play. Home makes this the start.")
        elif self._on_its_way():
            playback.remark = tr("A throw is only play. Home makes this the start.")
        elif name in playback.scene.objects:
            bench.change(laid_on_a_slope(bench, at_rest_as_it_is(bench, [name]), name))

    def _arrange(self, name: str, at: Pixel) -> None:
        bench, before, parts = self.bench, self.bench.world, self.arranged()
        part, objects = bench.names.parts[name], self.playback.scene.objects
        spots = {
            p.name: bench.position(p) if isinstance(p, BodyPlan) else p.points[0] for p in parts
        }
        if isinstance(part, BodyPlan) and any(getattr(p, "shape", "") for p in parts):
            # A machine keeps the shape that it starts with, however it has moved since.
            gone = bench.position(part) - part.start
            spots |= {p.name: gone + p.start for p in parts if isinstance(p, BodyPlan)}
        grip = CVector(*spots[name]) - self.camera.to_world(at)

        def shift_to(now: Pixel) -> CVector:
            return CVector(*bench.place(self.camera.to_world(now) + grip)) - spots[name]

        def put_down(now: Pixel) -> None:
            places = {key: shift_to(now) + spot for key, spot in spots.items()}
            world = editing.put(before, *(started_at(bench, p, places) for p in parts))
            bench.change(laid_on_a_slope(bench, world, name) if len(parts) == 1 else world)

        def carry(now: Pixel) -> None:
            may_throw = tr("Put it down to set its start, or throw it")
            self.effect = tr("Sets the start") if self.playback.paused else may_throw
            self.playback.edit(Move(name, self.camera.to_world(now) + grip, held=True))

        def arrange(now: Pixel) -> None:
            self.effect = tr("Sets the start")
            if len(objects) > CROWD:  # only a frame moves, until it is let go
                self.outline_shift = CVector(*now) - at
            else:
                put_down(now)

        def let_go() -> None:
            if not self._has_moved:
                bench.select(name)
            elif not is_carried:
                put_down(self._last)
            elif self._on_its_way() and not self.playback.paused and not part.values.get("fixed"):
                self._throw(name, grip)
                self.playback.remark = tr("A throw is only play. Home makes this the start.")
            else:
                self.playback.edit(Move(name))
                put_down(self._last)

        is_carried = len(parts) == 1 and name in objects
        is_carried &= not self.playback.paused or len(objects) > CROWD
        self._on_drag, self._on_release = carry if is_carried else arrange, let_go

    def _on_its_way(self) -> bool:
        recent = self._recent
        return bool(recent) and math.dist(recent[0], self._last) > _THROW * len(recent)


def started_at(bench: Bench, part: Part, places: dict[str, CVector]) -> Part:
    """`places` has the new place of each part that is moved: a body's, or a wall's first point."""
    place = places[part.name]
    dx, dy = place - (part.start if isinstance(part, BodyPlan) else part.points[0])
    moved = editing.moved(part, (dx, dy), bench.world.units)
    if not isinstance(moved, BodyPlan) or not isinstance(part, BodyPlan):
        assert not isinstance(moved, BodyPlan)
        return replace(moved, points=tuple(_tidied(bench, CVector(*p)) for p in moved.points))
    rules = []
    for old, rule in zip(part.rules, moved.rules, strict=True):
        centre = bench.names.parts.get(rule.to) if isinstance(rule.to, str) else None
        if rule.do == "circle" and isinstance(centre, BodyPlan) and "radius" in rule.values:
            radius = math.dist(place, places.get(centre.name, bench.position(centre)))
            rule = replace(rule, values={**rule.values, "radius": bench.tidy(radius)})
        elif rule.do == "circle" and isinstance(old.to, tuple):  # its track goes with it
            rule = replace(rule, to=_tidied(bench, place - bench.position(part) + old.to))
        elif len(places) == 1:  # what it hangs from, or makes for, stays
            rule = replace(rule, to=old.to)
        rules.append(rule)
    is_exact = bench.snaps or (len(places) > 1 and part.shape)  # or a machine would be bent
    x, y = rounded(place) if is_exact else _tidied(bench, place)
    return replace(moved, values={**moved.values, "x": x, "y": y}, rules=tuple(rules))


def _tidied(bench: Bench, point: CVector) -> Place:
    return bench.tidy(point.x), bench.tidy(point.y)
