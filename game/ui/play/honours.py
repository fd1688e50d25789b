"""What a level keeps from one attempt to the next: its best run and machine, or its proof."""

import hashlib
from dataclasses import replace
from functools import cached_property
from typing import cast

from game.formats.kept_machines import KeptMachine
from game.formats.progress import Progress, Win
from game.physics.clock import FPS
from game.sandbox import editing, proof
from game.sandbox.assembling import assembled
from game.sandbox.world import Values, World
from game.sim.contest import WON
from game.sim.setup import Setup
from game.sim.units import format_quantity
from game.text.parsing import UserError
from game.text.phrases import tr
from game.ui.play import goals
from game.ui.play.attempt import Attempt

_UNTIMED = 1_000_000  # frames: a practice run sets no time to beat


class Honours:
    """With no `progress` it is one's own. With no `key`, it is known by its contents."""

    def __init__(self, setup: Setup, progress: Progress | None, key: str = "") -> None:
        self.given = self.level = setup  # the second has the setup's constants as its own
        self.progress, self.key = progress, key
        self.is_ours = bool(key)  # a level of the game, whose proof the tests have replayed
        self.verdict: proof.Verdict | None = None
        if proof.is_a_challenge(setup):
            world = editing.folded(cast(World, setup.world), setup.values)
            self.level = replace(setup, world=world, values={})
            self.verdict = proof.Verdict(self.level)
            self.key = key or f"shared_{proof.fingerprint(world)}"

    @property
    def best(self) -> Win | None:
        return self.progress.best.get(self.key) if self.progress else None

    @property
    def is_unproven(self) -> bool:
        return self.verdict is not None and self.verdict.holds is False

    @cached_property
    def _shelf(self) -> tuple[Progress, str]:
        """Where machines are kept, and under what key. An author's outlasts edits of the world."""
        if self.progress:
            return self.progress, self.key
        world = cast(World, self.level.world)
        words = f"{world.units} {world.challenge and world.challenge.win}"
        return Progress(), f"own_{hashlib.sha256(words.encode()).hexdigest()[:12]}"

    @property
    def best_machine(self) -> KeptMachine | None:
        if self.progress:
            return self.progress.machines.get(self.key)
        run = self._authors_proof
        return KeptMachine(run.parts, run.powers) if run else None

    def machine_to_open(self) -> KeptMachine:
        """What was left unfinished, or else the best."""
        shelf, key = self._shelf
        unfinished = shelf.unfinished.get(key)
        return (
            unfinished if unfinished and unfinished.parts else self.best_machine
        ) or KeptMachine()

    def powers_of(self, machine: KeptMachine) -> Values:
        """None of them, if the level has changed so that it no longer allows them."""
        try:
            return proof.opening(self.level, proof.Proof(powers=machine.powers)).values
        except UserError:
            return {}

    def keep_unfinished(self, attempt: Attempt) -> None:
        shelf, key = self._shelf
        shelf.keep_unfinished(key, KeptMachine(attempt.parts, attempt.powers()))

    @cached_property
    def _authors_proof(self) -> proof.Proof | None:
        """As the challenge was opened."""
        try:
            return proof.read_proof(cast(World, self.level.world)) if self.verdict else None
        except UserError:
            return None

    def score_to_beat(self) -> str:
        """Of somebody else's challenge."""
        is_shared = self.progress and not self.is_ours
        if not is_shared or self.is_unproven or (run := self._authors_proof) is None:
            return ""
        score = _score(self._authors_world, len(run.inputs))
        return tr("The author's score to beat: {score}", score=score)

    @cached_property
    def _authors_world(self) -> World:
        parts = self._authors_proof.parts if self._authors_proof else ()
        return assembled(proof.site_of(self.level), parts).world

    def authors_run(self) -> Attempt:
        if not self.best:
            raise UserError(tr("Win it yourself first."))
        if not self.verdict or self.is_unproven:
            raise UserError(
                self.verdict.reason if self.verdict else tr("This challenge has no proof.")
            )
        run = Attempt.following(self.level, proof.read_proof(cast(World, self.level.world)))
        run.takes_inputs = run.is_scored = False
        run.locked = frozenset(run.constants())
        return run

    def judge(self, attempt: Attempt) -> str:
        """Keep a win at once. Returns what there is to say about the attempt."""
        if attempt.contest.outcome != WON:
            idea = str(attempt.world.idea) if attempt.world else ""
            if attempt.parts and not idea:
                return tr("Change your machine, and try again. The paths of this try stay in view.")
            return idea or tr("Space pauses the game while you think, and costs no star.")
        seconds = round(attempt.frames_played / FPS, 1)
        if not attempt.takes_inputs:
            return tr("The author's run: {seconds} s.", seconds=seconds)
        try:
            return (
                self._record(self.progress, attempt, seconds)
                if self.progress
                else self._prove(attempt)
            )
        except UserError as error:
            return str(error)

    def _prove(self, attempt: Attempt) -> str:
        self.level = proof.proven(self.level, attempt.as_proof())
        world, goal = cast(World, self.given.world), cast(World, self.level.world).challenge
        self.given = replace(self.given, world=replace(world, challenge=goal))
        self.verdict = proof.Verdict(self.level)
        return tr("This win is now the challenge's proof. Save it, and hand it to a friend.")

    def _record(self, progress: Progress, attempt: Attempt, seconds: float) -> str:
        if attempt.is_practice:
            progress.record(self.key, Win((1,), _UNTIMED), _machine_of(attempt, _UNTIMED))
            return tr("With rewind, slow motion or prediction, a run earns one star.")
        best, run = (
            self.best,
            Win(goals_met(attempt), max(1, attempt.frames_played), tuple(attempt.path)),
        )
        machine, best_machine = _machine_of(attempt, run.frames), self.best_machine
        progress.record(self.key, run, machine)
        if machine:
            score = _score(cast(World, attempt.setup.world), attempt.frames_played)
            if machine.beats(best_machine):
                return tr("{score}. Your best machine yet!", score=score)
            return tr("{score}. Your best machine is still kept.", score=score)
        if best is None or run.beats(best):
            return tr("{seconds} s. Your best run yet!", seconds=seconds)
        return tr(
            "{seconds} s. Best run: {best} s.", seconds=seconds, best=round(best.frames / FPS, 1)
        )


