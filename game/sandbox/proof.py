"""A proof that a challenge can be won: all that its player did, as a short text."""

import base64
import hashlib
import json
import math
import time
import zlib
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields, is_dataclass, replace
from functools import cache
from itertools import groupby
from typing import Any, cast

from game.physics.clock import FPS
from game.physics.vector import CVector
from game.sandbox import editing
from game.sandbox.assembling import with_parts
from game.sandbox.names import Names
from game.sandbox.parts import MOST_PARTS, Part, parts_data, read_parts, read_place
from game.sandbox.site import Site
from game.sandbox.world import Values, World
from game.sim.constant import Constant, Value
from game.sim.contest import WON, Contest
from game.sim.inputs import KEYS, Inputs
from game.sim.setup import Setup
from game.text.language import Text
from game.text.parsing import UserError, quoted
from game.text.phrases import tr

MOST_FRAMES = 10 * 60 * FPS
MOST_CHARACTERS = 300_000
_MOST_UNPACKED = 4_000_000  # bytes
# No run depends on these fields of a world, or of what is in it.
_DRESS = {"title", "hint", "backdrop", "presets", "scene_name", "look", "label", "unit"}
_DRESS |= {"idea", "formula", "stars", "proof", "follow", "labels", "names", "in_view"}
_DRESS |= {"own"}  # a run does depend on a student's code, but only a replay can tell how


@dataclass(frozen=True)
class Proof:
    inputs: tuple[Inputs, ...] = ()  # of frame 1, frame 2 …
    powers: Values = field(default_factory=dict)  # as they were set before frame 1
    parts: tuple[Part, ...] = ()
    tweaks: Mapping[int, Values] = field(default_factory=dict)  # powers changed after a frame

    def holding(self, powers: Values) -> "Proof":
        """The same run with these powers, from start to finish."""
        tweaks = {
            frame: {name: value for name, value in changes.items() if name not in powers}
            for frame, changes in self.tweaks.items()
        }
        return replace(self, powers={**self.powers, **powers}, tweaks=tweaks)


def is_a_challenge(setup: Setup) -> bool:
    return isinstance(setup.world, World) and setup.world.challenge is not None


def plain(inputs: Inputs, digits: int) -> Inputs:
    """With places rounded, and the keys as a keyboard gives them: what a proof can hold."""
    pointer, click = (
        None if at is None else CVector(round(at.x, digits), round(at.y, digits))
        for at in (inputs.pointer, inputs.click)
    )
    steer = CVector(*_signs(inputs.steer)).normalized()
    return replace(
        inputs, pointer=pointer, click=click, steer=steer, chosen=None, keys_pressed=frozenset()
    )


def digits_for(scene: Contest) -> int:
    """The decimals that tell a thousandth of the view from the next."""
    view = scene.view()
    return 2 - math.floor(math.log10(max(view.max_x - view.min_x, 1e-30) / 2))


# Replaying.


def site_of(setup: Setup) -> Site:
    return Site(cast(World, setup.world), setup.build().view())


def opening(setup: Setup, proof: Proof) -> Setup:
    """The challenge with the proof's powers and parts; refused if it does not allow them."""
    world, powers = cast(World, setup.world), _allowed(setup, {0: proof.powers})[0]
    if proof.parts:
        world = with_parts(site_of(setup), proof.parts)
    return replace(setup, world=world, values={**setup.values, **powers})


def changes_in(setup: Setup, proof: Proof) -> dict[int, Values]:
    return _allowed(setup, proof.tweaks)


def frames_of(setup: Setup, proof: Proof) -> Iterator[Contest]:
    """The scene at frame 0 and after each frame, up to an outcome or the end of the inputs."""
    return filter(None, _frames_and_pauses(setup, proof))


def _frames_and_pauses(setup: Setup, proof: Proof) -> Iterator[Contest | None]:
    scene, changes = cast(Contest, opening(setup, proof).build()), changes_in(setup, proof)
    yield scene
    for inputs in proof.inputs:
        yield from scene.advance_gradually(inputs)
        for name, value in changes.get(scene.frame, {}).items():
            if scene.find_constant(name):
                scene.change_constant(name, value)
        yield scene
        if scene.outcome:
            return


