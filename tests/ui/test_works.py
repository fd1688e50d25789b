import tomllib

import pytest

from game.formats import shipped

WORLD = """# my comment
format = 3
scene = "sandbox"

[[body]]
name = "ball"
x = 100  # from the left
y = 100

[[body.rule]]
do = "accelerate"
ax = 0.5
"""


@pytest.fixture
def mine(tmp_path):
    (tmp_path / "mine.toml").write_text(WORLD)
    return tmp_path / "mine.toml"


def opened(user, path, mass=7):
    u = user("circle")
    u.app.open_file(path)
    u.app.playback.tweak({"ball.mass": float(mass)})
    return u


def drafts(u, home):
    u.app.shell.works.finish()
    return list((home / "drafts").glob("*.toml"))


def test_a_scenes_work_is_kept_while_another_is_open(user):
    u = user("circle")
    u.press("Right", "PageDown", "PageUp")
    assert u.scene.radius == 105


def test_a_world_is_kept_while_another_is_open(user, mine):
    u = opened(user, mine)
    u.press("PageDown")
    u.app.open_quest(1)
    u.app.open_file(mine)
    assert u.scene.constant_value("ball.mass") == 7


@pytest.mark.parametrize("quits", [True, False])
def test_a_draft_is_offered_once_after_a_quit_or_a_crash(user, mine, home, quits):
    u = opened(user, mine)
    u.press("Ctrl+Q") if quits else u.wait(60)
    assert len(drafts(u, home)) == 1 and mine.read_text() == WORLD
    later = user("circle")
    later.app.offer_draft()
    later.click(next(text for text in later.look() if "unsaved work" in text))
    assert later.scene.constant_value("ball.mass") == 7
    last = user("playground")  # the menu opens at its card, beside the drafts
    last.app.offer_draft()
    assert "unsaved work" not in last.reads()
    last.press("Tab")
    assert {"UNSAVED WORK", "mine"} <= set(last.look())


def test_ctrl_s_asks_for_a_name_once_and_the_draft_goes(user, mine, home):
    u = opened(user, mine)
    u.wait(60)
    u.press("Ctrl+S")
    u.type("a/b")
    assert "cannot be the name" in u.reads()
    u.press("Ctrl+A")
    u.type("Мій світ")
    u.app.playback.tweak({"ball.mass": 9.0})
    u.press("Ctrl+S")
    assert (u.app.shell.overlay, drafts(u, home), mine.read_text()) == (None, [], WORLD)
    assert tomllib.loads((home / "Мій світ.toml").read_text("utf-8"))["body"][0]["mass"] == 9
    u.press("Tab")
    assert {"MY WORLDS", "Мій світ"} <= set(u.look())


def test_only_its_own_file_is_replaced_and_its_comments_stay(user, mine, home):
    home.mkdir(parents=True)
    (home / "other.toml").write_text("precious")
    u = opened(user, mine)
    u.press("Ctrl+S")
    u.type("other")
    assert "already exists" in u.reads() and (home / "other.toml").read_text() == "precious"
    u.press("Esc", "Ctrl+S", "Enter")
    assert "# from the left" in mine.read_text() and "mass = 7" in mine.read_text()


def test_saving_after_a_rewind_has_the_later_changes(user, mine):
    u = opened(user, mine)
    u.wait(30)
    u.app.playback.tweak({"ball.mass": 9.0})
    u.wait(5)
    u.app.playback.seek(3)
    u.wait(2)
    u.press("Ctrl+S", "Enter")
    assert "mass = 9" in mine.read_text()


def test_opening_afresh_leaves_the_work_as_a_draft(user, mine, home):
    u = opened(user, mine)
    u.app.shell.do("afresh")
    assert u.scene.constant_value("ball.mass") == 1
    (draft,) = drafts(u, home)
    u.app.open_file(draft)
    assert u.scene.constant_value("ball.mass") == 7


def test_a_world_that_was_only_watched_leaves_no_draft(user, mine, home):
    u = user("circle")
    u.app.open_file(mine)
    u.press("V", "G")
    u.wait(70)
    assert drafts(u, home) == []


@pytest.mark.parametrize("keys", [["Ctrl+N", "Enter"], ["PageDown"]])
def test_leaving_unsaved_work_says_where_it_is(user, mine, keys):
    u = opened(user, mine)
    u.press(*keys)
    assert "under Unsaved work" in u.reads()


def test_no_heading_in_the_menu_lies_on_the_drafts_above_it(user, home):
    (home / "drafts").mkdir(parents=True)
    for name in ("saved", *(f"drafts/draft.{n}" for n in range(8))):
        (home / f"{name}.toml").write_text(WORLD)
    u = user("playground")
    u.press("Tab")
    heading = u.find("MY WORLDS")
    cards = [zone.rect for zone in u.app.shell.screen.zones if zone.tip.endswith(".toml")]
    assert len(cards) == 9 and heading.collidelist(cards) == -1


def test_opening_the_menu_builds_no_world_of_the_gallery(user):
    u = user("playground")
    shipped._read.cache_clear()
    u.press("Tab")
    assert "Billiards" in [card.title for card in u.app.shell.overlay.cards]
    assert shipped._read.cache_info().currsize == 0


def test_saving_never_undoes_what_was_done_to_the_file_elsewhere(user, mine, home):
    u = opened(user, mine)
    u.press("Ctrl+S", "Enter")
    mine.write_text(commented := mine.read_text() + "# a note\n")
    u.press("Ctrl+S")
    assert u.app.shell.overlay is None and mine.read_text() == commented
    mine.write_text(theirs := commented + '[[body]]\nname = "moon"\n')
    u.app.playback.tweak({"ball.mass": 9.0})
    u.press("Ctrl+S")
    assert "mine.toml has been changed elsewhere" in u.reads()
    u.type("ours")
    assert mine.read_text() == theirs and "mass = 9" in (home / "ours.toml").read_text()
