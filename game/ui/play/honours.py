"""What a level keeps from one attempt to the next: its best run, or for its author its proof."""

from dataclasses import replace
from typing import cast

from game.formats.progress import Progress, Win
from game.physics.clock import FPS
from game.sandbox import editing, proof
from game.sandbox.world import World
from game.sim.contest import WON
from game.sim.setup import Setup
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
            progress.record(self.key, Win((1,), _UNTIMED))
            return tr("With rewind, slow motion or prediction, a run earns one star.")
        best, run = (
            self.best,
            Win(goals_met(attempt), max(1, attempt.frames_played), tuple(attempt.path)),
        )
        progress.record(self.key, run)
        if best is None or run.beats(best):
            return tr("{seconds} s. Your best run yet!", seconds=seconds)
        return tr(
            "{seconds} s. Best run: {best} s.", seconds=seconds, best=round(best.frames / FPS, 1)
        )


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
    allowed = goals.seconds_allowed(attempt.world)
    is_late = allowed is not None and attempt.frames_played >= allowed * FPS - 1
    return tr("Out of time") if is_late else tr("Not this time")
