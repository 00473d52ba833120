from datetime import UTC, date, datetime, timedelta
from functools import cache
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

import screen
from screen_modules.case_roles.language import language

MONDAY = datetime(2027, 3, 1, 8)
load = cache(screen.load)

ENGLISH = """
    at half past three pm = 15:30
    a quarter to noon = 11:45
    a quarter to twelve in the morning = 11:45
    meet at ten to five = 16:50
    at seven oh five = 07:05
    at 06:15 = 06:15
    12 am = 00:00
    at eleven fifty nine p m = 23:59
    at seventeen thirty = 17:30
    15:23:24 = 15:23:24
    dinner at eight and breakfast at six = 20:00 06:00
    set an alarm for five = 05:00
    midnight tonight = 2027-03-02T00:00
    saturday night at one = 2027-03-07T01:00
    see you on monday = 2027-03-08
    this monday = 2027-03-01
    next wednesday = 2027-03-10
    we met on friday = 2027-02-26
    i booked it for friday = 2027-03-05
    since tuesday = 2027-02-23
    the twenty-first of May = 2027-05-21
    on february 29 = 2028-02-29
    friday the 13th = 2027-08-13
    i was born on june fifth nineteen eighty four = 1984-06-05
    Fri, Jul 18, 2014 07:00 PM = 2014-07-18T19:00
    on 4/5/27 = 2027-04-05
    the last sunday of april = 2027-04-25
    by the end of the month = 2027-03-31
    good friday = 2027-03-26
    two days before christmas = 2027-12-23
    a week from friday = 2027-03-12
    stay for three days from friday = None 2027-03-05
    in an hour and a half = 2027-03-01T09:30
    three months ago = 2026-12-01
    meet from ten to five = 10:00 17:00
    3-4pm = 15:00 16:00
    from ten pm to two = 22:00 02:00
    at 7 or 8 pm = 19:00 20:00
    between 9:30 and 11:00 on thursday = 09:30 11:00 2027-03-04
    from the 28th to the 2nd of april = 2027-03-28 2027-04-02
    from july 13 to 15 = 2027-07-13 2027-07-15
    from friday until tuesday = 2027-03-05 2027-03-09
    move it from friday to wednesday = 2027-03-05 2027-03-03
    every monday at nine = None 09:00
    next week = None
    in a few days = None
    the friday before easter = 2027-03-26
    the monday after the 15th of june = 2027-06-21
    on thanksgiving = 2027-11-25
    on memorial day = 2027-05-31
    on palm sunday = 2027-03-21
    the sale starts on black friday = None
    Dinner's at 8. = 20:00
    a table for six at eight thirty = 20:30
    it opens at seven and closes at nine = 07:00 21:00
    at sixish = 18:00
    at 0730 = 07:30
    two hours before noon = 10:00
    this time tomorrow = 2027-03-02T08:00
    in 1/2 an hour = 2027-03-01T08:30
    three fortnights ago = 2027-01-18
    3 Sept '28 = 2028-09-03
    last week's sunday = 2027-02-28
    on monday last = 2027-02-22
    in two weeks on friday = 2027-03-19
    next month on the fifth = 2027-04-05
    next year on march 3 = 2028-03-03
    the second to last day of april = 2027-04-29
    by end of day friday = 2027-03-05
    until the end of april = 2027-04-30
    reschedule it for a week from tomorrow = 2027-03-09
    block out ten till twelve = 10:00 12:00
    i'm free at ten to five = 16:50
    i was there from two to four yesterday = 14:00 16:00 2027-02-28
    july 13 to 15, 2028 = 2028-07-13 2028-07-15
    on the fifth and sixth of may = 2027-05-05 2027-05-06
    we leave on may 28 and come back on the second = 2027-05-28 2027-06-02
    we have it until may 14 and need it from the 10th = 2027-05-14 2027-05-10
    gate 3 april 10th = 2027-04-10
    remind me on the 7th about may 3 = 2027-03-07 2027-05-03
    tuesday or wednesday next week = 2027-03-09 2027-03-10
    next week i'm free on thursday = None 2027-03-11
    i'm away next week but free on friday = None 2027-03-05
    on the first of every month = None
    in an hour or two = None
    two to three weeks from now = None
    in ten business days = None
    on february 30 = None
    on sunday march 8 = None
    in 9999 years = None
    a table for two tonight = 2027-03-01
    on the fifth floor =
    pick a number between one and ten =
    we need from two to four people =
    i've got a haircut on thursday = 2027-03-04
    we got the keys on thursday = 2027-02-25
    would the sixteenth suit them = 2027-03-16
    is the eighteenth open = 2027-03-18
    four or five in the afternoon = 16:00 17:00
    we could do nine, ten thirty or three = 09:00 10:30 15:00
    swimming every monday and friday at 7 am = None 07:00
    her shift is from 11 pm to seven = 23:00 07:00
    shift the review from 4 pm to two = 16:00 14:00
    we set off at six and should arrive by quarter past = 18:00 None
    they fly on saturday and return on wednesday = 2027-03-06 2027-03-10
    I arrive on the 27th. I'm leaving on the 4th. = 2027-03-27 2027-04-04
    she left on saturday and returns on wednesday = 2027-02-27 2027-03-03
    i fly on saturday so bring it back on wednesday = 2027-03-06 2027-03-03
    the game begins at 8 pm and finishes at ten = 20:00 22:00
    Friday evening is best. Shall we say nine? = 2027-03-05 21:00
    i'm available tonight so come at eight = 2027-03-01 20:00
    i'm not available tonight so come at eight = 2027-03-01 08:00
    i'm driving in the evening so let's talk at ten = None 10:00
    tonight is fine, or tomorrow we could talk at ten = 2027-03-01 2027-03-02 10:00
    i can't do the morning what about five = None 17:00
    change the 8 pm to nine = 20:00 21:00
    i left at 10 pm and got home at nine = 22:00 09:00
    the call is at two, but would four be better = 14:00 16:00
    the call is at two and four will join = 14:00
    Bring a cake at two. Make it three. = 14:00
    it grew by five percent =
    version 3.10 is out =
"""
GERMAN = """
    um halb drei = 14:30
    dreiviertel acht = 07:45
    fünf vor halb neun = 08:25
    um sieben uhr dreißig = 07:30
    übermorgen um 15.30 Uhr = 2027-03-03T15:30
    morgen früh um sechs = 2027-03-02T06:00
    heute morgen = 2027-03-01
    Freitagabend um acht = 2027-03-05T20:00
    am einundzwanzigsten mai = 2027-05-21
    am 03.04.2028 = 2028-04-03
    nächsten freitag = 2027-03-05
    freitag nächster woche = 2027-03-12
    vor drei tagen = 2027-02-26
    in einer halben stunde = 2027-03-01T08:30
    wir haben uns am dienstag getroffen = 2027-02-23
    von 9 bis 17 Uhr = 09:00 17:00
    vom 10. bis 12. April = 2027-04-10 2027-04-12
    können wir uns um viertel nach drei treffen = 15:15
    ich möchte um acht frühstücken = 08:00
    am morgen um 7 = 07:00
    um drei oder vier = 15:00 16:00
    entweder heute um fünf oder morgen um neun = 2027-03-01T17:00 2027-03-02T09:00
    verleg die besprechung von zwei auf vier = 14:00 16:00
    am 15ten april = 2027-04-15
    an christi himmelfahrt = 2027-05-06
    am zweiten weihnachtstag = 2027-12-26
    vorletzten montag = 2027-02-15
    in drei viertelstunden = 2027-03-01T08:45
    bis ende april = 2027-04-30
    im oktober am vierten = 2027-10-04
    am fünften und sechsten mai = 2027-05-05 2027-05-06
    freitag in acht tagen = None
    am montag nach ostern = None
    montags um neun = None 09:00
    vier oder fünf uhr = 16:00 17:00
    jeden montag und freitag um neun = None 09:00
    bis donnerstag mittag = 2027-03-04T12:00
    sie fliegt am samstag und kommt am mittwoch zurück = 2027-03-06 2027-03-10
    das spiel beginnt um 20 uhr und geht bis zehn = 20:00 22:00
    abends passt gut, wie wäre es um neun = None 21:00
    um fünf prozent =
    ich achte auf dich =
"""


