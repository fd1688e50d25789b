"""What is drawn over a level while its machine is built: the site, and what a tool would do."""

from collections.abc import Sequence
from functools import partial

from pygame import Rect

from game.gfx.labels import Label
from game.gfx.painter import Painter
from game.physics.vector import CVector
from game.sandbox.machine import Machine
from game.sandbox.machine_edits import ends_of
from game.sandbox.parts import COPY, LINKS, PINS
from game.sandbox.site import Site
from game.sandbox.vocabulary import LOOKS
from game.sandbox.world import Place
from game.text.parsing import UserError
from game.text.phrases import tr
from game.ui.editor.handles import Press, draw_handle
from game.ui.editor.poses import outline_at_start
from game.ui.editor.tools import Numbers, Tool
from game.ui.editor.tray_hand import MachineTool, PartTool, TrayHand


def draw_zones(painter: Painter, zones: Sequence[Sequence[Place]]) -> None:
    for (left, low), (right, high) in zones:
        corners = [(left, low), (right, low), (right, high), (left, high)]
        painter.polygon(corners, "accent", 0.07)
        painter.path([*corners, corners[0]], "accent", 0.9, dashed=True)


class TrayMarks:
    def __init__(self, painter: Painter, hand: TrayHand) -> None:
        self.painter, self.screen, self.hand = painter, painter.screen, hand
        self.bench, self.tray, self.site = hand.bench, hand.tray, hand.tray.site

    def draw(self, is_pointing: bool) -> None:
        """`is_pointing`: the pointer is on the world, and not on a button."""
        painter, hand, at = self.painter, self.hand, self.screen.mouse
        draw_zones(painter, self.site.goal.zones)
        for part in self.tray.parts:
            if part.kind == "motor" and self.site.family("motor") != COPY:
                self._way_round(self.tray.machine.place_of(part.start), part.reverse)
        if hand.in_hand:
            self._ring_what_it_takes(self.site, hand.in_hand.kind)
        else:
            for corner in ends_of(self.tray.machine):
                painter.dot(corner, "gold", 1.1)
        if isinstance(hand.held, MachineTool):
            self._show_outcome(hand.held)
            return
        if self.tray.selected is not None:
            self._outline(self.tray.machine, self.tray.selected, "accent")
            self._add_handles(self.tray.selected)
        if not is_pointing:
            return
        index, end = hand.part_to_take(at), hand.end_to_take(at)
        if index is not None and self.tray.parts[index].kind == "motor":
            self._say(tr("Click to reverse it"), "gold")
        if end is not None:
            painter.dot(end, "gold", 2.4)
        elif index is not None:
            self._outline(self.tray.machine, index, "text")
        elif hand.in_hand and hand.in_hand.is_drawn:
            place = self.bench.snapped(hand.in_hand.kind, painter.camera.to_world(at))
            painter.dot(place, "gold", 2)
        elif hand.in_hand:
            self._show_outcome(hand.in_hand)

    def _way_round(self, motor: CVector, is_reversed: bool) -> None:
        """An arrow over a motor, clear of its wheel."""
        radius = self.site.number("wheel", "size") / 2 + 9 * self.painter.pixel
        turns = range(30, 151, 10) if is_reversed else range(150, 29, -10)
        arc = [motor + CVector.fromAngle(turn * self.site.up, radius) for turn in turns]
        self.painter.path(arc[:-1], "gold", 1.6)
        self.painter.arrow(arc[-4], arc[-1], "gold")

    def _ring_what_it_takes(self, site: Site, kind: str) -> None:
        family = site.family(kind)
        names = site.can_be_tied(kind) if family in LINKS else []
        names += site.pulleys * (family == "rope" and not site.is_classic)
        names += site.fastenable * (family in ("plank", "wheel", *PINS))
        for name in names:
            if site.bodies[name].shape:
                corners = outline_at_start(site.bodies[name], site.world.units)
                self.painter.path([*corners, corners[0]], "gold", 1.3)
            elif body := self.painter.scene.objects.get(name):
                radius = body.size / 2 + 9 * self.painter.pixel
                self.painter.circle(body.getXY(), radius, "gold", 1.5)

    def _show_outcome(self, tool: MachineTool) -> None:
        """What would be new, in green; or in red, with the reason that it cannot be."""
        painter, now = self.painter, self.tray.machine
        try:
            machine = tool.outcome(self.screen.mouse)
        except UserError as error:
            self._say(str(error), "wrong")
            return
        if machine is None:
            return
        color = "wrong" if machine.faults else "right"
        for index, part in enumerate(machine.parts):
            if part not in now.parts or index in machine.faults:
                self._outline(machine, index, color, is_filled=True)
        for pin in machine.pins:
            if pin not in now.pins:
                painter.dot(pin.place, "text", 2.2)
                painter.dot(pin.place, "world", 1.2)
        is_only_pointed_at = isinstance(tool, PartTool) and tool.kind in PINS and not tool.is_down
        if machine.faults and not is_only_pointed_at:
            self._say(next(iter(machine.faults.values())), "wrong")
        elif tool.numbers != Numbers():
            tool.label(painter, *tool.numbers, self.screen.mouse)

    def _outline(self, machine: Machine, index: int, color: str, is_filled: bool = False) -> None:
        painter, part, family = self.painter, machine.parts[index], machine.family(index)
        body = machine.world.body(machine.names[index]) if index in machine.names else None
        if body and family == COPY and is_filled and not body.shape:
            size = 2 * machine.footprints[index].radius
            painter.sprite(LOOKS[body.look].sprite, body.start, size, opacity=0.7)
        if body or (family == "cell" and index in machine.footprints):
            units = machine.world.units
            corners = outline_at_start(body, units) if body else machine.footprints[index].line
            if is_filled:
                painter.polygon(corners, color, 0.4)
            painter.path([*corners, corners[0]], color, 1.3)
        elif part.end is None:
            painter.circle(machine.place_of(part.start), 11 * painter.pixel, color, 1.5)
        else:
            painter.path(machine.line_of(part), color, 2, dashed=family in LINKS and is_filled)

    def _add_handles(self, index: int) -> None:
        machine, hand, screen = self.tray.machine, self.hand, self.screen
        row: list[tuple[Tool, str, str]] = []
        if hand.can_turn(index):
            row.append((hand.turning(index), tr("Drag to turn it"), "turn"))
        row.append((Press(self.bench, partial(self.tray.remove, index)), tr("Remove"), "bin"))
        footprint = machine.footprints.get(index)
        places = (
            [footprint.low, footprint.high] if footprint else machine.line_of(machine.parts[index])
        )
        xs, ys = zip(*self.painter.camera.to_screen_all(places), strict=True)
        box = Rect(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))
        first = CVector(box.centerx - (len(row) - 1) * screen.px(14), box.y - screen.px(24))
        for n, handle in enumerate(row):
            draw_handle(screen, hand, first + (n * screen.px(28), 0), *handle)

    def _say(self, text: str, color: str) -> None:
        self.painter.labels.append(Label(text, self.screen.mouse, color, "below", "strong", gap=26))
