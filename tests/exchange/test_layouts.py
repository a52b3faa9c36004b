"""Sheets that are not a row for each hand and a column for each side, and silent misreads."""

import re
import zipfile

import openpyxl
import pytest
from odf import opendocument, table, text

from tests.exchange.test_spreadsheets import imported, points

LONG = "Deal,Name,Pegged,Shown\n1,Ann,3,12\n1,Ben,6,\n2,Ben,4,14\n2,Ann,NULL,9\n"
HANDS = [[15, 6], [9, 18]]


def names(partie):
    return ["+".join(side["players"]) for side in partie["sides"]]


@pytest.mark.parametrize(
    ("content", "options"),
    [
        (LONG, "--names name --points Pegged,Shown"),
        (LONG.replace("1,Ann", "１,Ann").replace("2,Ben", "2.0,Ben"), "--names 2 --points 3,4"),
        (LONG + "Total,Ann,3,21\nTotal,Ben,10,14\n,Total,13,35\n", "--names 2 --points 3,4"),
        ("Id,Who,Pts\n1,Ann,15\n2,Ben,6\n3,ben,18\n4,Ann,9", "--names Who --points Pts"),
        ("Who,Pts\nAnn,15\nAnn,9\nBen,6\nBen,18", "--names Who --points Pts"),
        ("Ann,15\nBen,6\nAnn,9\nBen,18", "--names 1 --points 2"),
        (
            "Who,Pts\nBen,6\nAnn,15\nBen,24\nAnn,24",
            "--names 1 --points 2 --players Ann,Ben --cumulative",
        ),
        ("A,B,C,D\nAnn,Ben,15,6\nBen,Ann,18,9", "--names A,B --points C,D"),
        ("Friday\nWho,1,2,Total\nAnn,15,9,24\nBen,6,18,24", "--transpose"),
        ("Ann,15,9\nBen,6,18", "--transpose"),
        ("Player 1 2\nAnn 15 9\nBen 6 18", "--transpose"),
        ("Ann,Ben\n17,15,6\n18,9,18", ""),
        ("Ann Ben\n0 15 6\n1 9 18", ""),
        ("Player,Ann,Ben\nBen,15,6\nBen,9,18", ""),
        ("Friday rummy night\n# Ann Ben\n1 15 6 # 3 aces\n# tea at 9 15\n2 9 18", ""),
        ("Ann Ben # two of us\n# first night\n15 6\n9 18", ""),
        ('Ann,Ben,Note\n15,6,"held\n7, 8, 9"\n9,18,', ""),
    ],
)
def test_every_layout_gives_the_same_hands(sk, content, options):
    [partie] = imported(sk, content, options)
    assert (names(partie), points(partie)) == (["Ann", "Ben"], HANDS)


@pytest.mark.parametrize(
    ("content", "parties"),
    [
        (LONG, [HANDS]),
        ("Home,Away,Home,Away\nAnn,Ben,15,6\nBen,Ann,18,9", [HANDS]),
        ("Home team,Away team,For,Against\nAnn,Ben,15,6\nBen,Ann,18,9", [HANDS]),
        ("Player,1,2\nAnn,15,9\nBen,6,18", [HANDS]),
        ("Who,R1,R2\nAnn,15,9\nBen,6,18", [HANDS]),
        ("#,Kanne,Ann,Ben\n1,3,15,6\n2,5,9,18\nSumme,,24,24", [HANDS]),
        ("Ann,Ben,\n15,6,\n9,18,77", [HANDS]),
        (
            f"Date,{','.join(f'P{n}x' for n in range(14))}\n2025-01-01,{'1,' * 7}\n"
            f"2025-01-02{',' * 7}{',2' * 7}",
            [[[1] * 7], [[2] * 7]],
        ),
    ],
)
def test_a_refusal_gives_the_options_that_read_the_file(sk, content, parties):
    advice = re.search("`(--.*?)`", sk.refuses(f"import {sk.write('sheet.csv', content)}"))[1]
    advice = advice.replace("COLUMN --points COLUMN", "1,2 --points 3,4").replace("COLUMN", "3,4")
    assert list(map(points, imported(sk, None, advice))) == parties


def test_each_row_is_a_partie_with_its_own_seats_and_date(sk):
    content = "Date,A,B,C,D\n2025-01-01,Owls,Foxes,5,3\n2025-01-02,Hares,Owls,2,6"
    first, second = imported(sk, content, "--names A,B --points C,D --each-row")
    assert (names(first), names(second)) == (["Owls", "Foxes"], ["Hares", "Owls"])
    assert (second["date"], second["winners"]) == ("2025-01-02", ["Owls"])
    assert (
        len(imported(sk, content + "\n2025-01-03,A,B,1,2", "--names 2,3 --points 4,5 --each-row"))
        == 3
    )