def values(text, now=MONDAY, lang="en", after=None):
    slots = [slot for utterance in load(lang)(text, now=now, after=after).utterances for slot in utterance.frame]
    return [slot.value for slot in slots if slot.role.startswith("time")]


@pytest.mark.parametrize(
    ("lang", "line"),
    [(lang, line.strip()) for lang, lines in (("en", ENGLISH), ("de", GERMAN)) for line in lines.strip().splitlines()],
)
def test_values(lang, line):
    text, expected = line.split(" =")
    assert list(map(str, values(text, lang=lang))) == expected.split()


@pytest.mark.parametrize(
    ("lang", "after", "text", "expected"),
    [
        ("en", "What time is good for you?", "would two suit you", ["14:00"]),
        ("en", "When do you open?", "ten", ["10:00"]),
        ("en", "Is the appointment at three okay?", "let's make it four", ["16:00"]),
        ("en", "Can you come on Tuesday?", "could we try eleven", ["11:00"]),
        ("en", "What time is supper?", "eight", ["20:00"]),
        ("en", "Does 8 pm work?", "nine would be better", ["21:00"]),
        ("en", "Does 8 pm work?", "eleven would be better", ["11:00"]),
        ("en", "Is 7 am too late?", "could we say six", ["06:00"]),
        ("en", None, "would two suit you", []),
        ("en", "How many guests on Tuesday?", "make it four", []),
        ("en", "How many guests on Tuesday?", "around four", []),
        ("en", "How many guests on Tuesday?", "they come around four", ["16:00"]),
        ("en", "Two seats at 8 pm?", "make it four", []),
        ("en", "I can be there in five minutes.", "make it ten", []),
        ("en", "Any visitors today?", "yes, three", []),
        ("en", "Do you want an alarm at six?", "one is fine", []),
        ("de", "Um wie viel Uhr kommst du?", "vier", ["16:00"]),
        ("de", "Geht 20 Uhr?", "besser neun", ["21:00"]),
        ("de", "Zwei Karten für 20 Uhr?", "besser vier", []),
    ],
)
def test_what_the_other_party_said_shows_what_a_number_is(lang, after, text, expected):
    assert values(text, lang=lang, after=after) == expected


