"""The mouse in a challenge: the editor's hand and tools, working on the player's parts alone."""

import math
from collections.abc import Callable
from functools import partial

from game.gfx.compat import Pixel
from game.gfx.keyboard import Keyboard
from game.physics.vector import CVector
from game.sandbox import machine_edits
from game.sandbox.machine import Machine
from game.sandbox.parts import COPY, DRAWN, LINKS, PINS, Part
from game.sandbox.world import Place
from game.text.parsing import UserError
from game.text.phrases import tr
from game.ui.editor.hand import Hand
from game.ui.editor.handles import notched
from game.ui.editor.toolbox import part_entry
from game.ui.editor.tools import Numbers, Tool
from game.ui.editor.tray import TrayBench, settled


class MachineTool(Tool):
    """While it is down, only an outline follows the pointer. The machine changes at the end."""

    bench: TrayBench
    numbers = Numbers()  # to show beside the pointer

    def outcome(self, at: Pixel) -> Machine | None:
        """The machine that letting go there would give, if any."""
        raise NotImplementedError


class PartTool(MachineTool):
    """One of the editor's tools makes the stroke, and the tray gives the part."""

    def __init__(self, bench: TrayBench, kind: str) -> None:
        super().__init__(bench)
        self.kind, self.entry = kind, part_entry(bench, bench.tray.site, kind)
        self.stroke = self.entry.tool or Tool(bench)
        self.is_drawn = bench.tray.site.family(kind) in (*DRAWN, *LINKS)

    def begin(self) -> None:
        self.stroke.is_down = False

    def move(self, at: Pixel) -> None:
        self.stroke.drag(at)

    def _meant(self, at: Pixel) -> Part | None:
        if self.is_drawn:
            is_a_stroke = self.is_down and self.has_moved
            return self.bench.meant(self.stroke.as_part(self.kind)) if is_a_stroke else None
        if any(tile.collidepoint(at) for tile in self.bench.tiles):
            return None
        return self.bench.meant(Part(self.kind, self.bench.place_at(at)))

    def outcome(self, at: Pixel) -> Machine | None:
        if (part := self._meant(at)) is None:
            return None
        machine = self.bench.tray.with_part(part)
        self.numbers = Numbers((machine.length_of(part),) if self.is_drawn else ())
        return machine

    def release(self) -> None:
        try:
            part = self._meant(self.at)
        finally:
            self.is_down = False
        if part:
            self.bench.tray.add(part)
        elif self.is_drawn:
            raise UserError(tr(self.entry.tip))


class Rearrange(MachineTool):
    """`change` is given the places in the world where it was pressed, and where it now is."""

    def __init__(
        self,
        bench: TrayBench,
        change: Callable[[CVector, CVector], Machine],
        click: Callable[[], object] = lambda: None,
    ) -> None:
        super().__init__(bench)
        self.change, self.click = change, click

    def outcome(self, at: Pixel) -> Machine | None:
        if not self.has_moved:
            return None
        machine = self.change(*map(self.bench.camera.to_world, (self.start, at)))
        return machine_edits.without_loose_joints(machine)

    def finish(self) -> None:
        if machine := self.outcome(self.at):
            self.bench.tray.become(machine)
        else:
            self.click()


