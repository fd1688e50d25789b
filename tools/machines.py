"""For designing a level of machines: try a solution, keep it as the proof, and measure chance.

python -m tools.machines [LEVEL.toml …] [--count N]

says how many of N random machines win each level, or else each of the campaign's.
"""

import argparse
import math
import os
import random
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, cast

from game import CVector, Inputs
from game.engine import compiler
from game.formats.shipped import world_paths
from game.formats.targets import read_file
from game.physics.clock import FPS
from game.quest.campaign import LEVELS, MACHINES
from game.rules.rule import Target
from game.sandbox import proof
from game.sandbox.assembling import assembled
from game.sandbox.machine import Machine
from game.sandbox.machine_edits import lifted_clear
from game.sandbox.parts import COPY, DRAWN, LINKS, PINS, Part
from game.sandbox.rest import RestWatch
from game.sandbox.sandbox import Sandbox
from game.sandbox.site import Site
from game.sandbox.world import Place, Values, World
from game.sim.setup import Setup

_ATTEMPTS = 40  # at finding room for one part


class Trial(NamedTuple):
    outcome: str  # "won", "lost", "at rest" or "still going"
    stars: int
    seconds: float
    parts_used: int
    material_used: float
    scene: Sandbox  # as it ended
    run: proof.Proof

    def __repr__(self) -> str:
        used = f"{self.parts_used} parts, {self.material_used:g} of material"
        return f"{self.outcome} after {self.seconds:.1f} s: {self.stars} stars, {used}"


def level(path: str | Path) -> Setup:
    return cast(Setup, read_file(Path(path)))


def trial(
    setup: Setup, parts: Sequence[Part], powers: Values | None = None, seconds: float = 20
) -> Trial:
    """Set a machine going, and leave it alone. A UserError says why a part cannot be there."""
    start = proof.Proof((), powers or {}, tuple(parts))
    scene, rest, outcome = cast(Sandbox, proof.opening(setup, start).build()), RestWatch(), ""
    while not outcome and scene.frame < seconds * FPS:
        scene.advance(Inputs())
        outcome = scene.outcome or ("at rest" if rest.is_at_rest(scene) else "")
    world = scene.running.plan
    return Trial(
        outcome or "still going",
        sum(scene.stars),
        scene.frame / FPS,
        world.parts_used,
        world.material_used,
        scene,
        proof.Proof((Inputs(),) * scene.frame, start.powers, start.parts),
    )


def prove(path: str | Path, parts: Sequence[Part], powers: Values | None = None) -> Trial:
    """Write a winning machine into a level's file, as its proof. Nothing else in it changes."""
    result = trial(setup := level(path), parts, powers, seconds=120)
    if result.outcome != "won":
        raise ValueError(f"That is no proof: {result}")
    write_proof(Path(path), setup, result.run)
    return result


def write_proof(path: Path, setup: Setup, run: proof.Proof) -> None:
    goal = cast(World, proof.proven(setup, run).world).challenge
    assert goal
    line = f'proof = "{goal.proof}"'
    text, count = re.subn(r"(?m)^proof = .*$", line, path.read_text("utf-8"))
    if not count:
        text = re.sub(r"(?m)^\[challenge\].*$", rf"\g<0>\n{line}", text)
    path.write_text(text, "utf-8", newline="\n")


def random_parts(setup: Setup, dice: random.Random) -> list[Part]:
    """A legal machine from some or all of the tray. As a hand's do, points often snap."""
    site = proof.site_of(setup)
    kinds = [kind for kind, count in site.goal.parts.items() for _each in range(count)]
    kinds = dice.sample(kinds, dice.randint(math.ceil(len(kinds) / 2), len(kinds)))
    machine = assembled(site, ())
    for kind in sorted(kinds, key=lambda kind: site.family(kind) in (*PINS, *LINKS)):
        for _attempt in range(_ATTEMPTS):
            more = assembled(site, [*machine.parts, _random_part(machine, kind, dice)])
            more = lifted_clear(more, {len(machine.parts)}, 4 * site.reach)
            if not more.faults:
                machine = more
                break
    return list(machine.parts)


def _random_part(machine: Machine, kind: str, dice: random.Random) -> Part:
    site, family = machine.site, machine.site.family(kind)
    own = [point for part in machine.parts for point in part.points if isinstance(point, tuple)]
    spots = [*site.goal.anchors, *own]

    def place() -> Place:
        is_snapped = spots and family != COPY and (family in PINS or dice.random() < 0.6)
        return dice.choice(spots) if is_snapped else _anywhere(site, dice)

    if family in LINKS:
        ends: list[Target] = [*site.can_be_tied(kind), place(), place()]
        pulleys = site.pulleys if kind == "rope" and not site.is_classic else []
        over = dice.sample(pulleys, dice.randint(0, min(len(pulleys), 2)))
        return Part(kind, dice.choice(ends), dice.choice(ends), tuple(over))
    if family not in DRAWN:
        return Part(kind, place(), reverse=kind == "motor" and dice.random() < 0.5)
    points, legs = [place()], dice.randint(2, 4) if kind == "track" else 1
    for _leg in range(legs):
        x, y = (CVector(*place()) - points[-1]).limited(site.longest(kind) / legs) + points[-1]
        points.append((x, y))
    return Part(kind, points[0]).through(points)


def _anywhere(site: Site, dice: random.Random) -> Place:
    (left, low), (right, high) = dice.choice(site.goal.zones or [(site.view[:2], site.view[2:4])])
    return dice.uniform(left, right), dice.uniform(low, high)


def random_powers(setup: Setup, dice: random.Random) -> Values:
    world, scene, powers = cast(World, setup.world), setup.build(), {}
    for name in world.challenge.free if world.challenge else ():
        if (constant := scene.find_constant(name)) and constant.is_number:
            powers[name] = proof.bounded(world, name, constant).slid_to(dice.random())
    return powers


def chance(setup: Setup, count: int = 40, seed: int = 0, seconds: float = 12) -> Counter[str]:
    """The outcomes of so many random machines, each with random powers."""
    dice = random.Random(seed)
    return Counter(
        trial(setup, random_parts(setup, dice), random_powers(setup, dice), seconds).outcome
        for _each in range(count)
    )


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description="Say how often random machines win a level.")
    parser.add_argument("levels", nargs="*", type=Path, metavar="LEVEL.toml")
    parser.add_argument("--count", type=int, default=40, help="machines for each level")
    options = parser.parse_args(arguments)
    campaign = [world_paths()[str(each.source)] for each in LEVELS if each.act == MACHINES]
    for path in options.levels or campaign:
        wins = chance(level(path), options.count)["won"]
        print(f"{path.stem:24} {wins} of {options.count} win", flush=True)


if __name__ == "__main__":
    if compiler.has_numba():  # a heap of random parts can take minutes in plain Python
        os.environ.setdefault("MOTIONLAB_ENGINE", "compiled")
    main()
