"""What the editor draws over the world: wires, handles, starts, and what is selected."""

import math
from dataclasses import replace
from itertools import islice

from game.gfx import shapes
from game.gfx.compat import Pixel
from game.gfx.labels import Label, draw_labels
from game.gfx.painter import Painter
from game.gfx.theme import mix
from game.instruments.figures import mark_chosen
from game.physics.vector import CVector
from game.rules import Circle
from game.rules.rule import POINTER
from game.sandbox.body import Body, outline_of
from game.sandbox.parts import LINKS
from game.sandbox.vocabulary import CROWD, LOOKS, rule_names
from game.sandbox.walls import line_of
from game.sandbox.world import BodyPlan, Place, RulePlan, WallPlan
from game.text.language import _
from game.text.phrases import tr
from game.ui.editor.hand import Hand, started_at
from game.ui.editor.handles import add_handles, draw_handle
from game.ui.editor.poses import outline_at_start
from game.ui.editor.shape_tools import ShapeTool, draw_materials
from game.ui.editor.tools import Numbers, Pull, Tool, WireTool
from game.ui.editor.tray_marks import draw_zones

WIRE_TIP = _("Drag onto a body, a place or the pointer")
_MOST_WIRES = 24  # bodies; past that, only the selected ones show theirs
_MOST_CORNERS = 60
_ARROW = 9  # pixels of a launch's arrow, for each step of its speed


