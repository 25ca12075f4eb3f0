"""Sources, options and limits."""

import io
import zipfile

import ipywidgets
import pytest

from rolab.datasets.reading import column_names, limits, read

TEXT = b"kind,size,weight\na,1,0.5\nb,2,1.5\na,3,2.5\nb,4,3.5\n"


def test_a_path_an_open_file_and_an_upload_read_alike(tmp_path):
    path = tmp_path / "Zoë's data.CSV"
    path.write_bytes(TEXT)
    entry = {"name": path.name, "type": "", "size": len(TEXT), "content": memoryview(TEXT)}
    upload = ipywidgets.FileUpload()
    upload.set_state({"value": [{**entry, "last_modified": 0}]})
    with path.open("rb") as file:
        for source in [path, str(path), file, file, upload, upload.value, upload.value[0]]:
            data = read(source, "kind")
            assert (data.name, data.y.tolist()) == ("Zoë's data", list("abab"))


def test_what_is_no_file_is_refused(tmp_path):
    for source, message in [
        (tmp_path / "absent.csv", "absent.csv: the file cannot be opened"),
        (tmp_path, "cannot be opened"),
        (ipywidgets.FileUpload(), "holds 0 files"),
        ([[1, 2]], "rolab.Dataset"),
    ]:
        with pytest.raises(ValueError, match=message):
            read(source)


def test_names_can_be_learnt_when_the_default_class_is_refused():
    file = io.BytesIO(TEXT)
    with pytest.raises(ValueError, match="target="):
        read(file)
    assert column_names(file) == ["kind", "size", "weight"]


def test_the_class_is_the_last_column_that_is_not_dropped(reading):
    assert reading(TEXT, drop=["weight"]).y.name == "size"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"target": "knid"}, "target= names 'knid', .* the nearest is 'kind'"),
        ({"nominal": ["zzz"]}, "nominal= names 'zzz', .* 'kind', 'size', 'weight'"),
        ({"target": "kind", "drop": "kind"}, "both the target= and in drop="),
        ({"nominal": "size", "numeric": "size"}, "both nominal= and numeric="),
        ({"target": "size", "numeric": "kind"}, "holds no number"),
        ({"drop": ["kind", "size"]}, "two columns or more"),
        ({"header": -1}, "header must be"),
        ({"header": 99}, "no values at header=99"),
        ({"decimal": ";"}, "decimal must be"),
        ({"separator": "::"}, "separator must be"),
        ({"encoding": "klingon"}, "is not klingon text"),
    ],
)
def test_a_wrong_option_is_named(reading, options, message):
    with pytest.raises(ValueError, match=message):
        reading(TEXT, **options)


def test_a_file_past_the_limit_is_refused_unread():
    class Huge(io.BytesIO):
        def seek(self, *where):
            return limits.MAX_BYTES + 1

        def read(self, size):
            raise AssertionError("must not be read")

    with pytest.raises(ValueError, match="limit of 120 MB"):
        read(Huge())


def test_a_stream_of_unknown_size_is_cut_off(monkeypatch):
    class Endless:
        def read(self, size):
            return b"1,a\n" * 1000

    monkeypatch.setattr(limits, "MAX_BYTES", 10**6)
    with pytest.raises(ValueError, match="limit of 1 MB"):
        read(Endless())


def test_a_workbook_counts_unpacked(reading, workbook, monkeypatch):
    monkeypatch.setattr(limits, "MAX_BYTES", 10**6)
    file = io.BytesIO(workbook([["x", "y"]]))
    with zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/media/blank.bmp", bytes(10**6))
    with pytest.raises(ValueError, match="unpacked, the workbook is larger"):
        reading(file.getvalue())


def test_a_small_sparse_file_cannot_unfold_into_a_huge_table(reading):
    head = "".join(f"@attribute x{j} real\n" for j in range(2000)) + "@data\n"
    with pytest.raises(ValueError, match="more than 10,000,000 cells"):
        reading(head + "{}\n" * 5001)
    long_label = f"@attribute x {{{'a' * 100_000}}}\n@attribute y {{a,b}}\n@data\n"
    with pytest.raises(ValueError, match="240,000,000 characters"):
        reading(long_label + "{}\n" * 2500)


def test_far_flung_cells_cannot_unfold_into_a_huge_table(reading, workbook, monkeypatch):
    monkeypatch.setattr(limits, "FREE_CELLS", 100_000)
    with pytest.raises(ValueError, match="more than 100,000 cells"):
        reading(workbook([{"A": 1, "XFD": 2}] * 10))


def test_too_wide_a_table_is_refused(reading):
    with pytest.raises(ValueError, match="20,000 columns"):
        reading("1," * 20_000 + "a\n")
    with pytest.raises(ValueError, match="20,000 columns"):
        reading("".join(f"@attribute x{j} real\n" for j in range(20_001)))
    with pytest.raises(ValueError, match="line 1 is longer than the limit of 2 MB"):
        reading("1," * 1_000_001)
