"""Drawing a cloud."""

from game.sim.cloud import Cloud
from game.ui.gfx.screen import Screen
from game.ui.world.camera import Camera


def draw_cloud(screen: Screen, camera: Camera, cloud: Cloud, frame: int) -> None:
    raise NotImplementedError