class TrayHand(Hand):
    """`start` sets the level going, for a click that has nothing else to do."""

    bench: TrayBench

    def __init__(self, bench: TrayBench, keyboard: Keyboard, start: Callable[[], object]) -> None:
        super().__init__(bench, keyboard)
        self.tray, self._start = bench.tray, start
        self.tools = {kind: PartTool(bench, kind) for kind in self.tray.left()}

    @property
    def in_hand(self) -> PartTool | None:
        return self.tools.get(self.tray.in_hand or "")

    def _hold_the_view(self) -> None:
        """A level's view is steady already."""

    def right_click(self, at: Pixel) -> None:
        if (index := self.bench.part_at(self.camera.to_world(at))) is None:
            self.tray.put_away()
        else:
            self.tray.remove(index)

    def part_to_take(self, at: Pixel) -> int | None:
        """What a press would take hold of. With a wheel in hand, that is only another wheel."""
        index, tool = self.bench.part_at(self.camera.to_world(at)), self.in_hand
        if index is None or tool is None:
            return index
        return index if self.tray.parts[index].kind == tool.kind and not tool.is_drawn else None

    def end_to_take(self, at: Pixel) -> Place | None:
        point, ends = self.camera.to_world(at), machine_edits.ends_of(self.tray.machine)
        end = min(ends, key=lambda end: math.dist(end, point), default=None)
        is_near = end is not None and math.dist(end, point) < 0.8 * self.bench.reach
        return end if is_near and not self.in_hand else None

    def _choose_gesture(self, at: Pixel) -> None:
        tray, index, end = self.tray, self.part_to_take(at), self.end_to_take(at)
        handle = next((h for h in self.handles if math.dist(h.at, at) < self.reach), None)
        if handle:
            self._on_drag = partial(self.move_handle, handle)
        elif end is not None:
            self._use(
                Rearrange(self.bench, partial(self._end_moved, end), self._chooser(index)), at
            )
        elif index is not None:
            self._use(Rearrange(self.bench, partial(self._moved, index), self._chooser(index)), at)
        elif tool := self.in_hand or self._next_tool():
            tray.take(tool.kind)
            self._use(tool, at)
        elif tray.site.is_classic and tray.selected is None:
            self._start()
        else:
            tray.selected = None

    def _move_view(self, at: Pixel) -> None:
        if self.camera.zoom != 1:
            super()._move_view(at)

    def _next_tool(self) -> PartTool | None:
        """Until something is chosen from the tray, a press places the next part that is left."""
        is_open = self.tray.in_hand is None and self.tray.selected is None
        spare = (self.tools[kind] for kind, left in self.tray.left().items() if left and is_open)
        return next(spare, None)

    def _use(self, tool: Tool, at: Pixel) -> None:
        self.held, self._on_drag, self._on_release = tool, tool.drag, tool.release
        tool.drag(at)

    def _chooser(self, index: int | None) -> Callable[[], None]:
        def choose() -> None:
            if index is not None and self.tray.parts[index].kind == "motor":
                self.tray.reverse(index)
            else:
                self.tray.put_away()
                self.tray.selected = index

        return choose

    # What dragging would make of the machine.

    def _group(self, index: int) -> set[int]:
        if self.keyboard.is_down("Alt"):
            return {index}
        return machine_edits.carried_with(self.tray.machine, index)

    def _moved(self, index: int, start: CVector, end: CVector) -> Machine:
        machine = self.tray.machine
        for pin in machine.pins:  # a motor hides the middle of its wheel, which is what is meant
            wheels = (n for n in machine.names if machine.family(n) == "wheel")
            if pin.part == index:
                index = next((n for n in wheels if machine.names[n] in pin.bodies), index)
        part, group = machine.parts[index], self._group(index)
        shift = CVector(*self.bench.place(end - start))
        for point in part.points if machine.family(index) in ("plank", "wheel", *PINS) else ():
            free = machine.place_of(point) + shift
            if (snapped := self.bench.snapped(part.kind, free, [*group])) != self.bench.place(free):
                shift = snapped - machine.place_of(point)
                break
        moved = machine_edits.moved(machine, group, lambda place: place + shift)
        return settled(moved, moved.joined_to(index)[0] if part.kind == "wheel" else group)

    def _end_moved(self, old: Place, _start: CVector, end: CVector) -> Machine:
        machine = self.tray.machine
        here = [n for n, part in enumerate(machine.parts) if old in part.points]
        part = next(machine.parts[n] for n in here if machine.parts[n].end is not None)
        if part.kind in ("plank", "wall"):
            other = machine.place_of(part.points[part.start == old])
            new = self.bench.far_end(part.kind, other, end, here)
        else:
            new = self.bench.snapped(part.kind, end, here)
        return machine_edits.with_point_moved(machine, old, (new[0], new[1]))

    def can_turn(self, index: int) -> bool:
        machine = self.tray.machine
        if machine.family(index) == COPY:
            return not machine.site.is_classic
        return machine.family(index) in DRAWN

    def turning(self, index: int) -> Tool:
        machine, part = self.tray.machine, self.tray.parts[index]
        first, last = machine.place_of(part.start), machine.place_of(part.points[-1])
        centre, was = first.lerp(last, 0.5), (last - first).angle() + part.angle

        def turn(start: CVector, end: CVector) -> Machine:
            heading = notched(was + (end - centre).angle() - (start - centre).angle())
            tool.numbers = Numbers((), (heading * self.bench.up + 180) % 360 - 180)
            degrees, group = heading - was, self._group(index)
            turned = machine_edits.moved(
                machine, group, lambda place: (place - centre).rotated(degrees) + centre, degrees
            )
            return settled(turned, group)

        tool = Rearrange(self.bench, turn)
        return tool
