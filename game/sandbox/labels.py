"""A world's labels: the masses, angles, lengths and notes that make it a textbook's figure."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace

from game.sandbox.faults import At, Step
from game.sandbox.names import Names, need
from game.sandbox.world import Anchor, LabelPlan, WallPlan
from game.sim.expressions import Mention, expression
from game.text.language import Text, _
from game.text.parsing import UserError, quoted
from game.text.phrases import tr

KINDS = {
    "mass": _("Mass"),
    "angle": _("Angle"),
    "height": _("Height"),
    "width": _("Width"),
    "distance": _("Distance"),
    "text": _("Text"),
    "arrow": _("Arrow"),
}
LENGTHS = "height", "width", "distance"
SIDES = "above", "below", "left", "right"
MOST_LABELS = 40
LIVE_VALUE = re.compile(r"\{([^{}]*)\}")  # in a text: "v = {ball.speed}"


def anchors_of(label: LabelPlan) -> dict[str, Anchor]:
    """Those that it has, by their keys in a file."""
    given = {"at": label.at, "from": label.start, "to": label.end}
    return {key: anchor for key, anchor in given.items() if anchor}


def mentions_of(anchor: Anchor) -> Iterator[Mention]:
    if isinstance(anchor, str):
        yield Mention(anchor, "touches")  # as in a touch, it is a body or a wall
        return
    for part in anchor:
        yield from expression(part).mentions if isinstance(part, str) else ()


def check_label(
    label: LabelPlan, steps: Sequence[Step], names: Names, measures: Collection[str]
) -> None:
    with At(steps, "kind"):
        need(label.kind, KINDS, _("{name} is not one of the choices."))
    anchors = anchors_of(label)
    for key, anchor in anchors.items():
        with At(steps, key):
            for mention in mentions_of(anchor):
                names.need_mention(mention, measures)
    needed, optional = _keys_of(label, names)
    for key in needed:
        with At(steps, key):
            if key not in anchors:
                raise UserError(tr("The key {name} is missing.", name=quoted(key)))
    for key in anchors:
        with At(steps, key):
            if key not in (*needed, *optional):
                raise UserError(tr("There is no key {name}.", name=quoted(key)))
    with At(steps, "at"):
        if label.kind == "mass":
            names.need_body(str(label.at))
    with At(steps, "text"):
        if label.kind == "text" and not str(label.text):
            raise UserError(tr("The key {name} is missing.", name=quoted("text")))
        for text in label.text.by_language.values():
            for live in LIVE_VALUE.findall(text):
                for mention in expression(live).mentions:
                    names.need_mention(mention, measures)


def _keys_of(label: LabelPlan, names: Names) -> tuple[Sequence[str], Sequence[str]]:
    """The places that it needs, and those that it may have."""
    if label.kind == "arrow":
        return ("from", "to"), ()
    part = names.parts.get(label.at) if isinstance(label.at, str) else None
    has_a_tilt = isinstance(part, WallPlan) or bool(part and part.shape)
    if label.kind in LENGTHS:
        return ("at",) if has_a_tilt else ("from", "to"), ()
    if label.kind != "angle":
        return ("at",), ()
    return ("at",) if has_a_tilt else ("at", "to"), ("from", "to")


def respell_label(label: LabelPlan, spell: Callable[[Mention], str]) -> LabelPlan:
    def coordinate(part: float | str) -> float | str:
        return expression(part).respelled(spell) if isinstance(part, str) else part

    def anchor(old: Anchor) -> Anchor:
        if isinstance(old, str):
            return old and spell(Mention(old, "touches"))
        return coordinate(old[0]), coordinate(old[1])

    return rewritten(label, anchor, lambda text: expression(text).respelled(spell))


def rewritten(
    label: LabelPlan, anchor: Callable[[Anchor], Anchor], live: Callable[[str], str]
) -> LabelPlan:
    """With each of its places, and each live value of its text, passed through a function."""
    texts = {
        language: LIVE_VALUE.sub(lambda found: f"{{{live(found[1])}}}", text)
        for language, text in label.text.by_language.items()
    }
    at, start, end = map(anchor, (label.at, label.start, label.end))
    return replace(label, at=at, start=start, end=end, text=Text(texts))
