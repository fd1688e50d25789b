import pygame


def test_help_is_searched_across_its_pages(user):
    u = user("circle")
    u.press("H")
    assert "THE IDEA" in u.look()
    u.press("Enter")
    u.send(pygame.TEXTINPUT, text="GIF")
    assert {"Save the last seconds as a GIF", "Ctrl+G"} <= set(u.look())
    assert "THE IDEA" not in u.look()
    u.press("Ctrl+A")
    u.send(pygame.TEXTINPUT, text="spring")
    assert "spring" in u.look()
    u.send(pygame.TEXTINPUT, text="zzz")
    assert "NOTHING WAS FOUND." in u.look()


def test_the_file_list_has_every_file_and_finds_one(user, home):
    home.mkdir(parents=True)
    for number in range(300):
        (home / f"setup {number}.toml").write_text('scene = "jump"')
    (home / "Їжак.toml.txt").write_text('scene = "bezier"')
    u = user("circle")
    u.press("Ctrl+O")
    assert len(u.app.shell.overlay.rows()) == 302  # and the way up
    u.type("їжак")
    assert (u.app.playback.setup.name, u.app.shell.overlay) == ("bezier", None)


def test_the_file_list_says_why_a_file_does_not_open_and_stays(user, home):
    home.mkdir(parents=True)
    (home / "bad.toml").write_text('scene = "jmup"')
    (home / "notes.docx").write_text("")
    u = user("circle")
    u.press("Ctrl+O")
    u.click("bad.toml")
    assert "Did you mean “jump”?" in u.reads()
    u.click("notes.docx")
    assert "is not a world" in u.reads() and "bad.toml" in u.look()


def test_a_typed_path_leads_anywhere(user, tmp_path):
    (tmp_path / "stick").mkdir()
    (tmp_path / "stick" / "a.toml").write_text('scene = "jump"')
    u = user("circle")
    u.press("Ctrl+O")
    u.type(f'"{tmp_path / "stick"}"')
    u.click("a.toml")
    assert u.app.playback.setup.name == "jump"
