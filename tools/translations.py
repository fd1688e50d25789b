"""Brings the catalogues up to date with the source, and compiles them.

python -m tools.translations            every language
python -m tools.translations fr         one language, which is started if it is new
"""

import ast
import io
import sys
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from game.assets import ASSETS
from game.text.language import DOMAIN, LANGUAGES
from game.version import VERSION

SOURCE = Path(__file__).resolve().parents[1] / "game"
TRANSLATED = [code for code in LANGUAGES if code != "en"]


def source_texts() -> dict[str, list[str]]:
    """Every text that is marked with _() or tr(), and the files that have it.

    Babel's own search misses a call inside an f-string on some versions of Python.
    """
    texts: dict[str, list[str]] = {}
    for path in sorted(SOURCE.rglob("*.py"), key=Path.as_posix):
        nodes = ast.walk(ast.parse(path.read_text("utf-8")))
        for call in sorted((n for n in nodes if isinstance(n, ast.Call)), key=lambda n: n.lineno):
            match call:
                case ast.Call(ast.Name("_" | "tr"), [ast.Constant(str(text))]):
                    texts.setdefault(text, []).append(path.relative_to(SOURCE).as_posix())
    return texts


def po_path(language: str) -> Path:
    return ASSETS / "locales" / language / "LC_MESSAGES" / f"{DOMAIN}.po"


def read_catalogue(language: str) -> Catalog:
    if not po_path(language).exists():
        comment = "# Motion Lab. These translations are model-written."
        return Catalog(language, DOMAIN, comment, project="Motion Lab", fuzzy=False)
    with po_path(language).open("rb") as stream:
        return read_po(stream, language)


def compiled(catalogue: Catalog) -> bytes:
    stream = io.BytesIO()
    write_mo(stream, catalogue)
    return stream.getvalue()


def update(language: str, texts: dict[str, list[str]]) -> int:
    """Returns how many texts still need translating."""
    catalogue = read_catalogue(language)
    known = {message.id: message.string for message in catalogue if message.id}
    for text in known:
        catalogue.delete(str(text))
    for text, files in texts.items():
        catalogue.add(text, known.get(text, ""), [(file, 0) for file in files]).flags.clear()
    catalogue.version, catalogue.revision_date = VERSION, catalogue.creation_date
    catalogue.last_translator = catalogue.language_team = catalogue.msgid_bugs_address = "none"
    path = po_path(language)
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as stream:
        write_po(stream, catalogue, width=0, include_lineno=False)
    path.with_suffix(".mo").write_bytes(compiled(read_catalogue(language)))
    return sum(not known.get(text) for text in texts)


def main() -> None:
    texts = source_texts()
    for language in sys.argv[1:] or TRANSLATED:
        print(f"{po_path(language)}: {update(language, texts)} of {len(texts)} to translate")


if __name__ == "__main__":
    main()