def test_a_seasons_total_is_no_partie(sk):
    rows = "Date,Ann,Ben\n2025-01-01,1,2\n2025-01-01,1,2\n2025-01-02,3,0\n"
    assert len(imported(sk, rows + ",5,4", "--each-row")) == 3


@pytest.mark.parametrize(
    ("content", "options", "why"),
    [
        (LONG, "--names Name", "go together"),
        (LONG, "--names Name --points Crib", "no column is headed 'Crib'"),
        (LONG, "--names 1,2 --points 3", "for each column"),
        (LONG + "2,Ann,1,1", "--names 2 --points 3,4", "line 6: 'Ann' is twice"),
        (LONG.replace("1,Ann", "NaN,Ann"), "--names 2 --points 3", "line 2: expected a hand's"),
        (LONG.replace("1,Ann", ",Ann"), "--names 2 --points 3", "line 2: expected a hand's"),
        (LONG + "3,,1,1", "--names 2 --points 3,4", "line 6: these points have no name"),
        (LONG + "3,Ann,1,1o", "--names 2 --points 3,4", "line 6: expected a whole number"),
        (LONG + "Total,Ann,3,20", "--names 2 --points 3,4", "expected a total of 24"),
        ("Who,1,2\nAnn,15,9o\nBen,6,18", "--transpose", "column 3: Ann"),
        ("Ann,Ben\n1,2", "--each-row --cumulative", "cannot be"),
        ("Ann;Ben\n1,000;2", "", "may be a decimal"),
        ('Ann,Ben,Note\n1,2,"\n3,4,"\n5,6,', "", "never closed"),
        ('[\n  {"Ann": 1, "Ben": 2}]', "", "JSON"),
        ("Ann,Ben\n1,2", "--encoding rot13", "no encoding"),
        ("Zoë,Ben\n1,2", "--encoding ascii", "not in 'ascii'"),
    ],
)
def test_faults_are_named(sk, content, options, why):
    sk.refuses(f"import {sk.write('sheet.csv', content)} {options}", why)


@pytest.mark.parametrize(
    ("rows", "hands"),
    [
        ("(20);35-\n1 050;1\u202f050", [[-20, -35], [1050, 1050]]),
        ("1,000;1,200", [[1000, 1200]]),
        ("1,000;45,0", [[1, 45]]),
        ("1.000;45,0", [[1000, 45]]),
        ("NA;4\nn/a;NULL\n1;2", [[None, 4], [1, 2]]),
    ],
)
def test_numbers_as_people_write_them(sk, rows, hands):
    assert points(*imported(sk, f"Ann;Ben\n{rows}")) == hands


@pytest.mark.parametrize(("total", "first"), [(1005, 1000), (6, 1)])
def test_the_totals_settle_a_thousand(sk, total, first):
    content = f"Date;Hand;Ann;Ben\n3.5.24;1;1,000;2\n;2;5;3\nTotal;3;{total};5"
    assert points(*imported(sk, content, "--day-first")) == [[first, 2], [5, 3]]


@pytest.mark.parametrize("ending", ["\r\n", "\r"])
@pytest.mark.parametrize(
    ("encoding", "option", "title"),
    [("cp1252", "", "Windows"), ("mac_roman", "--encoding mac", None), ("cp850", "", "MS-DOS")],
)
def test_excels_older_encodings_are_read_and_a_guess_is_named(sk, encoding, option, title, ending):
    [partie] = imported(sk, f"Jürgen,Zoë{ending}1,2{ending}".encode(encoding), option)
    assert names(partie) == ["Jürgen", "Zoë"]
    assert f"guessed: {title}" in sk.report if title else "guessed" not in sk.report


@pytest.mark.parametrize(
    ("name", "encoding", "option"),
    [
        ("Miloš", "cp1252", "--encoding windows"),
        ("O’Neil", "cp1252", ""),
        ("Иван", "cp1251", "--encoding cp1251"),
    ],
)
def test_rarer_letters_stay_themselves(sk, name, encoding, option):
    assert names(*imported(sk, f"{name},Ben\n1,2".encode(encoding), option)) == [name, "Ben"]


def test_like_faults_are_grouped(sk):
    sk.write("sheet.csv", "Ann,Ben\n1,2\n" + "".join(f"{n}o,2\n" for n in range(345)) + "1,2000000")
    lines = sk.refuses("import sheet.csv").splitlines()
    assert (len(lines), lines[4]) == (6, "... and 342 more like that, up to line 347.")


