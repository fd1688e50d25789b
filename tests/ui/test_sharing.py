import pytest

from game.formats import drafts, storage
from game.formats.share_codes import code_around, compressed, read_share_code
from game.formats.targets import read_file
from game.gfx import compat
from game.sandbox import editing, proof
from game.ui.play.play_mode import PlayMode
from tests.challenges import BANK, FETCH
from tests.worlds import ball


@pytest.fixture(autouse=True)
def clipboard():
    compat.pretend_window()
    compat.set_clipboard("")


def build_something(u):
    bench = u.app.mode.bench
    bench.change(editing.put(bench.world, ball("mine", x=77)))
    return bench.world


def test_the_editors_button_copies_the_world_as_it_has_been_built(user):
    u = user("sandbox")
    world = build_something(u)
    u.click("Share")
    assert read_share_code(compat.clipboard()).world == world
    assert u.app.shell.notice.startswith("Copied.")


def test_pasting_a_challenge_plays_it_and_keeps_unsaved_work(user, home):
    author = user(storage.write(home / "bank.toml", BANK))
    author.click("Share")
    assert "Win it first" in author.app.shell.notice
    compat.set_clipboard(f"try this: `{compat.clipboard()}` :)")
    friend = user("sandbox")
    world = build_something(friend)
    friend.press("Tab", "Ctrl+V")
    assert isinstance(friend.app.mode, PlayMode) and "Bank" in friend.reads()
    friend.app.shell.works.finish()
    assert [read_file(path).world for path in drafts.folder().glob("*.toml")] == [world]


def test_the_authors_win_goes_with_it(user, home):
    u = user("sandbox")
    u.app.play(read_file(storage.write(home / "fetch.toml", FETCH)))
    u.look()
    u.app.playback.tweak({"dragon.divisor": 3})
    u.press("Space")
    u.point(u.pixel((300, 200)))
    u.wait(200)
    u.press("Esc", "Ctrl+Shift+C")
    verdict = proof.Verdict(read_share_code(compat.clipboard()))
    verdict.work()
    assert verdict.holds and "Win it first" not in u.app.shell.notice


def test_a_bad_code_is_refused_and_the_editor_stays(user):
    u = user("sandbox")
    world = build_something(u)
    u.press("Ctrl+Shift+C")
    compat.set_clipboard(compat.clipboard()[:-9])
    u.press("Ctrl+V")
    assert "cut off" in u.app.shell.notice and u.app.mode.bench.world == world


def test_it_does_not_claim_to_have_copied_where_there_is_no_clipboard(user, monkeypatch):
    monkeypatch.setattr(compat, "set_clipboard", lambda _text: None)
    u = user("sandbox")
    u.press("Ctrl+Shift+C")
    assert "clipboard cannot be used" in u.app.shell.notice


@pytest.mark.parametrize(
    "text",
    ['scene = "mine.py"', 'body = [{ name = "a", rule = [{ do = "x", file = "mine.py" }] }]'],
)
def test_a_code_that_names_a_python_file_neither_runs_it_nor_asks_to(user, home, text):
    storage.write(home / "mine.py", f"open({str(home / 'ran')!r}, 'w').close()")
    compat.set_clipboard(code_around(compressed(text.encode())))
    u = user("sandbox")
    u.press("Ctrl+V")
    assert "never holds a program" in u.app.shell.notice
    assert u.app.shell.overlay is None and not (home / "ran").exists()
