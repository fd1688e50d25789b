"""What a person does to a scene between two frames. A timeline logs these, and replays them."""

from dataclasses import dataclass, replace

from game.physics.vector import CVector
from game.sim.constant import Value
from game.sim.inputs import Grip
from game.sim.motion import position_of, time_scale
from game.sim.placement import Placement
from game.sim.scene import Plan, Scene


@dataclass(frozen=True)
class Tweak:
    name: str
    value: Value

    def apply(self, scene: Scene) -> None:
        if scene.find_constant(self.name):
            scene.change_constant(self.name, self.value)


@dataclass(frozen=True)
class Move:
    """Drag or throw an object, or one of its arrows. Vectors are in the scene's units."""

    name: str
    position: CVector | None = None
    velocity: CVector | None = None
    acceleration: CVector | None = None
    held: bool = False

    def apply(self, scene: Scene) -> None:
        scene.held = self.name if self.held else None
        scene.held_by = None
        if (mover := scene.objects.get(self.name)) is None:
            return
        scale = time_scale(mover, scene.units)
        if self.position is not None:
            mover.setXY(*self.position)
        if self.velocity is not None:
            mover.setVelXY(*self.velocity / scale)
        if self.acceleration is not None:
            mover.setAccelXY(*self.acceleration / scale**2)
        if (self.position or self.velocity) and scene.keeps_place_of(self.name):
            before = scene.placed.get(self.name, Placement(self.name))
            (x, y, z), (vx, vy) = position_of(mover), mover.getVelXY()
            scene.placed[self.name] = replace(before, x=x, y=y, z=z, vx=vx, vy=vy)
        scene.disturb()


@dataclass(frozen=True)
class Grab:
    """Pull a running body by one point. A Move lets go of it."""

    name: str
    grip: Grip

    def apply(self, scene: Scene) -> None:
        scene.held, scene.held_by = self.name, self.grip
        scene.disturb()


@dataclass(frozen=True)
class Place:
    """Add or remove an object."""

    placement: Placement

    @property
    def name(self) -> str:
        return self.placement.name

    def apply(self, scene: Scene) -> None:
        scene.place(self.placement)
        scene.on_tweak()


@dataclass(frozen=True)
class Rebuild:
    """Change a running world to another plan. That takes the place of its tweaks too."""

    world: Plan
    name: str = ""  # of the object that it is about, if there is one

    def apply(self, scene: Scene) -> None:
        scene.rebuild(self.world)


Edit = Tweak | Move | Grab | Place | Rebuild
