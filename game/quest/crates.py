"""Level 6. Jumping: the height goes with the square of the take-off speed."""

from typing import NamedTuple

from game import (
    WORLD_WIDTH,
    About,
    Canvas,
    CGameObject,
    Constant,
    CVector,
    Inputs,
    View,
    _,
    position_in_frames,
    tr,
)
from game.quest.level import CCompanion, Level
from game.quest.scenery import TREE_GAP, draw_country, draw_gem

GROUND = 310
RUN_SPEED = 3  # px/frame
BOX = 30  # the side of a crate
HALF_WIDTH, HEIGHT = 3, 32  # of the runner
ROOF, ROOF_HALF_WIDTH = GROUND - 112, 75
EARLY = 8  # frames: a jump asked for this long before landing still happens


class Stack(NamedTuple):
    x: float
    crates: int
    gem_height: float
    has_roof: bool = False

    @property
    def top(self) -> float:
        return GROUND - BOX * self.crates


STACKS = (
    Stack(650, 1, 75),
    Stack(950, 1, 75),
    Stack(1450, 2, 115),
    Stack(1800, 2, 115),
    Stack(2350, 1, 70, has_roof=True),
    Stack(2950, 3, 145),
    Stack(3350, 1, 175),
    Stack(4000, 1, 70, has_roof=True),
    Stack(4250, 1, 70, has_roof=True),
    Stack(4900, 4, 180),
    Stack(5300, 2, 115),
    Stack(5800, 1, 70, has_roof=True),
)
FINISH = 6200


class CRunner(CGameObject):
    sprite, size, pose, color, label = "master", 40.0, "stands", "violet", _("Master")
    mIsStanding = True

    def landOn(self, floor: float) -> None:
        self.mIsStanding = self.getY() >= floor
        if self.mIsStanding:
            self.setY(floor)
            self.setVelY(0)


class CFlyingCompanion(CCompanion):
    def goal(self) -> CVector:
        return self.mMaster.getXY() - (20, 50)


class Crates(Level):
    about = About(
        _("Crate Run"),
        _("Jump high over the stacks, and low under the walls."),
        equations=("H = v² / (2·g)",),
        mouse=_("click to jump"),
        action=_("jump"),
    )
    key, icon, lesson, ghost_sprite = "crates", "crate", "jump", "master"
    goals = (_("Reach the flag"), _("Lose no heart"), _("Collect every gem"))
    most_hearts = 5

    jump_speed = Constant(6, _("Jump speed"), "px/frame", step=0.5, slider=(4, 11), limits=(4, 11))
    gravity = Constant(
        0.3, _("Gravity"), "px/frame²", step=0.05, slider=(0.2, 0.5), limits=(0.2, 0.5)
    )

    def begin(self) -> None:
        self.runner = self.add("master", CRunner())
        self.runner.setXY(0, GROUND)
        self.runner.setVelX(RUN_SPEED)
        self.add("dragon", CFlyingCompanion(self.runner)).setXY(-60, GROUND - 50)
        self.gems = [CVector(stack.x, GROUND - stack.gem_height) for stack in STACKS]
        self.smashed: set[Stack] = set()
        self.wants_jump_until = 0

    def on_tweak(self) -> None:
        self.runner.setAccelY(self.gravity)

    def play(self, inputs: Inputs) -> None:
        runner = self.runner
        if inputs.action or inputs.click or inputs.steer.y < 0:
            self.wants_jump_until = self.frame + EARLY
        if runner.mIsStanding and self.frame < self.wants_jump_until:
            runner.setVelY(-self.jump_speed)  # minus, as y points down
            self.burst(runner.getXY(), "muted", sound="jump")
        feet_were = runner.getY()
        self.move_objects()
        runner.landOn(self.floor_under(feet_were))
        self.hit_roof()
        self.blink(runner)
        chest = runner.getXY() - (0, HEIGHT / 2)
        for gem in [gem for gem in self.gems if (gem - chest).length() < 27]:
            self.gems.remove(gem)
            self.burst(gem, "accent", sound="gem")
        if runner.getX() >= FINISH:
            self.win()

    def floor_under(self, feet_were: float) -> float:
        """A stack is a floor to one who comes from above. One who runs into it smashes it."""
        for stack in STACKS:
            if stack not in self.smashed and self.is_beside(stack, BOX / 2):
                if feet_were <= stack.top + 12:  # a toe that clips the edge is forgiven
                    return stack.top
                self.smashed.add(stack)
                self.hurt(CVector(stack.x, self.runner.getY() - BOX / 2))
        return GROUND

    def hit_roof(self) -> None:
        head = self.runner.getXY() - (0, HEIGHT)
        if head.y < ROOF and any(s.has_roof and self.is_beside(s, ROOF_HALF_WIDTH) for s in STACKS):
            self.runner.setVelY(max(self.runner.getVelY(), 2))
            self.hurt(head)

    def is_beside(self, stack: Stack, half_width: float) -> bool:
        return abs(self.runner.getX() - stack.x) < half_width + HALF_WIDTH

    def hero(self) -> CGameObject:
        return self.runner

    def feats(self) -> tuple[bool, bool]:
        return self.is_unhurt, not self.gems

    def status(self) -> str:
        return tr("Gems: {done} of {all}", done=len(STACKS) - len(self.gems), all=len(STACKS))

    def caption(self) -> str:
        return tr(
            "Height: {speed}² / (2 · {gravity}) = {height} px. A crate is {crate} px high.",
            speed=self.jump_speed,
            gravity=self.gravity,
            height=round(self.jump_speed**2 / (2 * self.gravity)),
            crate=BOX,
        )

    def view(self) -> View:
        left = self.runner.getX() - 100
        return View(left, 16, left + WORLD_WIDTH, 344)

    def draw(self, canvas: Canvas) -> None:
        left = self.view().min_x
        draw_country(canvas, GROUND, left)
        for n in range(int(left // TREE_GAP) - 1, int(left // TREE_GAP) + 7):
            canvas.sprite("tree", (n * TREE_GAP + n * 53 % 60, GROUND + 48), 36)
        for stack in STACKS:
            if left - 250 < stack.x < left + 900:
                self.draw_stack(canvas, stack)
        for gem in self.gems:
            draw_gem(canvas, gem, self.frame)
        canvas.sprite("flag", (FINISH, GROUND), 60, stands=True)
        if self.runner.mIsStanding:  # the jump that would start now
            feet, velocity = self.runner.getXY(), CVector(RUN_SPEED, -self.jump_speed)
            for frames in range(4, int(2 * self.jump_speed / self.gravity), 4):
                point = position_in_frames(feet, velocity, CVector(0, self.gravity), frames)
                canvas.dot(point, "gold", 0.7)

    def draw_stack(self, canvas: Canvas, stack: Stack) -> None:
        for n in range(0 if stack in self.smashed else stack.crates):
            canvas.sprite("crate", (stack.x, GROUND - BOX * n), BOX, stands=True)
        for n in range(4 if stack.has_roof else 0):
            for side in (-0.5, 0.5):
                place = stack.x + side * ROOF_HALF_WIDTH, ROOF - n * ROOF_HALF_WIDTH
                canvas.sprite("brick", place, ROOF_HALF_WIDTH + 1, stands=True)
