"""Tying a rule to a key, through the condition key(D)."""

import re
from dataclasses import replace

from game.rules import Hinge, Motor, Slider
from game.sandbox import editing
from game.sandbox.world import BodyPlan, RulePlan, World
from game.ui.editor.tools import with_changed_rule

OFFERED_KEYS = (*"WASDFEQ", "Space", "Up", "Down", "Left", "Right")
_MOTOR_KEYS = "motor_speed", "motor_torque", "motor_force"


def key_of(condition: str) -> str:
    """If it asks only whether a key is held.

    >>> key_of("key( D )"), key_of("key(D) and time > 2")
    ('D', '')
    """
    found = re.fullmatch(r"key\( *(\w+) *\)", condition)
    return found[1] if found else ""


def tied_to_a_key(world: World, body: BodyPlan, index: int) -> World:
    """A hinge or a slider goes on holding: only its motor waits for the key."""
    rule = body.rules[index]
    has_motor = bool(rule.values.get("motor_torque") or rule.values.get("motor_force"))
    usual = "DA" if has_motor or rule.do in (Motor.do, "torque") else "W" * (rule.do == "force")
    used = {key_of(other.condition) for other in body.rules}
    held = f"key({next((key for key in (*usual, *'FEQ') if key not in used), 'F')})"
    condition = f"({rule.condition}) and {held}" if rule.condition else held
    if not (has_motor and rule.do in (Hinge.do, Slider.do) and body.shape):
        return editing.put(
            world, with_changed_rule(body, index, replace(rule, condition=condition))
        )
    motor = replace(rule, condition=condition)
    if rule.do == Hinge.do:
        values = {key: rule.values.get(key, 0) for key in _MOTOR_KEYS[:2]}
        motor = RulePlan(Motor.do, values, rule.to, condition=condition)
    holding = replace(rule, values={k: v for k, v in rule.values.items() if k not in _MOTOR_KEYS})
    world = editing.put(world, with_changed_rule(body, index, holding))
    return editing.add_rule(world, body.name, motor)