def replay(setup: Setup, proof: Proof) -> Contest:
    return deque(frames_of(setup, proof), maxlen=1)[0]


class Verdict:
    """Whether a challenge's own proof wins it, found out a few frames at a time."""

    def __init__(self, setup: Setup) -> None:
        self.holds: bool | None = None  # until it is known
        self.reason = ""  # why it does not
        self.is_outdated = False  # it was recorded in this very world, by an engine that differed
        self.frames = 0  # replayed so far
        self._scenes = self._replay(setup)

    def work(self, deadline: float = math.inf) -> None:
        try:
            for scene in self._scenes:
                if scene:
                    self.frames = scene.frame
                    self.holds = scene.outcome == WON or None
                if self.holds or time.perf_counter() > deadline:
                    return
        except UserError as error:
            self.holds, self.reason = False, str(error)

    def _replay(self, setup: Setup) -> Iterator[Contest | None]:
        world = cast(World, setup.world)
        yield from _frames_and_pauses(setup, read_proof(world))
        self.is_outdated = is_proven(editing.folded(world, setup.values))
        if self.is_outdated:
            raise UserError(tr("It was proven with an earlier version, and can be won again."))
        raise UserError(tr("The proof does not win."))


def wins_untouched(setup: Setup, frames: int) -> bool:
    return replay(setup, Proof((Inputs(),) * frames)).outcome == WON


def record(
    setup: Setup,
    player: Callable[[Any], Inputs],
    powers: Values | None = None,
    parts: Sequence[Part] = (),
    frames: int = MOST_FRAMES,
) -> Proof:
    """Let a script play until an outcome. It is given the scene, and may change_constant()."""
    proof = Proof((), powers or {}, tuple(parts))
    scene = cast(Contest, opening(setup, proof).build())
    digits, inputs, tweaks = digits_for(scene), list[Inputs](), {}
    while not scene.outcome and scene.frame < frames:
        before = dict(scene.tweaks)
        inputs.append(plain(player(scene), digits))
        if changes := dict(scene.tweaks.items() - before.items()):
            tweaks[scene.frame] = changes
        scene.advance(inputs[-1])
    return Proof(tuple(inputs), {**proof.powers, **tweaks.pop(0, {})}, proof.parts, tweaks)


def bounded(world: World, name: str, constant: Constant[Any]) -> Constant[Any]:
    """The constant as a power: within the challenge's `limits` for it, if there are any."""
    names, limits = Names(world), world.challenge.limits if world.challenge else {}
    for key, (low, high, *step) in limits.items():
        if names.constant(key) == names.constant(name):
            constant = constant.reuse()
            constant.slider = constant.limits = low, high
            constant.step = step[0] if step else min(constant.step, (high - low) / 4)
    return constant


def _allowed(setup: Setup, changes: Mapping[int, Values]) -> dict[int, Values]:
    """Only what is free may change, and a starting value only at frame 0."""
    world = cast(World, setup.world)
    find = cache(Names(world).constant)
    power = cache(lambda name: bounded(world, name, find(name).constant))
    free = [find(name) for name in (world.challenge.free if world.challenge else ())]

    def checked(frame: int, name: str, value: Value) -> Value:
        if find(name) not in free or (frame and find(name).constant.starting):
            raise UserError(tr("{name} is locked here.", name=quoted(name)))
        return power(name).parse(value)

    return {
        frame: {name: checked(frame, name, value) for name, value in values.items()}
        for frame, values in changes.items()
    }


# What a proof depends on.


def fingerprint(world: World) -> str:
    """It changes with anything that could change a run, and not with titles or looks."""
    world = replace(world, idea=Text())  # not in _DRESS: every fingerprint counts an empty one
    return hashlib.sha256(json.dumps(_essence(world)).encode()).hexdigest()[:12]


