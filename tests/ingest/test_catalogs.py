import csv
import io
import json
import unicodedata

import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from artlineage import ArtlineageError
from artlineage.ingest import tables
from artlineage.ingest.makers import read_artists
from artlineage.ingest.names import natural
from artlineage.ingest.notes import Notes
from artlineage.ingest.sources import Hints, read_source
from artlineage.model.periods import Life
from support import write_csv

HEADER = ["image", "artist", "title", "date", "id", "Room"]
ROWS = [
    ["a.jpg", "Paul Cézanne", "1984", "1887", "1", "007"],
    ["b.jpg", "Albrecht Dürer", "NA", "", "2", ""],
    ["c.jpg", "Joan Miró", "None", "1503–06", "3", 'East, "upper"; left'],
]


def read(path, notes=None, required=("image", "artist"), **hints):
    return [record for _, record in read_source(path, Hints(**hints), notes or Notes(), required).rows]


def delimited(separator=",", before="", ending="\n"):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator=ending).writerows([HEADER, *ROWS])
    return before + text.getvalue()


def typed():
    rows = [[int(cell) if cell.isdigit() and cell != "007" else cell or None for cell in row] for row in ROWS]
    return [dict(zip(HEADER, row, strict=True)) for row in rows]


def sheets(path):
    with pd.ExcelWriter(path) as book:
        pd.DataFrame({"About": ["Exported today"]}).to_excel(book, sheet_name="Notes")
        pd.DataFrame(typed()).to_excel(book, sheet_name="Works", index=False, startrow=3, startcol=1)


FORMS = {
    "bom.csv": delimited(ending="\r\n").encode("utf-8-sig"),
    "windows.csv": delimited(";").encode("cp1252"),
    "mac.csv": delimited(ending="\r").encode("mac-roman"),
    "unicode.txt": delimited("\t").encode("utf-16"),
    "pipes.csv": delimited("|").encode(),
    "titled.csv": delimited(";", "sep=;\nPaintings, by artist\n\n;;;\n").replace("b.jpg", "\n;;\nb.jpg").encode(),
    "list.json": json.dumps(typed()).encode(),
    "wrapped.json": json.dumps({"count": 3, "data": typed()}, indent=1).encode(),
    "lines.jsonl": "\n".join(map(json.dumps, typed())).encode(),
    "book.xlsx": sheets,
    "table.parquet": lambda path: (
        pd.DataFrame(ROWS, columns=HEADER).astype({"id": float}).replace("", None).to_parquet(path)
    ),
}


@pytest.mark.parametrize("name", FORMS)
def test_every_form_reads_as_the_clean_file(tmp_path, name):
    form = FORMS[name]
    (tmp_path / name).write_bytes(form) if isinstance(form, bytes) else form(tmp_path / name)
    clean = read(write_csv(tmp_path / "clean.csv", ",".join(HEADER), ROWS))
    assert read(tmp_path / name) == clean
    assert [(each.title, each.date, each.years) for each in clean] == [
        ("1984", "1887", (1887, 1887)),
        ("NA", None, None),
        ("None", "1503–06", (1503, 1506)),
    ]
    assert [each.extra for each in clean[:2]] == [{"Room": "007"}, {}]


@pytest.mark.parametrize(
    ("encoding", "row"),
    [
        ("cp1251", "Илья Репин,Бурлаки на Волге"),
        ("cp1252", "Eugène Carrière,Scène"),
        ("cp932", "葛飾北斎,神奈川沖浪裏"),
        ("cp1252", "Peder Krøyer,Skagen"),
        ("cp1252", "Bartolomé Muñoz,La niña"),
    ],
)
def test_legacy_encodings_are_read_and_named(tmp_path, encoding, row):
    (tmp_path / "c.csv").write_bytes(f"image,artist,title\na.jpg,{row}\n".encode(encoding))
    notes = Notes()
    (record,) = read(tmp_path / "c.csv", notes)
    assert f"{record.credit},{record.title}" == row
    assert "--encoding" in notes.entries[0].message


def test_a_central_european_file_asks_for_its_encoding(tmp_path):
    (tmp_path / "c.csv").write_bytes("image,artist\na.jpg,Józef Chełmoński\n".encode("cp1250"))
    with pytest.raises(ArtlineageError, match="--encoding cp1250"):
        read(tmp_path / "c.csv")
    assert read(tmp_path / "c.csv", encoding="cp1250")[0].credit == "Józef Chełmoński"


