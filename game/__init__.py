"""Motion Lab's public Python interface. Whatever is not exported here is internal."""

import importlib
from typing import Any

from game import rules
from game.actors.cannonball import CCannonball
from game.actors.car import CCar
from game.actors.cuadrado import CCuadrado
from game.actors.dragon import CDragon
from game.actors.flyer import CFlyer
from game.actors.master import CMaster
from game.actors.nave import CNave
from game.actors.projectile import CProjectile
from game.actors.roamers import CCruiser, CPet, CRoamingFlyer
from game.physics.angles import point_on_circle, shortest_turn
from game.physics.ballistics import (
    future_position,
    intercept,
    jump_speed,
    leap_velocity,
    lob_velocity,
    position_in_frames,
)
from game.physics.bezier import (
    bezier_construction,
    bezier_length,
    bezier_path,
    bezier_point,
    even_speed_t,
    there_and_back,
)
from game.physics.body import CBody
from game.physics.body3d import CBody3D
from game.physics.box import CBox
from game.physics.clock import FPS
from game.physics.contact import CBouncingBody, CSlidingBody
from game.physics.easing import eased_share
from game.physics.game_object import CGameObject
from game.physics.hits import swept_circle_hit
from game.physics.vector import CVector
from game.physics.vector3 import CVector3
from game.rules.rule import Drive, Push
from game.sandbox.sandbox import Sandbox
from game.sim.about import About, Preset
from game.sim.bug import Bug
from game.sim.canvas import Canvas, Color, View
from game.sim.cloud import Cloud
from game.sim.constant import Constant
from game.sim.inputs import Inputs
from game.sim.measure import Measure
from game.sim.placement import Kind, Placement
from game.sim.scene import Scene
from game.sim.units import GAME_UNITS, GAME_UNITS_3D, METRES, PIXELS, WORLD_HEIGHT, WORLD_WIDTH
from game.text.language import _
from game.text.phrases import tr

__all__ = [
    "FPS",
    "GAME_UNITS",
    "GAME_UNITS_3D",
    "METRES",
    "PIXELS",
    "WORLD_HEIGHT",
    "WORLD_WIDTH",
    "About",
    "Bug",
    "CBody",
    "CBody3D",
    "CBouncingBody",
    "CBox",
    "CCannonball",
    "CCar",
    "CCruiser",
    "CCuadrado",
    "CDragon",
    "CFlyer",
    "CGameObject",
    "CMaster",
    "CNave",
    "CPet",
    "CProjectile",
    "CRoamingFlyer",
    "CSlidingBody",
    "CVector",
    "CVector3",
    "Canvas",
    "Cloud",
    "Color",
    "Constant",
    "Drive",
    "Inputs",
    "Kind",
    "Lab",
    "Measure",
    "Placement",
    "Preset",
    "Push",
    "Sandbox",
    "Scene",
    "View",
    "_",
    "bezier_construction",
    "bezier_length",
    "bezier_path",
    "bezier_point",
    "eased_share",
    "even_speed_t",
    "future_position",
    "intercept",
    "jump_speed",
    "leap_velocity",
    "lob_velocity",
    "point_on_circle",
    "position_in_frames",
    "render",
    "rules",
    "shortest_turn",
    "swept_circle_hit",
    "there_and_back",
    "tr",
]


def __getattr__(name: str) -> Any:
    """The instruments stand above the scenes, which import this file, so they come on demand."""
    if name in ("Lab", "render"):
        return getattr(importlib.import_module("game.instruments.lab"), name)
    raise AttributeError(f"module 'game' has no attribute {name!r}", name=name)