def test_without_the_date_of_today():
    said = ("tomorrow", "on may 5", "in two hours", "in two weeks", "at two", "on may 5 2030")
    assert [values(text, None) for text in said] == [[None]] * 4 + [["14:00"], ["2030-05-05"]]


def test_hours_elapse_across_a_change_of_the_clocks():
    night = datetime(2027, 3, 28, tzinfo=UTC).astimezone(ZoneInfo("Europe/Berlin"))
    assert values("in two hours", night) + values("in a day", night) == ["2027-03-28T04:00", "2027-03-29"]


@given(st.dates(date(1990, 1, 1), date(2090, 1, 1)), st.integers(0, 364), st.times())
def test_a_written_moment_comes_back(today, ahead, time):
    moment = datetime.combine(today + timedelta(ahead), time)
    now, expected = datetime.combine(today, time), [moment.isoformat(timespec="minutes")]
    assert values(f"It is on {moment:%A, %B} {moment.day} at {moment:%I:%M %p}.", now) == expected
    assert values(f"Es ist am {moment:%d.%m.%Y} um {moment:%H:%M} Uhr.", now, "de") == expected


@pytest.mark.parametrize("lang", ["en", "de"])
@given(data=st.data())
def test_any_run_of_the_grammars_words_gives_iso_values(lang, data):
    words = st.sampled_from([*sorted(language(lang).dates.words), *"0 1 5 12 24 31 59 2030 3rd 31st 5. 9:30".split()])
    for value in values(" ".join(data.draw(st.lists(words, max_size=12))), lang=lang):
        assert value is None or datetime.fromisoformat(value if "-" in value else f"2027-03-01T{value}")
