"""An empty world, to build in."""

from game.sandbox.sandbox import Sandbox


class EmptySandbox(Sandbox):
    menu_place = ("play", 2)
