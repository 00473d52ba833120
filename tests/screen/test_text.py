import pytest
from hypothesis import given
from hypothesis import strategies as st

from screen.core.text import parse, split

texts = st.text() | st.text(alphabet="ab1 \n\t.,-—…'\"()<>é\u0308")


@given(texts)
def test_splitting_loses_nothing(text):
    pieces = split(text)
    assert "".join(pieces) == text if pieces else not any(map(str.isalnum, text))
    assert ["".join(parse(piece)[:3]) for piece in pieces] == pieces


@pytest.mark.parametrize(
    ("text", "norms"),
    [
        ("Don’t pay $1,000.50, OK?", ["don't", "pay", "1,000.50", "ok"]),
        ("Thursday...wait—no,Friday", ["thursday", "wait", "no", "friday"]),
        ('he said - "uh-huh"', ["he", "said", "uh-huh"]),
        ("<sil> mail a@b.org", ["<sil>", "mail", "a@b.org"]),
        ("Menu\u0308 scho\u0308n", ["menü", "schön"]),
    ],
)
def test_normal_forms(text, norms):
    assert [parse(piece).norm for piece in split(text)] == norms
