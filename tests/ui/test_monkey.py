import pygame

from tools.monkey import Monkey, places


def test_a_monkey_breaks_nothing_in_any_scene_deck_or_level(tmp_path):
    monkey = Monkey(seed=7, folder=tmp_path)
    try:
        result = monkey.play(120 * len(places(monkey.window.app)), events_a_place=120)
    finally:
        pygame.display.quit()
    assert result.events > 3000 and result.files > 0
