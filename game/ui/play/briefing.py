"""The card that says what to do, while a level waits or is paused: its words and its drawing."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from pygame import Rect

from game.gfx import widgets
from game.gfx.controls import Controls
from game.gfx.screen import Screen
from game.sandbox.site import Site
from game.text.language import _
from game.text.phrases import tr
from game.ui.editor.toolbox import part_label
from game.ui.play import hud
from game.ui.play.attempt import Attempt
from game.ui.play.honours import Honours
from game.ui.play.popup import Button

_NOWHERE = Rect(0, 0, 0, 0), Rect(0, 0, 0, 0)


class Briefing(NamedTuple):
    title: str
    text: str
    facts: Sequence[str]  # in small print: the controls, the parts, the score to beat
    goals: Sequence[tuple[str, bool]]
    buttons: Sequence[Button]


def what_to_do(hint: str, goals: Sequence[str], honours: Honours) -> str:
    """The author's hint; or if there is none, the win in words."""
    text = hint or (tr("To win: {goal}", goal=goals[0]) if goals else "")
    is_outdated = honours.verdict and honours.verdict.is_outdated
    return f"{text} {honours.verdict.reason}".strip() if honours.verdict and is_outdated else text


def controls_of(attempt: Attempt, controls: Controls, is_led: bool) -> str:
    about, label = attempt.scene.about, controls.keyboard.label
    mouse = _("lead") * is_led if attempt.world else about.mouse
    steer, own = (
        " ".join(map(label, keys)) for keys in ("WASD", sorted(attempt.scene.keys_read()))
    )
    ways = (tr("Mouse"), mouse), (steer, about.steer), (own, own and _("this world's keys"))
    return " · ".join(f"{keys}: {tr(text)}" for keys, text in ways if text)


def parts_given(site: Site) -> str:
    given = site.goal.parts.items()
    parts = ", ".join(
        f"{tr(part_label(site, kind))}\u00a0×\u00a0{count}" for kind, count in given if count
    )
    anchors = tr("The red dots are anchors: parts hold on to them.") * bool(site.goal.anchors)
    return f"{tr('Your parts: {parts}.', parts=parts)} {anchors}".strip()


def buttons_of(attempt: Attempt, ways_on: Sequence[Button], has_sound: bool) -> list[Button]:
    sound = Button("sound", tr("Sound off") if has_sound else tr("Sound on"))
    if attempt.is_waiting:
        ways = [way for way in ways_on if way.action in ("map", "flip")]
        return [Button("pause", tr("Start")), *ways, sound]
    go = Button("pause", tr("Result") if attempt.contest.outcome else tr("Resume"))
    return [go, *ways_on, sound, Button("options", tr("Options"))]


class BriefingCard:
    def __init__(self, controls: Controls) -> None:
        self.controls = controls
        self._at = _NOWHERE  # its usual place, and the one that it has

    def take_down(self) -> None:
        self._at = _NOWHERE

    def draw(
        self, screen: Screen, room: Rect, briefing: Briefing, sights: Callable[[], Sequence[Rect]]
    ) -> Rect:
        """Low and wide, so that the world can be studied under it."""
        pad, gap, high = screen.px(12), screen.px(6), widgets.button_height(screen)
        most = min(room.w - 2 * pad, screen.px(1000 if screen.projector else 760))
        keys = [self.controls.key_label(button.action) for button in briefing.buttons]
        labels = [button.label for button in briefing.buttons]
        buttons = list(map(partial(widgets.button_width, screen), labels, keys))
        goals = [
            min(most, hud.goal_width(screen, goal, "small") + pad) for goal, _ in briefing.goals
        ]
        lines = [(briefing.title[:80], "title", "gold"), (briefing.text[:400], "body", "text")]
        lines += [(fact, "small", "accent") for fact in briefing.facts]
        wanted = [screen.width(text, style) for text, style, _color in lines]
        width = min(most, max(*wanted, *(sum(each) + gap * len(each) for each in (buttons, goals))))
        tall = max(
            (hud.goals_height(screen, [goal], width, "small") for goal, _ in briefing.goals),
            default=0,
        )
        words = sum(screen.paragraph_height(text, width, style) for text, style, _color in lines)
        stars = len(widgets.rows_of(goals, width, gap)) * (tall + gap)
        height = (
            words + gap + stars + len(widgets.rows_of(buttons, width, gap)) * (high + gap) - gap
        )
        box = Rect(room.centerx - width // 2, room.y + gap, width, height)
        whole = box.inflate(2 * pad, 2 * gap + pad // 2)
        if self._at[0] != whole:  # once it is up, its buttons stay under the pointer
            self._at = whole, hud.clearest(whole, room, sights())
        widgets.plate(screen, whole := self._at[1])
        box.center = whole.center
        y = box.y
        for text, style, color in lines:
            y = screen.paragraph(text, (box.centerx, y), width, style, color, "midtop")
        places = widgets.flow(goals, Rect(box.x, y + gap, width, 0), tall, gap)
        for (goal, is_met), place in zip(briefing.goals, places, strict=True):
            hud.draw_goal(screen, place, goal, is_met, "small")
        places = widgets.flow(buttons, Rect(box.x, y + gap + stars, width, 0), high, gap)
        for button, key, place in zip(briefing.buttons, keys, places, strict=True):
            press, tip = partial(self.controls.do, button.action), self.controls.tip(button.action)
            is_first = button is briefing.buttons[0]
            widgets.button(screen, place.topleft, button.label, press, key, is_first, tip=tip)
        return whole
