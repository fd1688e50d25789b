"""A scene's state, and the list of scenes, as JSON or as text."""

import json
import math
import textwrap
from collections.abc import Container, Mapping
from typing import Any

from game.physics.angles import shortest_turn
from game.replay.recording import read_measures
from game.sim.constant import Constant
from game.sim.contest import LOST, WON, Contest
from game.sim.motion import has_flown_off, motion_of, turning_of
from game.sim.scene import Scene
from game.sim.units import format_quantity, unit_text
from game.text.language import _
from game.text.numbers import format_vector
from game.text.phrases import tr

_LINE_LENGTH = 80
_OUTCOMES = {WON: _("won"), LOST: _("lost")}
_ROUGH = _("{names}: approximate, since it is read from a large group of bodies, or a stopped one.")


def object_states(scene: Scene) -> dict[str, dict[str, float | None]]:
    states = {}
    for name, mover in scene.objects.items():
        x, y, z, vx, vy, vz = motion_of(mover, scene.units)
        state = {"x": x, "y": y, "vx": vx, "vy": vy, "heading": _heading(mover.mHeading)}
        state |= {"z": z, "vz": vz} if scene.units.has_z else {}
        state |= {"spin": turning[1]} if (turning := turning_of(mover)) else {}
        states[name] = {key: v + 0.0 if math.isfinite(v) else None for key, v in state.items()}
    return states


def warnings_of(scene: Scene, measures: Container[str] | None = None) -> list[str]:
    """Why its numbers may be wrong: those of all its measures, or of these."""
    rough = [
        tr(measure.label)
        for name, measure in scene.list_measures().items()
        if (measures is None or name in measures) and measure.read(scene).is_rough
    ]
    if not rough:
        return scene.warnings()
    return [*scene.warnings(), tr(_ROUGH, names=", ".join(rough))]


def state_json(name: str, scene: Scene) -> str:
    measures = scene.list_measures()
    state = {
        "scene": name,
        "frame": scene.frame,
        "constants": {
            constant: scene.constant_value(constant) for constant in scene.list_constants()
        },
        "objects": object_states(scene),
        "measures": {
            key: {
                "value": _unsigned(value),
                "formula": _unsigned(formula) if applies else None,
                "unit": measures[key].unit,
            }
            | ({"approximate": True} if is_rough else {})
            for key, (value, formula, applies, is_rough) in read_measures(scene).items()
        },
        "warnings": warnings_of(scene),
    }
    if isinstance(scene, Contest):
        state |= {"score": scene.score, "lives": scene.lives, "outcome": scene.outcome}
    return json.dumps(state, indent=2, default=str)


def state_text(name: str, scene: Scene) -> str:
    lines = [f"{name}: " + tr("frame {frame} · {seconds} s", frame=scene.frame, seconds=scene.time)]
    if isinstance(scene, Contest) and (scene.score or scene.has_an_end()):
        facts = [tr("Score {points}", points=float(scene.score)), f"{tr('Lives')} {scene.lives}"]
        lines.append(" · ".join(facts + [tr(_OUTCOMES[scene.outcome])] if scene.outcome else facts))
    lines += ["", tr("Constants")]
    lines += [
        f"  {key} = {c.show(scene.constant_value(key))}"
        for key, c in scene.list_constants().items()
    ]
    lines += ["", tr("Objects")]
    axes, units = 3 if scene.units.has_z else 2, scene.units
    for key, mover in scene.objects.items():
        motion = motion_of(mover, units)
        place = f"{format_vector(motion[:axes], 6)} {unit_text(units.length)}"
        velocity = f"{format_vector(motion[3 : 3 + axes], 6)} {unit_text(units.speed)}"
        flown = tr("{name} has flown off.", name=key)
        lines.append(f"  {flown}" if has_flown_off(mover) else f"  {key}: {place}, v = {velocity}")
    lines += ["", tr("Measures")] if scene.list_measures() else []
    for key, measure in scene.list_measures().items():
        reading = measure.read(scene)
        value = (
            tr("not yet") if reading.value is None else format_quantity(reading.value, measure.unit)
        )
        formula = f"   [{measure.working(scene, reading)}]" if reading.applies else ""
        lines.append(f"  {key} {'≈' if reading.is_rough else '='} {value}{formula}")
    lines += ["", *warnings] if (warnings := warnings_of(scene)) else []
    return "\n".join(lines).replace("\u00a0", " ")


def list_json(scenes: Mapping[str, Scene]) -> str:
    entries = [
        {
            "name": name,
            "title": tr(scene.about.title),
            "constants": [_described(key, c) for key, c in scene.list_constants().items()],
            "measures": [{"name": m.name, "unit": m.unit} for m in scene.list_measures().values()],
        }
        for name, scene in scenes.items()
    ]
    return json.dumps(entries, indent=2)


def list_text(scenes: Mapping[str, Scene]) -> str:
    blocks = []
    for name, scene in scenes.items():
        lines = [f"{name}: {tr(scene.about.title)}", *_constant_lines(scene)]
        if measures := scene.list_measures():
            lines.append(_wrapped(f"{tr('Measures')}: {', '.join(measures)}", indent=2))
        blocks.append("\n".join(lines))
    advice = tr("To set a constant of an object, put its name first: --set ball.mass=2")
    return "\n\n".join([*blocks, advice])


def _constant_lines(scene: Scene) -> list[str]:
    """The scene's own, and then a line for each object. Objects that are alike share a line."""
    keys_of: dict[str, list[str]] = {"": []}
    for name in scene.list_constants():
        owner, dot, key = name.partition(".")
        keys_of.setdefault(owner if dot else "", []).append(key if dot else name)
    lines = [_wrapped(f"{tr('Constants')}: {', '.join(keys_of.pop(''))}", indent=2)]
    owners_of: dict[str, list[str]] = {}
    for owner, keys in keys_of.items():
        owners_of.setdefault(", ".join(keys), []).append(owner)
    for listed, owners in owners_of.items():
        lines.append(_wrapped(f"{', '.join(owners)}: {listed}", indent=4))
    return lines


def _wrapped(text: str, indent: int) -> str:
    first, rest = " " * indent, " " * (indent + 4)
    return textwrap.fill(text, _LINE_LENGTH, initial_indent=first, subsequent_indent=rest)


def _described(name: str, constant: Constant[Any]) -> dict[str, Any]:
    entry = {"name": name, "default": constant.default, "unit": constant.unit}
    if constant.is_number:
        return entry | {"min": constant.limits[0], "max": constant.limits[1]}
    return entry | {"choices": [False, True] if constant.is_switch else list(constant.choices)}


def _unsigned(number: float | None) -> float | None:
    """Zero has no minus on the board."""
    return 0.0 if number == 0 else number


def _heading(degrees: float) -> float:
    """From −180 to 180, however many laps it has made."""
    return degrees if -180 <= degrees <= 180 else shortest_turn(0, degrees)
