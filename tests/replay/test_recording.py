from game import CGameObject, Scene
from game.replay.recording import Recording


class Pair(Scene):
    def setup(self):
        self.still, self.hopper = CGameObject(), CGameObject()
        self.add("still", self.still)
        self.add("hopper", self.hopper)


def test_a_body_that_went_and_came_back_has_not_rested():
    scene = Pair()
    recording = Recording(scene)
    for speed in (0, 0, 3, -3, 0, 0, 0):
        scene.hopper.setVelX(speed)
        scene.advance()
        recording.record(scene)
    assert recording.at(1).motions == recording.at(7).motions
    assert recording.has_rested_since("still", 1)
    assert [recording.has_rested_since("hopper", frame) for frame in (1, 4, 5)] == [
        False,
        False,
        True,
    ]
