import datetime
import zipfile

import openpyxl
import pytest

from game.cli import main
from game.formats import class_list, storage
from game.formats.sheet_rows import parse_sheet, read_sheet
from game.text.parsing import UserError

EXPORT = """\
Year 9 Physics,,,,,
,,,,,
Legal Surname,Preferred Forename,DOB,SEN,Parent Name,Mark
Ruiz,Ana,03/04/2011,Dyslexia,Eva Ruiz,"7,5"
O'Neil,Bo,12/11/2010,"Sits at the front
Extra time",Sam O'Neil,8
Їжак,Оля,01/02/2011,,Ігор Їжак,9
Total,3,,,,"24,5"
Printed 05/09/2025 by the office,,,,,
"""
STUDENTS = ["Ana Ruiz", "Bo O'Neil", "Оля Їжак"]
PRIVATE = ("2011", "2010", "Dyslexia", "Extra time", "Eva", "Surname", "Total", "Printed")


def names_in(sheet):
    """Or the reason for asking."""
    columns = class_list.guess_columns(sheet)
    return class_list.doubt_about(sheet, columns) or class_list.students_in(sheet, columns).names


def workbook(path, rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(path)
    return path


def homework(folder, names, *more):
    deck = storage.write(folder / "deck.toml", '[[slide]]\nscene = "jump"\nask = "apex"')
    words = ["worksheet", deck, "--out", folder / "out", "--names", names, "--lang=en", *more]
    return main(list(map(str, words)))


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
def test_a_schools_export_gives_the_names_and_nothing_else(tmp_path, capsys, suffix):
    names = storage.write(tmp_path / "class.csv", EXPORT)
    if suffix == ".xlsx":
        rows = [list(row.cells) for row in read_sheet(names).rows]
        rows[2][2], rows[2][5] = datetime.date(2011, 4, 3), 7.5
        names = workbook(tmp_path / "class.xlsx", rows)
    assert not homework(tmp_path, names)
    said = capsys.readouterr().err
    assert said.splitlines()[1:5] == [*(f"  {name}" for name in STUDENTS), "Students: 3"]
    assert "left out" in said
    table = (tmp_path / "out/answers.csv").read_text("utf-8-sig")
    assert [line.partition(",")[0] for line in table.splitlines()[1:]] == STUDENTS
    for path in (tmp_path / "out").iterdir():
        lines = [line for line in path.read_text("utf-8").splitlines() if "base64" not in line]
        assert not [word for word in PRIVATE if word in " ".join(lines)]


@pytest.mark.parametrize(
    "data",
    [
        "Ana Ruiz\nЇжак".encode(),
        "\ufeffAna  Ruiz \r\n\r\nЇжак\u200b\r\n".encode(),
        "Students\n1. Ana Ruiz\n2. Їжак\nTotal: 2".encode(),
        "Class 7B\nAna Ruiz\nЇжак".encode(),
        "Nombre\tApellido\r\nAna\tRuiz\r\nЇжак\t\r\n".encode("utf-16"),
        "Nombre,Apellido(s),Dirección de correo\nAna,Ruiz,a@b.es\nЇжак,,".encode(),
        "Alumno/a;Nota;Examen\nAna Ruiz;7,5;8,25\nЇжак;6,5;9,75\nMedia;7,0;9,0".encode(),
        'Class 7, March;;\nName;;\n"Ana Ruiz" ;;\n;;\nЇжак;;\n'.encode(),
        "Name, Class\nAna Ruiz, 7A\nName, Class\nЇжак, 7B".encode(),
        "Name,Role\nAna Ruiz,Student\nЇжак,Student".encode(),
        "Name,Mark\nAna Ruiz,7,5\nЇжак,8".encode(),
        "Name:,Mrs Smith\nFirst,Last\nAna,Ruiz\nЇжак,".encode(),
        "Class,FirstName,Mark,last_name,Username\n7A,Ana,9,Ruiz,ar1\n7A,Їжак,8,,iz\n".encode(),
        "Student ID,Student's name,Teacher name\n1,Ana Ruiz,Mr Li\n2,Їжак,Mr Li".encode(),
        "Student,First name,Surname\nRuiz A.,Ana,Ruiz\nЇ.,Їжак,".encode(),
        "sep=;\nИмя;Фамилия;Класс\nAna;Ruiz;7А\nЇжак;;7Б\nИтого;2;".encode(),
        "№;Прізвище, ім’я учня;Дата народження\n1;Ana Ruiz;03.04.2011\n2;Їжак;\n;Разом;".encode(),
        "П.І.Б.;Клас\nAna Ruiz;7А\nЇжак;7А".encode(),
        "№ п/п;Ф.И.О. обучающегося;Балл\n1;Ana Ruiz;4\n2;Їжак;5\n;Средний балл;4,5".encode(),
    ],
)
def test_clear_lists_as_they_are_really_saved(tmp_path, data):
    assert names_in(read_sheet(storage.write(tmp_path / "names.csv", data))) == ["Ana Ruiz", "Їжак"]


def test_both_spanish_surnames_are_kept():
    sheet = parse_sheet("Primer apellido;Segundo apellido;Nombre;DNI\nRuiz;Gil;Ana;1X", "list")
    assert names_in(sheet) == ["Ana Ruiz Gil"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Ana,Dyslexia\nBo,Asthma", "which columns"),
        ("Ana,Student\nBo,Student\nCy,Teacher", "which columns"),
        ("Ana,Teacher\nBo,Student", "which columns"),
        ("Students\nAna, Dyslexia\nBo, Asthma", "which columns"),
        ("Role\nStudent\nStudent", "which columns"),
        ("Vorname;Nachname\nAna;Ruiz", "which columns"),
        ("Surname,Known as\nRuiz,Ana", "which columns"),
        ("Nombre,Apell.\nAna,Ruiz", "which columns"),
        ("Legal surname,Preferred surname,Forename\nRuiz,Gil,Ana", "which columns"),
        ("Name,Class\nBo Lee,7A\nRuiz, Ana,7A", "line 3: This row has more cells"),
        ('Name\nBo\n"Ana Ruiz\nDyslexia"', "line 3: “Ana Ruiz Dyslexia” may be more"),
        ("Bo\nAna Ruiz (SEN)", "line 2"),
        ("Ana Ruiz 03/04/2011", "line 1"),
        ("Physics homework\n\nAna\nBo", "line 1"),
        ("Student,Mark\n100234,7", "line 2"),
    ],
)
def test_what_is_not_clear_is_asked_about(text, cause):
    assert cause in names_in(parse_sheet(text, "list"))


