"""Seven things are built in a few actions each, with no typing, and then they work."""

import math
from itertools import pairwise

import pygame
import pytest

from game import CVector
from game.formats.setups import save_setup
from game.formats.targets import read_target
from tests.ui.editor.builder import Builder
from tools.seven_builds import BUILDS, Click, Hold, Put, Stroke, Wait, Wheel


class Player(Builder):
    def perform(self, gestures):
        for gesture in gestures:
            match gesture:
                case Click(label):
                    self.click(label)
                case Put(label, at):
                    self.drag(self.find(label).center, self.pixel(at))
                case Stroke(places):
                    self.look()
                    self.drag(*map(self.pixel, places))
                case Wheel(at, turns):
                    self.point(self.pixel(at))
                    self.send(pygame.MOUSEWHEEL, y=turns)
                case Hold(key, frames):
                    self.hold(key)
                    self.wait(frames)
                    self.key(pygame.KEYUP, key)
                case Wait(frames):
                    self.wait(frames)

    def path(self, name, frames):
        return [self.wait(1) or self.scene.objects[name].getXY() for _frame in range(frames)]


@pytest.fixture
def built(tmp_path):
    def build(name, but=0):
        plan = BUILDS[name]
        assert plan.actions <= plan.most_actions
        player = Player.starting(plan.start)
        player.perform(plan.gestures[: len(plan.gestures) - but])
        saved = save_setup(player.app.playback.arranged(), tmp_path / "built.toml")
        assert read_target(str(saved)).world == player.world
        return player

    return build


def test_a_tower_stands_until_a_ball_is_thrown_at_it(built):
    u = built("tower", but=2)
    crates = [body for name, body in u.scene.objects.items() if name.startswith("crate")]
    heights = sorted(310 - crate.getY() for crate in crates)
    assert heights == pytest.approx([16 + 32 * n for n in range(5)], abs=1)
    u.perform(BUILDS["tower"].gestures[-2:])
    assert max(310 - crate.getY() for crate in crates) < 100


def test_a_marble_goes_round_the_loop_and_out(built):
    path = built("marble_run", but=1).path("ball", 150)
    ways = [(b - a).angle() for a, b in pairwise(path) if 280 < a.x < 400]
    turned = sum((after - before + 180) % 360 - 180 for before, after in pairwise(ways))
    assert turned < -340 and path[-1].x > 480


def test_a_car_drives_over_the_hills_and_the_camera_follows(built):
    u = built("hill_climb")
    driven = [b for b in u.world.bodies if any(rule.do == "motor" for rule in b.rules)]
    assert len(driven) == 2 and u.scene.objects["buggy"].getX() > 700
    assert u.app.stage.world_rect.collidepoint(u.at("buggy"))


def test_a_seesaw_throws_a_crate(built):
    u = built("seesaw", but=1)
    assert min(place.y for place in u.path("crate", 90)) < 150


def test_a_ship_shoots_enemies(built):
    u = built("shooter")
    assert u.scene.score == 20 and u.scene.objects.keys() & {"enemy", "enemy2"} == set()


def test_a_platformer_is_won_by_way_of_its_platform(built):
    u = built("platformer")
    hero, platform = u.scene.objects["jumper"], u.scene.objects["platform"]
    for _frame in range(1200):
        x, ferry = hero.getX(), platform.getX()
        waits = (395 < x < 420 and ferry > 480) or (ferry - 10 < x < 640 and ferry < 590)
        for key, is_down in ("D", not waits), ("W", 185 < x < 250 or 625 < x < 660):
            u.key(pygame.KEYDOWN if is_down else pygame.KEYUP, key)
        u.wait(1)
        if u.scene.outcome:
            break
    assert (u.scene.outcome, u.scene.lives) == ("won", 3) and hero.getX() > 640


def test_atwoods_machine_accelerates_as_the_book_says(built):
    bodies = built("atwood").scene.objects
    light, heavy, wheel = (bodies[name] for name in ("crate", "weight", "wheel"))
    expected = 9.8 * (heavy.mass - light.mass) / (heavy.mass + light.mass + wheel.mass / 2)
    assert light.getAccelXY() == pytest.approx(CVector(0, expected), abs=1e-6)
    assert math.isclose(heavy.getVelY(), -light.getVelY())
