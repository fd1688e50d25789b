"""A click that fires a cannon also aims it, wherever its angle is one of the player's powers."""

from game.physics.vector import CVector
from game.rules import Emit
from game.sandbox.body import Body
from game.ui.play.attempt import Attempt


def aim_at(attempt: Attempt, point: CVector) -> None:
    """It turns the angle's dial, so F can then fire the same way, and a proof records it."""
    scene = attempt.scene
    if not (attempt.goal and attempt.takes_inputs) or attempt.contest.outcome:
        return
    for body in [body for body in scene.objects.values() if isinstance(body, Body)]:
        for rule in body.rules:
            if not (isinstance(rule, Emit) and rule.every == 0 and rule.to is None):
                continue
            name = scene.match_constant(f"{body.plan.name}.{rule.name}.angle")
            if power := attempt.constants().get(name):
                way = (point - body.getXY()).rotated(-body.getHeading() if rule.turns else 0)
                degrees = way.angle() if scene.units.y_up else -way.angle()
                # Of the names of this direction, 360° apart, the nearest to the dial's middle.
                middle = sum(power.slider) / 2
                attempt.tweak({name: round((degrees - middle + 180) % 360 - 180 + middle)})
