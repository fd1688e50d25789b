from game.formats.shipped import all_setups
from tools.scene_reference import PAGE, reference


def test_the_page_is_up_to_date():
    is_fresh = PAGE.read_text(encoding="utf-8") == reference()
    assert is_fresh, "docs/scenes.md is stale: run python -m tools.scene_reference"


def test_it_covers_every_scene_and_says_how_a_change_acts():
    page = reference()
    assert all(f"\n## {name}\n" in page for name in all_setups())
    assert "| `speed` | Launch speed | 50 | m/s | 0 to 100000 | redoes the run |" in page
    assert "| `gravity` | Gravity | 4 | m/s² | 0 to 1000 | acts in flight |" in page
