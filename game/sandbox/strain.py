"""How near a joint is to breaking, and the colour that shows it."""

from game.rules.rule import Rule
from game.sandbox.force_readings import force_of_joint
from game.sandbox.jobs import Job
from game.sandbox.run import Run

_SHOWN_FROM = 0.5  # of the force that breaks it
_SHADES = 10  # few, since a picture is kept of each
_AMBER, _RED = (255, 184, 48), (240, 24, 32)


def alarm_of(run: Run, job: Job[Rule]) -> float:
    """0 up to half of its `breaks_at`, and rising to 1 as it is about to break."""
    limit: float = getattr(job.rule, "breaks_at", 0)
    # After an edit the forces are not known until the next frame.
    if not limit or run.space.connections.is_stale:
        return 0.0
    share = abs(force_of_joint(run.jobs, job.body, job.rule)) / limit
    if not share > _SHOWN_FROM:
        return 0.0
    return round((min(share, 1) - _SHOWN_FROM) / (1 - _SHOWN_FROM) * _SHADES) / _SHADES


def alarm_color(alarm: float) -> tuple[int, int, int]:
    red, green, blue = (round(a + (b - a) * alarm) for a, b in zip(_AMBER, _RED, strict=True))
    return red, green, blue
