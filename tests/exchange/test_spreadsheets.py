"""Importing people's own score sheets."""

import datetime
import zipfile
from itertools import accumulate

import openpyxl
import pytest
from odf import opendocument, table, text

CLEAN = "Hand,Jürgen,Ann+Cat\n1,70,10\n2,5,60\n3,45,-15\n"
POINTS = [[70, 10], [5, 60], [45, -15]]


def imported(sk, content, options="", name="sheet.csv"):
    if content is not None:
        sk.write(name, content)
    sk.report = sk(f"import {name} {options}")
    return [sk.json(f"show {row['partie']}") for row in reversed(sk.json("history --limit 0"))]


def points(partie):
    return [line["points"] for line in partie["lines"]]


def check_clean(parties):
    [partie] = parties
    names = [[name.title() for name in side["players"]] for side in partie["sides"]]
    assert (names, points(partie)) == ([["Jürgen"], ["Ann", "Cat"]], POINTS)
    assert (partie["state"], partie["game"]) == ("finished", "tally")


FORMS = {
    "clean": CLEAN,
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "spaces": CLEAN.replace(",", " ").replace("+", " & "),
    "aligned": "Scores of 2024\n\nHand  Jürgen  Ann & Cat\n----  ------  ---------\n"
    "1         70         10  won by 60\n"
    "2          5         60\n3         45        -15\nGrand total  120  55\n",
    "aligned without a corner": "    Jürgen  Ann+Cat\n1       70       10\n"
    "2        5       60\n3       45      -15\n",
    "markdown": "```\n| Jürgen | Ann & Cat |\n|---|--:|\n"
    "| 70 | 10 |\n| 5 | 60 |\n| 45 | -15 |\n```",
    "bom": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "utf-16 without a bom": CLEAN.encode("utf-16-be"),
    "windows-1252": CLEAN.encode("cp1252"),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r").rstrip(),
    "excel's hint": "sep=;\n" + CLEAN.replace(",", ";"),
    "titles": "Rummy, at the lake\nSeason,2024\n,,\n" + CLEAN,
    "units": CLEAN.replace("\n", "\n,points,points\n", 1),
    "empty rows": CLEAN.replace("\n", "\n\n,,\n") + "4,,\n",
    "stray spaces and case": CLEAN.upper().replace(",", " , "),
    "quotes": "\n".join('"' + line.replace(",", '","') + '"' for line in CLEAN.split()),
    "totals": CLEAN + "Total:,120,55\n",
    "totals in part": CLEAN + "Summe,,55\n",
    "totals without a label": CLEAN + ",120,55\n",
    "totals pushed along": "Jürgen,Ann+Cat\n70,10\n5,60\n45,-15\nTotal,120,55\n",
    "subtotals": CLEAN.replace("3,", "Subtotal,75,70\n3,") + "Total,120,55\n",
    "an empty cell for a row": 'Jürgen Ann+Cat\n70 10\n""\n5 60\n45 -15\n""',
    "a footer": CLEAN + "Thanks for playing\n",
    "an extra cell": CLEAN.replace("60", '60,"close, that\none"'),
    "a short row": "Jürgen,Ann+Cat,Notes\n70,10,total luck\n5,60\n45,-15,\n",
    "totals columns": "Jürgen,Jürgen total,Ann+Cat,Sum\n70,70,10,80\n5,75,60,65\n45,120,-15,30\n",
    "spelt numbers": "Jürgen,Ann+Cat\n70.0,+10\n5,6e1\n4.5e+01,−15\n",
    "decimal commas": "Jürgen;Ann+Cat\n70,0;10,0\n5,0;60,0\n45,00;-15,0\n",
    "decimal commas and spaces": "Jürgen Ann+Cat\n70,0 10,0\n5,0 60,0\n45,00 -15,0\n",
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_result_as_the_clean_file(sk, form):
    check_clean(imported(sk, FORMS[form], name="sheet.txt"))


@pytest.mark.parametrize("content", ["70,10\n5,60\n45,-15", "Rummy\n1 70 10\n2 5 60\n3 45 -15"])
def test_a_sheet_without_a_header_needs_its_players(sk, content):
    sk.refuses(f"import {sk.write('sheet.csv', content)}", "--players")
    check_clean(imported(sk, None, "--players Jürgen,Ann+Cat"))


ROWS = [
    ["Club night"],
    ["Date", "Jürgen", "Ann & Cat"],
    *([datetime.date(2024, 4, 3), float(a), b] for a, b in POINTS),
]


def xlsx(path, **sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return book


def ods(path, rows, repeated=1):
    book, sheet = opendocument.OpenDocumentSpreadsheet(), table.Table(name="Scores")
    for values in rows:
        row = table.TableRow(numberrowsrepeated=repeated)
        for value in values:
            if isinstance(value, datetime.date):
                cell = table.TableCell(valuetype="date", datevalue=value.isoformat())
            elif isinstance(value, str):
                cell = table.TableCell(valuetype="string")
            else:
                cell = table.TableCell(valuetype="float", value=value)
            cell.addElement(text.P(text=str(value)))
            row.addElement(cell)
        sheet.addElement(row)
    book.spreadsheet.addElement(sheet)
    book.save(path)


def test_xlsx(sk):
    xlsx("book.xlsx", About=[["Our scores"]], Scores=[*ROWS, ["Total", "=SUM(B3:B5)", 55]])
    parties = imported(sk, None, name="book.xlsx")
    check_clean(parties)
    assert parties[0]["date"] == "2024-04-03"


def test_ods(sk):
    ods("book.ods", ROWS)
    parties = imported(sk, None, name="book.ods")
    check_clean(parties)
    assert parties[0]["date"] == "2024-04-03"


def test_a_workbook_with_several_sheets_of_scores_is_asked_about(sk):
    xlsx("book.xlsx", May=[["A", "B"], [1, 2]], June=ROWS)
    sk.refuses("import book.xlsx", "'May'", "--worksheet")
    sk.refuses("import book.xlsx --worksheet July", "'July'")
    check_clean(imported(sk, None, "--worksheet june", name="book.xlsx"))


@pytest.mark.parametrize(
    ("cell", "found"), [("#REF!", "#REF!"), ("=1+1", "formula"), (2.125, "2.125"), (True, "True")]
)
def test_a_workbook_cell_without_a_whole_number_is_never_a_blank(sk, cell, found):
    xlsx("book.xlsx", Scores=[["Ann", "Ben"], [1, 2], [3, cell]])
    sk.refuses("import book.xlsx", "line 3: Ben", found)


def test_blank_cells_sit_out_and_a_blank_side_is_not_in_the_partie(sk):
    sheet = "Evening,Ann,Ben,Cat\n1,1,2,\n,3,4\n2,5,,6\n2.0,7,8,-\n"
    first, second = imported(sk, sheet, "--split-by evening")
    assert (points(first), points(second)) == ([[1, 2], [3, 4]], [[5, None, 6], [7, 8, None]])
    sk.refuses(
        "import sheet.csv --split-by evening --game treppenromme", "line 4: Ben", "line 5: Cat"
    )


def test_a_note_that_mentions_a_total_does_not_hide_its_row(sk):
    [partie] = imported(sk, "Ann,Ben,Cat,Notes\n1,2,,\n3,4,5,total luck\n")
    assert points(partie) == [[1, 2, None], [3, 4, 5]]


def test_alignment_shows_which_cell_of_text_is_blank(sk):
    [partie] = imported(sk, "Mary Ann   Ben   Cat\n      10           5\n       1     2     3\n")
    assert (partie["sides"][0]["players"], points(partie)) == (
        ["Mary Ann"],
        [[10, None, 5], [1, 2, 3]],
    )


@pytest.mark.parametrize(
    "date",
    [
        *("2024-04-23", "2024/4/23", "23/4/24", "4/23/2024", "23.04.2024", "23-04-24", "20240423"),
        *("23 April 2024", "Apr 23rd 2024", '"Tue, 23-Apr-24"', "23. avril 2024", "45405"),
        *("2024-04-23T20:15:00Z", "4/23/2024 8:15 PM"),
    ],
)
def test_dates_in_the_usual_spellings(sk, date):
    assert imported(sk, f"Date,Ann,Ben\n{date},1,2\n")[0]["date"] == "2024-04-23"


@pytest.mark.parametrize(
    ("other", "option", "date"),
    [
        ("13/4/24", "", "2024-04-03"),
        ("4/13/24", "", "2024-03-04"),
        ("3/4/24", "--day-first", "2024-04-03"),
        ("3/4/24", "--month-first", "2024-03-04"),
        ("3/4/24", "--date 2020-01-01", "2020-01-01"),
    ],
)
def test_day_or_month_first(sk, other, option, date):
    assert (
        imported(sk, f"Datum,Ann,Ben\n3/4/24,1,2\n{other},3,4\n", f"{option} -y")[0]["date"] == date
    )


RUNNING = "Ann,Ben\n10,5\n30,5\n35,40\n"


def test_running_totals_are_asked_about_unless_a_total_settles_it(sk):
    sk.refuses(f"import {sk.write('sheet.csv', RUNNING)}", "--cumulative", "--per-hand")
    for index, (content, option, scores) in enumerate(
        [
            (RUNNING, "--cumulative", [35, 40]),
            (RUNNING, "--per-hand", [75, 50]),
            (RUNNING + "Total,35,40", "", [35, 40]),
            (RUNNING + "Total,75,50", "", [75, 50]),
        ]
    ):
        sk.use(f"{index}.db")
        assert imported(sk, content, option)[0]["lines"][-1]["scores"] == scores
        assert ("running totals" in sk.report) == (scores == [35, 40])


def test_a_countdown_with_its_starting_row(sk):
    sheet = "Hand,Ann & Cat,Ben & Dan\nStart,21,21\n1,17,18\n2,12,18\n"
    [partie] = imported(sk, sheet, "--game romestecq --cumulative")
    assert (points(partie), partie["state"]) == ([[4, 3], [5, 0]], "open")


@pytest.mark.parametrize(
    ("content", "options", "words"),
    [
        (
            "Ann,Ben\n1,2\n4o,2.5\n1,1e7",
            "",
            ["line 3: Ann", "'4o'", "line 3: Ben", "'2.5'", "line 4: Ben"],
        ),
        ("Ann,Ben,Cat\n1,2,3o", "", ["line 2: Cat", "'3o'"]),
        ("Ann,Ben,Cat\nten,2,3", "", ["line 2: Ann", "'ten'"]),
        ("Ann,Ben,Cat\n1,2,O\n3,1,", "", ["line 2: Cat", "'O'"]),
        ("Hand,Ann,Ben\n1,1,2\n2,,\n3,1,1", "--game treppenromme", ["line 3", "found none"]),
        ("Ann,Ben\n4o,6o\n1,2", "", ["line 2: Ann", "line 2: Ben"]),
        ("Ann,Ben\n1,2\nabout 70,", "", ["line 3: Ann"]),
        ("Ann;Ben\n1.000;2", "", ["'1.000'", "1000"]),
        ("Ann,Ben\n1,2\n1,200,3", "", ["line 3", "no heading"]),
        ("Ann,,Ben\n1,9,2", "", ["column 2", "--players"]),
        ("Hand,Ann,Ben\n1,1,2\nTotal,1,3", "", ["line 3: Ben", "total of 2, found 3"]),
        ("Hand,Ann,Ben\n1,1,2\n2,3,4\nAverage,2,3", "", ["line 4", "'Average'"]),
        ("Ann,Ben\n9,2\n3,4\n12,6", "", ["line 4", "Total", "--per-hand"]),
        ("Date,Ann,Ben\n3/4/24,1,2", "", ["2024-04-03 or 2024-03-04", "--day-first"]),
        ("Date,Ann,Ben\n13/4/24,1,2\n4/14/24,1,2", "", ["line 3", "day first"]),
        ("Date,Ann,Ben\n31/2/24,1,2", "", ["line 2", "'31/2/24'"]),
        ("Ann,Ben\n500,2\n1,2", "--game treppenromme", ["line 3", "win on line 2"]),
        ("Ann,Ben\n21,21", "--game romestecq", ["line 2", "first"]),
        ("A,B,C,D\n1,2,3,4", "--game romestecq", ["Ann+Cat"]),
        ("Ann,ann\n1,2", "", ["twice"]),
        ("Ann,Ben\n1,2", "--players Ann,Zoe", ["'Zoe'"]),
        ("Ann,Ben\n1,2", "--split-by Date", ["'Date'"]),
        ("1,2,3\n4,5,6", "--players Ann,Ben", ["3 columns"]),
        ("Player,Hand 1,Hand 2\nAnn,1,2\nBen,3,4", "", ["a row for each player"]),
        ("Player,1,2\nAnn,1,2\nBen,3,4", "", ["a row for each player"]),
        (",R1,R2\nAnn,1,2\nBen,3,4", "", ["a row for each player"]),
        ("Hand,Name,Points\n1,Ann,5\n1,Ben,3", "", ["a row for each player"]),
        ("Ann,Ben\n1,2\n\nCat,Dan\n3,4", "", ["line 4", "second table"]),
        ("Ann Ben Cat\n10 20 30\n5 7\n1 1 1", "", ["line 3", "missing"]),
        ("Mary Ann Ben\n10 20\n5 7", "", ["line 1", "double quotes"]),
        ('Ann,Ben\n1,2,"oops\n3,4\n', "", ["line 2", "never closed"]),
        ("Ann,Ben\n", "", ["no hands"]),
        ("", "", ["no hands"]),
        (b"%PDF-1.4", "", ["PDF"]),
        (b"PK\x03\x04 broken", "", ["workbook"]),
        (b"Ann,Ben\n\x81,2", "--encoding utf-8", ["utf-8"]),
    ],
)
def test_faults_and_doubts_are_named_and_nothing_is_stored(sk, content, options, words):
    sk.refuses(f"import {sk.write('sheet.csv', content)} {options}", *words)


def test_the_report_says_what_was_understood(sk):
    sk("new tally Ann Bne")
    sk.write("sheet.csv", "No.,Date,Ann,Ben,Pot\n1,2024-01-02,1,2,9\n2,2024-01-03,3,4,9\n")
    command = "import sheet.csv --players ann,Ben --split-by Date"
    before = sk.bytes()
    assert "Would import 2 parties" in sk(f"{command} --dry-run")
    assert sk.bytes() == before
    sk.refuses(command, "slip for Bne", "--rename", "--yes")
    report = sk(f"{command} --yes")
    for words in (
        "Ann and Ben",
        "left out: 'No.' and 'Pot'",
        "Newcomer: Ben",
        "2024-01-02 to 2024-01-03",
        "`discard 2-3`",
    ):
        assert words in report
    assert sk.json("status")["partie"] == 1


def test_a_sheet_is_imported_once_and_only_its_growth_after_that(sk):
    sheet, split = "Game,Ann,Ben,Cat\n1,5,2,\n2,5,2,\n", "--split-by Game"
    assert len(imported(sk, sheet, split)) == 2
    assert len(imported(sk, sheet.replace(",", ";").upper(), split)) == 2
    assert "Skipped 2 parties already there: 1-2" in sk.report
    sk("players rename Ben Benno")
    parties = imported(sk, sheet + "2,0,1,9\n3,1,1,\n", split)
    assert [points(each) for each in parties] == [[[5, 2]], [[5, 2, None], [0, 1, 9]], [[1, 1]]]
    assert parties[1]["winners"] == ["Cat"]
    assert len(imported(sk, sheet, split)) == 3
    assert len(imported(sk, sheet, f"{split} --as-new --rename Ben=Benno")) == 5
    sk("discard 1-5")
    assert len(imported(sk, sheet, split)) == 2
    assert sk.json("check")["ok"]


def test_limits(sk):
    with open("huge.csv", "wb") as huge:  # noqa: PTH123
        huge.truncate(50 * 2**20 + 1)
    sk.refuses("import huge.csv", "50 MB")
    with zipfile.ZipFile("bomb.xlsx", "w", zipfile.ZIP_DEFLATED) as bomb:
        bomb.writestr("xl/workbook.xml", b" " * (50 * 2**20 + 1))
    sk.refuses("import bomb.xlsx", "unpacked", "50 MB")
    book = xlsx("sparse.xlsx", Scores=ROWS)
    book["Scores"]["XFD1048576"] = 1
    book.save("sparse.xlsx")
    sk.refuses("import sparse.xlsx", "5,000,000 cells")
    ods("repeated.ods", ROWS, repeated=10**9)
    sk.refuses("import repeated.ods", "5,000,000 cells")
    sk.write("lines.csv", "\n" * 1_000_001)
    sk.refuses("import lines.csv", "1,000,000 lines")
    sk.write("long.csv", "Ann,Ben\n" + "1,2\n" * 20_001)
    sk.refuses("import long.csv", "20,000 hands")
    sk.write("long.partie", "new tally A B\n" + "hand 1 2\n" * 20_001)
    sk.refuses("import long.partie", "20,000 hands")


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("Ann,Ben\n" + "1," * 500_001, "line 2: This is over the limit of 1,000,000 characters"),
        ("Ann,Ben\n" + "1," * 1001, "line 2: The sheet is over the limit of 1,000 columns"),
        ("A B\n" + "1 " * 20_000, "line 2: The sheet is over the limit of 1,000 columns"),
        ("A B\n" + "1 " * 1001, "line 2: The sheet is over the limit of 1,000 columns"),
        (("1 " * 1000 + "\n") * 5001, "line 5001: The sheet is over the limit of 5,000,000 cells"),
        ("new tally A B\n" + "penalty A 1\n" * 50_001, "line 1: The partie that begins here"),
        (f'new tally "A B" C\n"A{" " * 100_000}B"=1 C=2', "10,000 characters"),
    ],
    ids=lambda text: text[:20],
)
def test_limits_come_before_the_work(sk, content, words):
    sk.refuses(f"import {sk.write('large.txt', content)}", words)


@pytest.mark.parametrize(("steps", "back", "asked"), [(5, 1, True), (4, 1, False), (19, 4, False)])
def test_running_totals_may_turn_back_in_one_step_of_five(sk, steps, back, asked):
    totals = accumulate([-1] * back + [7] * (steps - back), initial=50)
    sk.write("sheet.csv", "Ann,Ben\n" + "".join(f"{total},{n}\n" for n, total in enumerate(totals)))
    assert ("--cumulative" in sk.run("import sheet.csv").err) == asked


@pytest.mark.parametrize(
    ("word", "last", "hands"), [("", "Stand 22 Uhr", 2), ("Spiel ", "Spiel 3", 3)]
)
def test_a_sum_under_an_odd_label_with_a_digit_is_no_hand(sk, word, last, hands):
    sheet = f"Runde;Ann;Ben\n{word}1;5;2\n{word}2;1;4\n{last};6;6\n"
    assert sk.json(f"import {sk.write('a.csv', sheet)} --per-hand")["parties"][0]["hands"] == hands