def test_the_notes_are_true(sk):
    imported(sk, "Ann,Ben,Date\n1,5,2025-01-01 20:00\n0,2,2025-01-01 21:00\n0,9,", "--per-hand")
    assert "runs 1, 2, 3" not in sk.report
    assert "several dates" not in sk.report


def workbook():
    book = openpyxl.Workbook()
    for row in (["Ann", "Helper", "Ben"], [15, 99, 6], [9, 99, 18]):
        book.active.append(row)
    book.active.column_dimensions["B"].hidden = True
    return book


def test_hidden_and_oversized_parts_of_a_workbook_are_left_out_and_named(sk):
    book = workbook()
    book.create_sheet("Old").append([1, 2])
    book["Old"].sheet_state = "hidden"
    book.create_sheet("Vast")["XFD9999"] = 1
    book.save("a.xlsx")
    sk.refuses("import a.xlsx", "Oversized worksheets left out: 'Vast'", "--yes")
    assert points(*imported(sk, None, "--yes", name="a.xlsx")) == HANDS
    for note in ("columns left out: 'Helper'", "worksheets left out: 'Old'"):
        assert note in sk.report
    sk.refuses("import a.xlsx --worksheet Vast", "over the limit")


def test_a_zero_that_is_waiting_to_be_recalculated_is_a_fault(sk):
    book = workbook()
    book.active["A2"] = "=5+10"
    book.save("a.xlsx")
    with zipfile.ZipFile("a.xlsx") as old, zipfile.ZipFile("b.xlsx", "w") as new:
        for member in old.namelist():
            new.writestr(member, re.sub(rb"<v ?/>|<v></v>", b"<v>0</v>", old.read(member)))
        assert b"<v>0</v>" in new.read("xl/worksheets/sheet1.xml")
    sk.refuses("import b.xlsx", "line 2", "no saved value")


@pytest.mark.parametrize("with_formula", [False, True])
def test_the_same_in_ods(sk, with_formula):
    def cell(value):
        if value == 9 and with_formula:
            return table.TableCell(formula="of:=4+5")
        made = table.TableCell(valuetype="string")
        made.addElement(text.P(text=str(value)))
        return made

    document, scores, vast = (
        opendocument.OpenDocumentSpreadsheet(),
        *(table.Table(name=n) for n in "AB"),
    )
    for visibility in ("visible", "collapse", "visible"):
        scores.addElement(table.TableColumn(visibility=visibility))
    for values in workbook().active.values:
        scores.addElement(row := table.TableRow())
        for value in values:
            row.addElement(cell(value))
    vast.addElement(row := table.TableRow(numberrowsrepeated=1_000_000))
    row.addElement(table.TableCell(valuetype="float", value=1, numbercolumnsrepeated=1000))
    for each in (vast, scores):
        document.spreadsheet.addElement(each)
    document.save("a.ods")
    if with_formula:
        sk.refuses("import a.ods", "line 3", "no saved value")
    else:
        assert points(*imported(sk, None, "--yes", name="a.ods")) == HANDS


def test_csv_with_semicolons_reads_back(sk):
    sk("new tally Ann Ben", "hand 15 6", "hand 9 18", "export -o a.csv --separator ';'")
    assert "\r\n1;15;6;" in sk("export --separator ';'")
    sk.refuses("export -o a.html --separator ';'", "for CSV")
    sk.refuses("export --separator x", "'x'")
    sk.use("other.db")
    assert points(*imported(sk, None, name="a.csv")) == HANDS


def test_bids_are_not_offered_as_points_and_several_games_are_pointed_out(sk):
    rows = "1,1,Ann,1,30\n1,1,Ben,0,-10\n1,2,Ann,0,20\n1,2,Ben,2,40\n2,1,Ann,1,45\n2,1,Ben,0,50"
    sk.write("wizard.csv", f"Game,Round,Player,Bid,Score\n{rows}")
    sk.refuses("import wizard.csv", "--points COLUMN --split-by COLUMN`", "'Bid' and 'Score'")
    sk.doubts("import wizard.csv --names Player --points Score", "several games", "--split-by Game")
    sk.write("skat.csv", "Game,Ann,Ben\n1,48,0\n2,0,-24")
    assert "several" not in sk("import skat.csv")


def test_the_first_hands_of_two_evenings_are_not_one_hand(sk):
    rows = "2024-03-15 19:00,1,Ann,5\n2024-03-15 19:01,1,Ben,6\n2024-03-16,1,Cat,7\n,1,Dan,8"
    [partie] = imported(sk, f"Date,Hand,Name,Points\n{rows}", "--names Name --points Points -y")
    assert points(partie) == [[5, 6, None, None], [None, None, 7, 8]]