def test_the_command_lists_the_columns_and_takes_them_by_heading_or_number(tmp_path, capsys):
    text = "Nachname;Vorname;Geboren\nRuiz;Ana;03.04.2011\nLee;Bo;01.02.2011"
    names = storage.write(tmp_path / "class.csv", text)
    assert homework(tmp_path, names) == 2 and not (tmp_path / "out").exists()
    said = capsys.readouterr().err
    assert "2. Vorname: Ana | Bo" in said and "--columns" in said
    for columns in "vorname, Nachname", "2,1":
        assert not homework(tmp_path, names, "--columns", columns)
        assert "  Ana Ruiz\n  Bo Lee\nStudents: 2\n" in capsys.readouterr().err
    for columns in "Name", "4", "0", "":
        assert homework(tmp_path, names, f"--columns={columns}") == 2
        assert "has no columns" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.txt", b"\n\n", "from 1 to 500"),
        ("a.csv", b"Name,Class\n", "from 1 to 500"),
        ("a.txt", b"A\n" * 501, "500"),
        ("a.txt", b"A\n" * 400_000, "2000 rows"),
        ("a.txt", b"A" * 101, "100 characters"),
        ("a.txt", b"Bo\nJos\xe9", "line 2"),
        ("a.csv", b'Name\nBo\n"Ana\nCy', "line 3.*quotation mark"),
        ("a.xlsx", b"Name\nBo", "cannot be read"),
        ("a.xls", b"\xd0\xcf\x11\xe0", "Save it as .xlsx or CSV"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_list_of_names_says_why(tmp_path, name, data, cause):
    with pytest.raises(UserError, match=cause):
        names_in(read_sheet(storage.write(tmp_path / name, data)))


def test_of_a_workbook_the_sheet_on_top_is_read_and_named(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Ana"])
    book.active = book.create_sheet("7B")
    book.active["C5"] = "Bo"
    book.save(tmp_path / "year.xlsx")
    sheet = read_sheet(tmp_path / "year.xlsx")
    assert (sheet.source, names_in(sheet)) == ("year.xlsx [7B]", ["Bo"])


def test_a_workbook_that_unpacks_past_the_limit_is_refused(tmp_path):
    with zipfile.ZipFile(workbook(tmp_path / "a.xlsx", []), "a", zipfile.ZIP_DEFLATED) as packed:
        packed.writestr("xl/more.xml", " " * 21_000_000)
    with pytest.raises(UserError, match="too large"):
        read_sheet(tmp_path / "a.xlsx")