def is_proven(world: World) -> bool:
    """Whether its proof was recorded in this very world. Only a replay shows that it wins."""
    goal = world.challenge
    return goal is not None and goal.proof.strip().startswith(f"{fingerprint(world)}:")


def proven(setup: Setup, proof: Proof) -> Setup:
    """The challenge with the proof in it, and with the setup's constants as its own."""
    world = editing.folded(cast(World, setup.world), setup.values)
    assert world.challenge is not None
    text = f"{fingerprint(world)}:{_pack(proof)}"
    if len(proof.inputs) > MOST_FRAMES or len(text) > MOST_CHARACTERS:
        raise _too_long()
    goal = replace(world.challenge, proof=text)
    return replace(setup, values={}, world=replace(world, challenge=goal))


def _essence(part: object) -> object:
    """The same for a world and for its saved copy, whatever the order and the kind of number."""
    if is_dataclass(part):
        given = ((f, getattr(part, f.name)) for f in fields(part) if f.name not in _DRESS)
        return [[f.name, _essence(v)] for f, v in given if v != f.default and v != {}]
    if isinstance(part, Mapping | frozenset):
        return _essence(sorted(part.items() if isinstance(part, Mapping) else part))
    if isinstance(part, tuple | list):
        return [_essence(each) for each in part]
    return part + 0.0 if isinstance(part, int | float) else part


# As text: JSON, deflated, in Base64. A row of inputs starts with how many frames it lasts,
# and ends with the names of any keys that are held.


def read_proof(world: World) -> Proof:
    """A UserError says that there is none, or that it is damaged or too long."""
    text = world.challenge.proof.strip() if world.challenge else ""
    if not text:
        raise UserError(tr("This challenge has no proof."))
    if len(text) > MOST_CHARACTERS:
        raise _too_long()
    try:
        unpacker = zlib.decompressobj()
        unpacked = unpacker.decompress(base64.b64decode(text.partition(":")[2]), _MOST_UNPACKED)
        if unpacker.unconsumed_tail:
            raise _too_long()
        if not unpacker.eof:
            raise ValueError(text)
        return _unpack(**json.loads(unpacked))
    except UserError:
        raise
    except (ValueError, TypeError, OverflowError, RecursionError, zlib.error):
        raise UserError(tr("The proof is damaged.")) from None


def _pack(proof: Proof) -> str:
    rows = [
        [len(list(same)), i.pointer, *_signs(i.steer), i.action + 2 * i.action_held, i.click]
        + sorted(i.keys_down)
        for i, same in groupby(proof.inputs)
    ]
    tweaks, parts = sorted(proof.tweaks.items()), parts_data(proof.parts)
    data = {"rows": rows, "powers": proof.powers, "parts": parts, "tweaks": tweaks}
    packed = json.dumps(data, separators=(",", ":"), default=list)
    return base64.b64encode(zlib.compress(packed.encode(), 9)).decode()


def _unpack(rows: list[Any], powers: Any, parts: list[Any], tweaks: list[Any]) -> Proof:
    inputs: list[Inputs] = []
    if max(len(rows), len(tweaks)) > MOST_FRAMES or len(parts) > MOST_PARTS:
        raise _too_long()
    for count, pointer, right, down, keys, click, *held in rows:
        if len(inputs) + count > MOST_FRAMES:
            raise _too_long()
        pointer, click = (
            None if at is None else CVector(*read_place(at)) for at in (pointer, click)
        )
        steer = CVector(*_signs(read_place((right, down)))).normalized()
        if not set(held) <= set(KEYS):
            raise ValueError(held)
        action = bool(keys & 1), None, bool(keys & 2)
        inputs += [Inputs(pointer, click, steer, *action, frozenset(held))] * count
    changes = {int(frame): {**values} for frame, values in tweaks}
    return Proof(tuple(inputs), {**powers}, read_parts(parts), changes)


def _signs(vector: Sequence[float]) -> list[int]:
    return [(part > 0) - (part < 0) for part in vector]


def _too_long() -> UserError:
    return UserError(tr("A proof can last up to {count} minutes.", count=MOST_FRAMES // FPS // 60))