def _machine_of(attempt: Attempt, frames: int) -> KeptMachine | None:
    """It is judged by its parts, then its material; or the other way round, if the stars are."""
    world = attempt.setup.world
    if not (attempt.parts and isinstance(world, World)):
        return None
    cost = [world.parts_used, world.material_used]
    if {reading for reading, _sign, _most in goals.budgets(world)} == {"material_used"}:
        cost.reverse()
    powers = attempt.as_proof().powers
    return KeptMachine(attempt.parts, powers, len(goals_met(attempt)), (*cost, frames))


def _score(world: World, frames: int) -> str:
    words = [format_quantity(round(frames / FPS, 1), "s")]
    if world.parts_used:
        words.append(f"{tr('Parts')}: {world.parts_used}")
    if world.material_used:
        words.append(f"{tr('Material')}: {goals.length_text(world, world.material_used)}")
    return " · ".join(words)


def goals_met(attempt: Attempt) -> tuple[int, ...]:
    """Numbered from 1."""
    stars = attempt.contest.stars if attempt.contest.outcome == WON else ()
    return tuple(
        n for n, is_met in enumerate(stars[:1] if attempt.is_practice else stars, 1) if is_met
    )


def headline(attempt: Attempt) -> str:
    if attempt.contest.outcome == WON:
        return tr("Level won!")
    if attempt.contest.lives <= 0:
        return tr("Out of hearts")
    if attempt.has_come_to_rest:
        return tr("Everything has stopped")
    allowed = goals.seconds_allowed(attempt.world)
    is_late = allowed is not None and attempt.frames_played >= allowed * FPS - 1
    return tr("Out of time") if is_late else tr("Not this time")