class Marks:
    def __init__(self, painter: Painter, hand: Hand) -> None:
        self.painter, self.screen, self.camera = painter, painter.screen, painter.camera
        self.hand, self.bench = hand, hand.bench

    def draw(self) -> None:
        painter, screen, hand, bench = self.painter, self.screen, self.hand, self.bench
        painter.labels, selection, bodies = [], bench.selection, bench.world.bodies
        is_building = bench.playback.paused or bench.playback.history.changes
        for body in bodies if is_building and len(bodies) <= _MOST_WIRES else ():
            if body not in selection:
                self._wires(body, False)
        if goal := bench.world.challenge:
            draw_zones(painter, goal.zones)
        if len(selection) <= CROWD:  # more have only the frame round them
            self._outlines(bench.selected_names, "accent")
        is_free = screen.zone_at(screen.mouse) is bench.view.zone and not hand.is_dragging
        if is_free and not hand.tool and (name := hand.name_at(screen.mouse, leaders=False)):
            self._outlines([name], "text")
            if not bench.view.reads_trail:
                painter.labels.append(Label(name, screen.mouse, "text", style="small", gap=22))
        if len(selection) == 1 and not hand.tool:
            part = selection[0]
            self._body(part) if isinstance(part, BodyPlan) else self._wall(part)
        if not hand.tool:
            add_handles(self.painter, hand, self._handle)
        elif isinstance(hand.tool, ShapeTool):
            draw_materials(screen, bench)
        if tool := hand.held or (hand.tool if is_free else None):
            tool.draw(painter, screen.mouse)
        elif not bench.names.parts and not bench.world.grid:
            self._invite()
        if hand.box:
            screen.box(hand.box, None, "accent", radius=2)
        if hand.effect:
            painter.labels.append(Label(hand.effect, screen.mouse, "accent", "below", gap=30))
        draw_labels(screen, painter.labels, self.camera.rect, [], [])

    def _invite(self) -> None:
        screen, area = self.screen, self.camera.rect
        at = area.centerx, area.y + area.h // 4
        box = screen.text(tr("Drag a thing in here"), at, "lead", "muted", "center")
        tail, tip = (area.x + screen.px(44), box.centery), (box.x - screen.px(12), box.centery)
        shapes.arrow(screen.surface, screen.colors["muted"], tail, tip, screen.stroke(1.2))

    def _outlines(self, names: list[str], color: str) -> None:
        wanted = set(names)
        for figure in self.hand.figures:
            if figure.name in wanted:
                mark_chosen(self.painter, figure, color)
        for wall in self.bench.world.walls:
            if wall.name in wanted:
                self.painter.path(line_of(wall), color, 1.2)

    def _wires(self, body: BodyPlan, is_selected: bool) -> None:
        screen, camera, painter = self.screen, self.camera, self.painter
        if body.name not in painter.scene.objects:
            return
        start = CVector(*camera.to_screen(self.bench.position(body)))
        for index, rule in enumerate(body.rules):
            if rule.to is None or not rule.on or (rule.condition and not is_selected):
                continue
            if rule.rule_class.aims_at_a_wall or rule.rule_class.needs_a_body:
                continue  # the world draws the joint itself
            plug = start + CVector(-1, -1) * (self._radius(body) * 0.7 + screen.px(12))
            if aim := self._aim(body, rule):
                end = CVector(*camera.to_screen(aim[0]))
                # Close up, the plug would cover the body, so it stays beside it.
                if math.dist(start, end) > aim[1] + self._radius(body) + screen.px(6):
                    plug = end - (end - start).limited(aim[1])
                    if rule.do not in LINKS:  # the world draws those itself
                        rim = start + (end - start).limited(self._radius(body))
                        self._wire(rim, plug, is_selected)
            if is_selected:
                tip = f"{tr(rule.rule_class.label)}. {tr(WIRE_TIP)}"
                icon = "pointer" if rule.to == POINTER else "plug"
                self._handle(plug, WireTool(self.bench, body, index), tip, icon)

    def _aim(self, body: BodyPlan, rule: RulePlan) -> tuple[CVector, float] | None:
        """Where the target is, and how many pixels short of that the wire stops."""
        if isinstance(rule.to, tuple):
            return CVector(*rule.to), 0
        bench, objects = self.bench, self.painter.scene.objects
        here = bench.position(body)
        named = (
            other
            for other in bench.world.bodies
            if rule.to in (other.name, *other.tags) and other is not body and other.name in objects
        )
        # A flock aims at all of its kind, so the nearest of a few will do.
        nearby = islice(named, CROWD if rule.rule_class.aims_at_all else None)
        target = min(nearby, key=lambda other: math.dist(bench.position(other), here), default=None)
        return (
            (bench.position(target), self._radius(target) + self.screen.px(8)) if target else None
        )

    def _wire(self, start: CVector, end: CVector, is_selected: bool) -> None:
        screen, colors = self.screen, self.screen.colors
        color = colors["accent"] if is_selected else mix(colors["world"], colors["muted"], 0.55)
        shapes.polyline(screen.surface, color, [start, end], screen.stroke(0.8), screen.px(5))
        if not is_selected and math.dist(start, end) > screen.px(16):
            tail = end - (end - start).withLength(screen.px(12))
            shapes.arrow(screen.surface, color, tail, end, screen.stroke(0.8))

    def _body(self, body: BodyPlan) -> None:
        """Its handles are at its start, where they hold still."""
        if body.template:
            return
        bench, screen, start = self.bench, self.screen, CVector(*body.start)
        at, radius = CVector(*self.camera.to_screen(start)), self._radius(body)
        machine = [part for part in self.hand.arranged() if isinstance(part, BodyPlan)]

        def restart(place: Place) -> None:
            starts = {p.name: place - start + p.start for p in machine}
            bench.put(*(started_at(bench, part, starts) for part in machine))

        has_left = math.dist(self.camera.to_screen(bench.position(body)), at) > radius
        if not self.hand.is_pulling and (has_left or body.name not in self.painter.scene.objects):
            if not body.shape:
                self.painter.sprite(LOOKS[body.look].sprite, start, self._size(body), opacity=0.3)
            if body.shape not in ("", "disc"):
                corners = outline_at_start(body, bench.world.units)
                self.painter.path([*corners, corners[0]], "muted", 0.6, dashed=True)
            else:
                shapes.circle(screen.surface, screen.colors["muted"], at, radius, 1, screen.px(4))
            tip = tr("Its start: R brings it back here. Drag to move it")
            self._handle(at, Pull(bench, restart), tip, "flag")
        for name, rule in zip(rule_names(r.do for r in body.rules), body.rules, strict=True):
            if rule.on and rule.do == "circle":
                self._track(body, f"{body.name}.{name}.radius")
            elif rule.on and (rule.do == "launch" or (rule.do == "emit" and rule.to is None)):
                self._launch(at, radius, f"{body.name}.{name}")
        self._wires(body, True)

    def _track(self, body: BodyPlan, name: str) -> None:
        mover = self.painter.scene.objects.get(body.name)
        if not isinstance(mover, Body) or not isinstance(mover.drive, Circle):
            return
        bench, centre = self.bench, mover.drive.hub(mover)

        def widen(place: Place) -> None:
            bench.tune({name: bench.tidy(math.dist(place, centre))})

        at = self.camera.to_screen(centre + CVector.fromAngle(-135, self._value(name)))
        self._handle(at, Pull(bench, widen), tr("Radius"), "resize")

    def _launch(self, at: CVector, radius: float, rule: str) -> None:
        """An arrow as long as the speed. Its angle goes up the screen."""
        speed, angle = f"{rule}.speed", f"{rule}.angle"
        constant, screen = self.bench.names.constant(speed).constant, self.screen
        scale = screen.px(_ARROW) / constant.step / 2

        def aim(place: Place) -> None:
            arrow = CVector(*self.camera.to_screen(place)) - at
            fast = constant.snapped(max(arrow.length() - radius, 0) / scale)
            self.bench.tune({speed: fast, angle: round(-arrow.angle())})

        length = radius + min(self._value(speed) * scale, self.camera.rect.h)
        tip = at + CVector.fromAngle(-self._value(angle), length)
        shapes.arrow(screen.surface, screen.colors["velocity"], at, tip, screen.stroke(1.2))
        self._handle(tip, Pull(self.bench, aim), tr("Launch speed and angle"))

    def _wall(self, wall: WallPlan) -> None:
        for corner in list(dict.fromkeys(wall.points))[:_MOST_CORNERS]:

            def bend(place: Place, corner: Place = corner) -> Numbers:
                points = tuple(place if point == corner else point for point in wall.points)
                if len(set(points)) > 1:
                    self.bench.put(replace(wall, points=points))
                index = wall.points.index(corner)
                span = CVector(*place) - wall.points[index - 1 if index else 1]
                return Numbers((span.length(),), span.angle() * self.bench.up)

            self._handle(
                self.camera.to_screen(corner), Pull(self.bench, bend), tr("Drag the corner")
            )

    def _handle(self, at: Pixel, tool: Tool, tip: str, icon: str = "") -> None:
        draw_handle(self.screen, self.hand, at, tool, tip, icon)

    def _value(self, name: str) -> float:
        return float(self.bench.value(name))

    def _size(self, body: BodyPlan) -> float:
        mover = self.painter.scene.objects.get(body.name)
        return mover.size if mover else 2 * outline_of(body, self.bench.world.units).radius

    def _radius(self, body: BodyPlan) -> float:
        return min(max(self._size(body) * self.camera.scale / 2, self.screen.px(9)), 1e4)
