import zipfile

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls, nsmap

import screen


def saved(path, content):
    document = docx.Document()
    document.element.body.insert(0, parse_xml(f"<w:p {nsdecls('w')}>{content}</w:p>"))
    document.save(path)
    return path


def run(text):
    return f'<w:r><w:t xml:space="preserve">{text}</w:t></w:r>'


@pytest.mark.parametrize(
    "content",
    [
        f"<w:moveFrom>{run('sold ')}</w:moveFrom>{run('We ')}<w:moveTo>{run('sold ')}</w:moveTo>{run('it.')}",
        f"{run('We ')}<w:del><w:r><w:delText>got </w:delText></w:r></w:del><w:ins>{run('sold it.')}</w:ins>",
        f"{run('We')}<w:r><w:ptab/></w:r><w:hyperlink>{run('sold it.')}</w:hyperlink>",
    ],
)
def test_a_document_is_read_as_it_stands_with_its_changes_made(tmp_path, nlp, content):
    (turn,) = screen.read(saved(tmp_path / "a.docx", content))
    assert nlp(turn).text.split() == ["We", "sold", "it."]


def text_box(choice, fallback):
    box = "<w:txbxContent><w:p>{}</w:p></w:txbxContent>".format
    return (
        '<w:r><mc:AlternateContent xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006">'
        f'<mc:Choice Requires="wps"><w:drawing>{box(choice)}</w:drawing></mc:Choice>'
        f"<mc:Fallback><w:pict>{box(fallback)}</w:pict></mc:Fallback></mc:AlternateContent></w:r>"
    )


@pytest.mark.parametrize(
    ("fallback", "read", "written"),
    [
        (run("We u") + run("h sold it."), "Look.\nWe sold it.\n", "We sold it."),
        (run("It is uh gone."), "Look.\nWe sold it.\nIt is gone.\n", "It is gone."),
    ],
)
def test_a_text_box_is_read_once_and_cleaned_in_both_its_copies(tmp_path, cli, fallback, read, written):
    path = saved(tmp_path / "a.docx", run("Look.") + text_box(run("We uh sold it."), fallback))
    assert cli("clean", path, "--to", "text").stdout == read
    cli("clean", path, "--in-place")
    boxes = docx.Document(path).element.xpath("//w:txbxContent/w:p")
    assert [box.text for box in boxes] == ["We sold it.", written]


def test_strict_open_xml_is_refused_by_name(tmp_path):
    strict = b"http://purl.oclc.org/ooxml/wordprocessingml/main"
    with zipfile.ZipFile(saved(tmp_path / "a.docx", "")) as old, zipfile.ZipFile(tmp_path / "b.docx", "w") as new:
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(nsmap["w"].encode(), strict))
    with pytest.raises(screen.ScreenError, match="Strict Open XML"):
        list(screen.read(tmp_path / "b.docx"))
