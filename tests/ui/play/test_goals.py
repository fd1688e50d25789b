import pytest

from game.sandbox.world import Challenge, World
from game.ui.play.goals import goals_of, seconds_allowed


@pytest.mark.parametrize(
    ("win", "words"),
    [
        ("count(gem) == 0", "Leave no gem"),
        ("COUNT( gem ) < 1", "Leave no gem"),
        ("time ≤ 1.2e2", "Win in under 2 s"),
        ("(score ≥ 50)", "Score 50"),
        ("lives = 3", "Lose no heart"),
        ("lives = 2", "lives = 2"),
        ("count(gem) = 0 and time < 60", "Leave no gem · Win in under 1 s"),
        ("count(gem) = 0 and ball.x > 2", "count(gem) = 0 and ball.x > 2"),
    ],
)
def test_a_plain_goal_is_put_in_words_however_it_is_spelled(win, words):
    assert goals_of(World(challenge=Challenge(win)), lives=3) == [words]


@pytest.mark.parametrize(
    ("lose", "seconds"),
    [
        ("", None),
        ("time ≥ 600", 10),
        ("score < 0 OR time > 60", 1),
        ("time > 60 and score < 5", None),
        ("score < 5 and (lives = 1 or time > 60 or lives = 2)", None),
    ],
)
def test_the_clock_counts_down_only_if_time_alone_loses(lose, seconds):
    assert seconds_allowed(World(challenge=Challenge("score > 9", lose))) == seconds
