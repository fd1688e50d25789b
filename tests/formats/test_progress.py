import shutil
from pathlib import Path

import pytest

from game.formats.progress import LONGEST_GHOST, Progress, Win
from game.quest import LEVELS
from game.text.parsing import UserError

SAMPLE = Path(__file__).parents[1] / "fixtures" / "progress.toml"


def test_the_frozen_sample_of_format_1_still_opens(home):
    home.mkdir(parents=True)
    shutil.copy(SAMPLE, home)
    progress = Progress()
    assert progress.notice == ""
    assert [progress.stars(n) for n in range(4)] == [3, 2, 1, 0]
    assert progress.best["traffic"] == Win(
        (1, 3), 2412, ((40, 180), (52, 180), (65, 179), (-3, 178))
    )
    assert progress.next_level() == 3


def test_the_next_level_follows_the_latest_win_wherever_that_was():
    for key in ("gems", "swing", "shared_5f0c2a91d3e7"):
        Progress().record(key, Win((1,), 10))
    assert LEVELS[Progress().next_level()].key == "spring"


def test_the_keys_of_the_levels_never_change():
    keys = ["gems", "traffic", "wall", "lead", "rings", "crates", "ice", "boss"]
    assert [level.key for level in LEVELS[:8]] == keys


def test_more_stars_beat_a_quicker_time_and_a_quicker_time_breaks_a_tie():
    progress = Progress()
    for run in (Win((1,), 100), Win((1, 2), 900), Win((1, 3), 800), Win((1, 2), 850), Win((1,), 5)):
        progress.record("gems", run)
    assert Progress().best == {"gems": Win((1, 3), 800)}


def test_runs_from_another_window_or_version_are_kept():
    first, second = Progress(), Progress()
    first.record("a_later_level", Win((1,), 10))
    second.record("gems", Win((1,), 20))
    assert set(Progress().best) == {"a_later_level", "gems"}


@pytest.mark.parametrize(
    "text",
    [
        "[level.gems",
        "level = 3",
        "[level.gems]\ngoals = [4]\nframes = 1",
        "[level.gems]\ngoals = [1]",
        "[level.gems]\ngoals = [1]\nframes = 1\nghost = '1,2 nan,4'",
    ],
)
def test_a_damaged_file_is_set_aside(home, text):
    home.mkdir(parents=True)
    (home / "progress.toml").write_text(text)
    progress = Progress()
    assert progress.best == {} and "set aside" in progress.notice
    progress.record("gems", Win((1,), 10))
    assert (home / "progress-damaged-1.txt").read_text() == text


def test_a_run_that_cannot_be_saved_still_counts(home):
    home.parent.mkdir(parents=True)
    home.write_text("a file where the folder should be")
    progress = Progress()
    with pytest.raises(UserError, match="Could not save"):
        progress.record("gems", Win((1,), 10))
    assert progress.stars(0) == 1


def test_the_longest_ghosts_of_every_level_can_be_read_back(home):
    progress, run = Progress(), Win((1, 2, 3), 36000, ((6200, -300),) * LONGEST_GHOST)
    progress.best = {level.key: run for level in LEVELS[1:]}
    progress.record("gems", run)
    assert Progress().best == {level.key: run for level in LEVELS}
    assert (home / "progress.toml").stat().st_size < 25_000 * len(LEVELS)
