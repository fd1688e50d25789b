"""A Lab's keys and its picture: the window's instruments, laid over someone else's surface."""

from collections.abc import Callable
from functools import cache, partial

import pygame
from pygame import Rect
from pygame.event import Event

from game.formats.settings import UserSettings, settings_file
from game.gfx import compat, fonts, widgets
from game.gfx.camera import Camera
from game.gfx.controls import Action, Controls, table_of
from game.gfx.labels import draw_labels
from game.gfx.painter import Painter
from game.gfx.screen import Screen, Zone
from game.gfx.text_field import TextField
from game.gfx.zone_mouse import ZoneMouse
from game.instruments import figures, trails
from game.instruments.arrows import draw_arrows
from game.instruments.constant_list import ConstantList
from game.instruments.dial_rows import DialRows, constant_keys
from game.instruments.figure import Figure
from game.instruments.graph import Graph, motion_plot
from game.instruments.watched import Watched, WatchedValue
from game.sim.canvas import View
from game.sim.constant import Value
from game.sim.looks import label_of
from game.sim.units import PIXELS
from game.text.language import _, set_language, system_language
from game.text.parsing import UserError
from game.text.phrases import tr

_BUTTONS = ("pause", "forward", "panel", "arrows", "trails", "graph", "print")


class LabPanel:
    def __init__(self, watched: Watched) -> None:
        self.watched = watched
        self.is_open = self.is_paused = self.is_stepping = False
        self.shown = {"arrows", "trails", "graph"}
        self.settings = UserSettings()  # those that are stored are read as it opens
        self.controls = Controls(lambda name: self.controls.actions[name].run())
        self.controls.bind(table_of(self._actions()))
        self.constants = ConstantList(DialRows(self.controls, watched.select, watched.tweak))
        self.graph = Graph(lambda frame: None, self._next_plot)  # their loop cannot go back
        self.screen = Screen(pygame.Surface((1, 1)))
        self._order = 0  # of the graph: position, velocity or acceleration
        self._field: TextField | None = None
        self._remark = ""
        self._mouse = ZoneMouse()
        self._taken: set[object] = set()  # keys and buttons whose release is ours too

    # fmt: off
    def _actions(self) -> list[Action]:
        watched = self.watched

        def instrument(name: str, key: str, label: str) -> Action:
            flip = partial(self.shown.symmetric_difference_update, {name})
            return Action(name, key, flip, label, lambda: name in self.shown)

        def nudge(way: int) -> None:
            steps = way * self.controls.keyboard.stride
            self._change(lambda dial: dial.constant.nudged(dial.value, steps))

        return [
            Action("panel", "F1", self._open_or_close, _("Close")),
            *constant_keys(watched.select_next, nudge, self._type),
            Action("default", "Backspace", lambda: self._change(lambda d: d.constant.default),
                   _("Restore the constant's default")),
            Action("pause", "Space", self._pause, _("Pause"), lambda: self.is_paused),
            Action("forward", "L", self._step, _("Step"), repeats=True),
            instrument("arrows", "V", _("Arrows")),
            instrument("trails", "T", _("Trails")),
            instrument("graph", "G", _("Graph")),
            Action("series", "M", self._next_plot, _("Next quantity or measure")),
            Action("next_object", "E", watched.choose_next, _("Next object")),
            Action("print", "C Ctrl+C", self._print, _("Print values")),
        ]
    # fmt: on

    def _open_or_close(self) -> None:
        self.is_open = not self.is_open
        if not self.is_open:
            self.is_paused = False  # or no key could resume
        self._field, self.screen.zones = None, []
        self._mouse.forget()
        if self.is_open:
            self.settings = settings_file().load()
            self.screen = Screen(pygame.Surface((1, 1)))  # the next picture makes the real one
            set_language(self.settings.language or system_language())
            pygame.register_quit(fonts.font.cache_clear)  # a font does not outlive pygame.quit()

    def _pause(self) -> None:
        self.is_paused = not self.is_paused

    def _step(self) -> None:
        self.is_paused = self.is_stepping = True

    def _next_plot(self) -> None:
        self._order = (self._order + 1) % 3

    def _change(self, new_value: Callable[[WatchedValue], Value]) -> None:
        if dial := self.watched.dials.get(self.watched.selected):
            dial.turn_to(new_value(dial))

    def _type(self) -> None:
        """Enter opens the field, and Enter again takes what is in it."""
        dial, self._remark = self.watched.dials.get(self.watched.selected), ""
        if self._field:
            try:
                if dial and self._field.text.strip():
                    dial.turn_to(dial.constant.parse(self._field.text))
                self._field = None
            except UserError as error:
                self._remark = str(error)
        elif dial and dial.constant.is_number:
            self._field = TextField(style="body", rows=1, placeholder=tr("Type a value"))
        else:
            self.controls.do("raise")

    def _print(self) -> None:
        print(text := self.watched.as_python(), flush=True)
        compat.set_clipboard(text)
        self._remark = tr("Printed and copied, ready to paste into your code.")

    # Events.

    def handle(self, event: Event) -> bool:
        keyboard = self.controls.keyboard
        match event.type:
            case pygame.KEYDOWN:
                event = _whole(event)
                is_repeat = event.scancode in self._taken and pygame.key.get_repeat()[0] > 0
                if is_repeat or self._on_key(keyboard.press(event)):  # we do our own repeating
                    self._taken.add(event.scancode)
                    return True
                keyboard.release(event)
            case pygame.KEYUP:
                keyboard.release(event := _whole(event))
                return self._was_taken(event.scancode)
            case pygame.WINDOWFOCUSLOST:
                keyboard.release_all()
                self._mouse.let_go()
            case pygame.TEXTINPUT if self._field:
                self._field.insert(event.text)
                return True
            case _ if self.is_open:
                return self._on_mouse(event)
        return False

    def _was_taken(self, key: object) -> bool:
        was_taken = key in self._taken and (self.is_open or key == pygame.KSCAN_F1)
        self._taken.discard(key)
        return was_taken

    def _on_key(self, chord: str, is_repeat: bool = False) -> bool:
        action = self.controls.action_for(chord)
        name = action.name if action else ""
        if self._field and name not in ("panel", "type"):
            if not self._field.on_key(chord) and chord == "Esc":
                self._field, self._remark = None, ""
            return True
        if action is None or not (self.is_open or name == "panel"):
            return False
        if action.repeats or not is_repeat:
            self._remark = ""
            action.run()
        return True

    def _on_mouse(self, event: Event) -> bool:
        """What happens beside the lab's cards is left to the program."""
        screen, mouse = self.screen, self._mouse
        match event.type:
            case pygame.MOUSEMOTION:
                mouse.move(screen, event.pos)
                return mouse.dragged is not None
            case pygame.MOUSEBUTTONDOWN if zone := screen.zone_at(event.pos):
                self._taken.add(("mouse", event.button))
                mouse.press(zone, event.button, event.pos)
                return True
            case pygame.MOUSEBUTTONUP:
                mouse.let_go()
                return self._was_taken(("mouse", event.button))
            case pygame.MOUSEWHEEL if screen.zone_at(screen.mouse):
                mouse.turn_wheel(screen, event.y)
                return True
        return False

    # Drawing.

    def draw(self, surface: pygame.Surface) -> None:
        self.is_stepping = False
        if not self.is_open:
            return
        if chord := self.controls.keyboard.tick():
            self._on_key(chord, is_repeat=True)
        screen, their_clip = self._screen_for(surface), surface.get_clip()
        screen.begin()
        room = screen.rect.inflate(-screen.px(16), -screen.px(16))
        width = min(screen.px(380 if screen.projector else 290), room.w)
        panel = Rect(room.right - width, room.y, width, room.h)
        graph = Rect(0, 0, min(room.w - width - screen.px(8), screen.px(520)), screen.px(150))
        graph.bottomleft = room.bottomleft
        has_graph = "graph" in self.shown and self.watched.chosen and graph.w > screen.px(240)
        inside = panel.inflate(-screen.px(24), -screen.px(16))
        with screen.tracing(keep=False), screen.clipped(Rect(0, 0, 0, 0)):  # only to measure it
            panel.h = self._draw_panel(screen, inside) + screen.px(8) - panel.y
        self._draw_motion(screen, [panel, graph] if has_graph else [panel])
        if has_graph:
            self._draw_graph(screen, graph)
        _card(screen, panel)
        self._draw_panel(screen, inside)
        surface.set_clip(their_clip)

    def _screen_for(self, surface: pygame.Surface) -> Screen:
        if surface is not self.screen.surface or surface.get_size() != self.screen.rect.size:
            width, height = surface.get_size()
            scale = max(min(width / 760, height / 480, 1), min(width / 1100, height / 720), 0.65)
            mouse, settings = self.screen.mouse, self.settings
            self.screen = Screen(surface, settings.theme, settings.projector, scale)
            self.screen.mouse = mouse
        return self.screen

    def _draw_motion(self, screen: Screen, covered: list[Rect]) -> None:
        watched, camera = self.watched, Camera(PIXELS)
        camera.fit(screen.rect, View(0, 0, *screen.rect.size), margin=0)  # a unit is a pixel
        painter = Painter(screen, camera, watched.scene)
        if "trails" in self.shown:
            trails.draw_trails(painter, watched.recording)
        if "arrows" in self.shown:
            draw_arrows(painter, watched.recording, watched.chosen)
        if len(watched.scene.objects) > 1:
            mover = watched.scene.objects[watched.chosen]
            figures.mark_chosen(painter, Figure(mover.size, mover.getXY(), watched.chosen))
        draw_labels(screen, painter.labels, screen.rect, covered, [])

    def _draw_graph(self, screen: Screen, rect: Rect) -> None:
        scene, name = self.watched.scene, self.watched.chosen
        label = label_of(name, scene.objects[name])
        plot = motion_plot(self.watched.recording, name, label, self._order)
        self.graph.draw(screen, _card(screen, rect), plot, scene.frame, "scene", False)

    def _draw_panel(self, screen: Screen, area: Rect) -> int:
        """Returns the y below it."""
        watched, controls, gap = self.watched, self.controls, screen.px(5)
        buttons = (*_BUTTONS, "next_object") if len(watched.scene.objects) > 1 else _BUTTONS
        y = controls.buttons(screen, buttons, area, gap).bottom
        rest = Rect(area.x, y, area.w, area.bottom - y - widgets.button_height(screen) - gap)
        y = self.constants.draw(screen, rest, watched.knobs(), watched.selected)
        if self._field:
            y = self._field.draw(screen, (area.x, y), area.w).bottom + gap
        return screen.paragraph(self._remark, (area.x, y), area.w, "small", "gold")


def _card(screen: Screen, rect: Rect) -> Rect:
    """Returns the room inside it."""
    widgets.plate(screen, rect, "edge", alpha=225)
    screen.add_zone(Zone(rect.copy()))
    return rect.inflate(-screen.px(16), -screen.px(14))


def _whole(event: Event) -> Event:
    """An event that a program made itself may have a key and nothing else."""
    given = {"key": 0, "mod": 0} | event.dict
    scancode = given.get("scancode") or _scancodes().get(given["key"], 0)
    return Event(event.type, given | {"scancode": scancode})


@cache
def _scancodes() -> dict[int, int]:
    """By key: pygame.K_a gives pygame.KSCAN_A, and pygame.K_UP gives pygame.KSCAN_UP."""
    found = {}
    for name in dir(pygame):
        if name.startswith("KSCAN_"):
            word = name.removeprefix("KSCAN_")
            for key in (f"K_{word}", f"K_{word.lower()}"):
                if hasattr(pygame, key):
                    found[getattr(pygame, key)] = getattr(pygame, name)
    return found