@given(st.text(st.characters(codec="utf-8", exclude_categories=["Cc"]) | st.sampled_from(',;"\n\t '), min_size=1))
def test_any_title_survives(tmp_path_factory, title):
    path = write_csv(
        tmp_path_factory.mktemp("t") / "c.csv", "image,title,artist", [["a.jpg", f"a{title}z", "Jan Steen"]]
    )
    assert read(path)[0].title == f"a{title}z"


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("c.csv", b"", "is empty"),
        ("c.csv", b"image,Maler\na.jpg,X\n", "no 'artist' column. It has: image, Maler. Name it with --column artist="),
        ("c.csv", b'image,artist\na.jpg,X\nb.jpg,"Y\nc.jpg,Z\n', r"c.csv, row 3: .*quotation mark"),
        ("c.csv", b"image,artist,Artist\na.jpg,X,Y\n", "two different columns called"),
        ("c.csv", bytes(range(256)) * 9, "is not text"),
        ("c.json", b'[{"image": ', "Cannot read .*c.json"),
        ("c.json", b"[1, 2]", "row 1: expected an object"),
        ("c.xlsx", b"not a workbook", "Cannot read .*c.xlsx"),
        ("c.parquet", b"not parquet", "Cannot read .*c.parquet"),
    ],
)
def test_unreadable_files_name_the_cause(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(ArtlineageError, match=message):
        read(tmp_path / name)


@pytest.mark.parametrize(
    ("limit", "message"), [("MOST_ROWS", "limit of 2 rows"), ("MOST_BYTES", "larger than the limit")]
)
def test_limits(tmp_path, monkeypatch, limit, message):
    monkeypatch.setattr(tables, limit, 2)
    with pytest.raises(ArtlineageError, match=message):
        read(write_csv(tmp_path / "c.csv", ",".join(HEADER), ROWS))


def test_a_shifted_row_is_skipped_and_named(tmp_path):
    (tmp_path / "c.csv").write_text("image,artist,title\na.jpg,Gogh, Vincent van,Irises\nb.jpg,Jan Steen,Feast\n")
    notes = Notes()
    assert [record.title for record in read(tmp_path / "c.csv", notes)] == ["Feast"]
    assert [(note.where, note.message[:23]) for note in notes.skipped] == [("c.csv, row 2", "4 cells under 3 columns")]


def test_a_merged_cell_fills_its_rows(tmp_path):
    book = openpyxl.Workbook()
    for row in [("artist", "image"), ("Jan Steen", "a.jpg"), (None, "b.jpg"), (None, "c.jpg")]:
        book.active.append(row)
    book.active.merge_cells("A2:A3")
    book.save(tmp_path / "c.xlsx")
    assert [record.credit for record in read(tmp_path / "c.xlsx")] == ["Jan Steen", "Jan Steen", None]


def test_columns_can_be_named(tmp_path):
    path = write_csv(tmp_path / "c.csv", "Bild,Maler,author,id", [["a.jpg", "Jan Steen", "A cataloguer", "x"]])
    (record,) = read(path, columns={"image": "bild", "artist": "Maler", "id": ""})
    assert (record.credit, record.catalog_id, record.extra) == (
        "Jan Steen",
        None,
        {"author": "A cataloguer", "id": "x"},
    )


@pytest.mark.parametrize(
    "spelling",
    [
        "scans\\Dürer\\l'été #1.jpg",
        ".\\SCANS\\dürer\\L'été #1.JPG",
        unicodedata.normalize("NFD", "scans/Dürer/l'été #1.jpg"),
        "C:\\Users\\Ann\\scans\\Dürer\\l'été #1.jpg",
    ],
)
def test_paths_from_other_systems(tmp_path, spelling):
    file = write_csv(tmp_path / "scans" / "Dürer" / "l'été #1.jpg", "")
    assert read(write_csv(tmp_path / "c.csv", "image,artist", [[spelling, "X"]]))[0].file == str(file)


def test_a_missing_image_is_not_replaced_by_its_namesake_in_another_folder(tmp_path):
    write_csv(tmp_path / "1.jpg", "")
    rows = [["monet/1.jpg", "X"], ["D:\\monet\\1.jpg", "X"]]
    assert [record.file for record in read(write_csv(tmp_path / "c.csv", "image,artist", rows))] == [None, None]


def test_makers_in_step_across_columns(tmp_path):
    header = "image,Artist Display Name,Artist Prefix,Artist Role,Artist Begin Date,Artist End Date,Artist Display Bio"
    row = [
        "a.jpg",
        "Jan Steen|Frans Hals|Ann Lee",
        " |After| ",
        "Artist|Artist|Publisher",
        "1626|1582|1470",
        "1679|1666|1479",
        "||active 1470s",
    ]
    (record,) = read(write_csv(tmp_path / "c.csv", header, [row]))
    assert [(maker.name, maker.life.born, attribution) for maker, attribution in record.makers] == [
        ("Jan Steen", 1626, "artist"),
        ("Frans Hals", 1582, "after"),
        ("Ann Lee", None, "other"),
    ]


def test_the_met(shared):
    notes = Notes()
    records = read(shared / "catalogs" / "met-objects.csv", notes, required=("artist",))
    coin = records[0]
    assert (coin.catalog_id, coin.title, coin.years, coin.is_picture) == (
        "1",
        "One-dollar Liberty Head Coin",
        (1853, 1853),
        False,
    )
    maker = coin.makers[0][0]
    assert (maker.name, maker.life, maker.wikidata, maker.ulan) == (
        "James Barton Longacre",
        Life(1794, 1869),
        "Q3806459",
        "500011409",
    )
    assert (records[2].date, records[2].years, records[2].makers) == ("1909–27", (1909, 1927), [])
    pictures = {each.extra["Object Name"] for each in records if each.is_picture and "Object Name" in each.extra}
    assert {"Painting", "Drawing", "Painting, miniature"} <= pictures
    assert not {"Armchair", "Andiron", "Bust, miniature", "Oil cruet"} & pictures
    assert any("'Coin' is not a picture" in note.message for note in notes.entries)
    assert not any("Museum of Art" in (record.credit or "") for record in records)


@pytest.mark.parametrize(
    ("name", "count", "row", "expected"),
    [
        ("semart.csv", 1069, 4, ("23845-3manet04.jpg", "Edouard Manet", (1867, 1877), [])),
        (
            "artsagenet.csv",
            1499,
            1,
            ("martiros-saryan_flowers-1908.jpg", "Martiros Sarian", (1908, 1908), ["Post Impressionism"]),
        ),
        ("web-gallery-of-art.csv", 1499, 2, ("7humilit.jpg", "Sassetta", None, [])),
        ("wikiart-file-names.txt", 1526, 5, ("peppers-1903.jpg", "Joaquín Sorolla", (1903, 1903), ["Impressionism"])),
    ],
)
def test_published_catalogs(shared, name, count, row, expected):
    notes = Notes()
    records = read(shared / "catalogs" / name, notes)
    assert (len(records), notes.skipped) == (count, [])
    assert all(record.is_picture for record in records)
    record = records[row]
    assert record.image.endswith(expected[0])
    assert (natural(record.makers[0][0].name), record.years, record.styles) == expected[1:]


def test_accents_in_a_long_latin_1_catalog(shared):
    assert "DÜRER, Albrecht" in {record.credit for record in read(shared / "catalogs" / "semart.csv")}


def test_published_lists_of_artists(shared):
    tate = {
        natural(maker.name): maker.life for maker in read_artists(shared / "catalogs" / "tate-artists.csv", Notes())
    }
    assert (tate["Edwin Austin Abbey"], tate["Magdalena Abakanowicz"]) == (Life(1852, 1911), Life(1930))
    assert len(tate) > 3400
    first = read_artists(shared / "authority" / "moma-artists.csv", Notes())[0]
    assert (first.name, first.life, first.wikidata) == ("Charles Arnoldi", Life(1946), "Q1063584")


def folder(tmp_path, *names):
    for name in names:
        write_csv(tmp_path / name, "")
    return tmp_path


def test_folder_per_artist(tmp_path):
    names = [
        "Monet/poppies-1873.jpg",
        "Monet/late/IMG_1887.JPG",
        "Monet/._poppies.jpg",
        "__MACOSX/a.jpg",
        "Monet/a.txt",
    ]
    found = [(each.credit, each.title, each.date) for each in read(folder(tmp_path, *names))]
    assert found == [("Monet", "Poppies", "1873"), ("Monet", "IMG 1887", None)]


def test_wikiart_folder(tmp_path):
    (record,) = read(folder(tmp_path, "Post_Impressionism/vincent-van-gogh_the-starry-night-1889(1).jpg"))
    assert (natural(record.makers[0][0].name), record.title) == ("Vincent van Gogh", "The starry night")
    assert (record.years, record.styles) == ((1889, 1889), ["Post Impressionism"])


def test_a_folder_that_could_be_either_is_asked_about(tmp_path):
    source = folder(tmp_path, "Monet/water-lilies_detail.jpg")
    with pytest.raises(ArtlineageError, match="--layout"):
        read(source)
    assert read(source, layout="artists")[0].credit == "Monet"
