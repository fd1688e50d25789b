"""The motion of an object just before a hit that fell between two frames."""

from game.physics.vector3 import CVector3
from game.sim.motion import Motion, Triple

_SUDDEN = 0.5  # a change of acceleration in one frame, as a share of it, that can only be a hit


def is_a_hit(before: Triple, now: Triple) -> bool:
    """`before` and `now` are the accelerations that were measured in two frames running."""
    return (CVector3(*now) - before).length() > _SUDDEN * CVector3(*before).length()


def velocity_at_the_hit(before: Motion, after: Motion, accel: Triple, time: float) -> CVector3:
    """The frame lasted `time`. The later the hit, the more of the move was at the old velocity."""
    old, new, push = CVector3(*before[3:]), CVector3(*after[3:]), CVector3(*accel)
    moved, hit = CVector3(*after[:3]) - before[:3], time / 2
    for _refinement in range(4):
        mean_before = old + push * (hit / 2)
        mean_after = new - push * ((time - hit) / 2) if any(new) else new
        change, extra = mean_before - mean_after, moved - mean_after * time
        if not (size := change.length()):
            break
        along = sum(a * b for a, b in zip(extra, change, strict=True)) / size
        hit = min(max(along / size, 0), time)
    return old + push * hit
