import pytest

from game.formats import storage
from game.formats.covers import Cover, cover_of
from game.formats.shipped import paths_in, worlds_in

SLIDE = '[[slide]]\nscene = "jump"\n'


@pytest.mark.parametrize(
    ("text", "cover"),
    [
        (f'title = "Mine"\n{SLIDE}broken', Cover(True, "Mine")),
        (f'{SLIDE}[title]\nen = "Last"\n', Cover(True, "Last")),
        (f'notes = """\n[[body]]\n"""\ntitle = "Mine"\n{SLIDE}', Cover(True, "Mine")),
        (f'title = "Mine"\n{SLIDE}'.replace("\n", "\r\n"), Cover(True, "Mine")),
        (SLIDE, Cover(True, "file")),
        ('scene = "sandbox"\ntitle = "A"\nhint = "B"\n[[body]]\n', Cover(False, "A", "B")),
        ('scene = "jump"', Cover()),
        ("broken", Cover()),
    ],
)
def test_a_cover_tells_decks_from_the_rest_and_has_the_title(tmp_path, text, cover):
    assert cover_of(storage.write(tmp_path / "file.toml", text)) == cover


def test_the_gallerys_covers_say_what_its_worlds_do():
    for path, setup in zip(paths_in("gallery"), worlds_in("gallery").values(), strict=True):
        assert cover_of(path)[:3] == (False, str(setup.world.title), str(setup.world.hint))
