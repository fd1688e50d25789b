from game import CGameObject, Inputs, Scene
from game.formats.shipped import find_setup
from game.replay.live_code import watch_step


class CWalker(CGameObject):
    def update(self):
        self.mX += 1


class Crowd(Scene):
    def setup(self):
        for number in range(8000):
            self.add(str(number), CWalker())


def test_a_crowd_is_watched_only_until_the_chosen_one_has_moved():
    for chosen, moved in (("0", 0), ("7999", 1)):
        listing = watch_step(crowd := Crowd(), Inputs(), chosen)[0]
        assert (listing.title, [*listing.values.values()]) == ("CWalker.update", ["mX = 1"])
        assert crowd.objects["7999"].mX == moved


def test_a_rule_shows_only_the_helpers_that_it_called_and_after_the_main_lines():
    def titles(world, body):
        return [one.title for one in watch_step(find_setup(world).build(), Inputs(), body)]

    assert "Keys.jump" in titles("jump_feel", "jumper")
    assert "Keys.jump" not in titles("playground", "platinum")
    assert titles("playground", "car")[:2] == ["Circle.drive", "CGameObject.update"]
