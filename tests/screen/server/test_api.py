import json
import re
import signal
import subprocess
import sys

import pytest
from starlette.routing import Route
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

import screen
from screen.formats.limits import TURN_WORDS
from screen.server.api import routes
from screen.server.running import MAX_BYTES

SAID, MEANT = "Uh, we we sold the boat.\r\n\nIt was, um, red.", "We sold the boat.\r\n\nIt was red."


@pytest.fixture
def url(start, nlp):
    return start(routes({"en": nlp, "de": screen.load("de")}, streams=2), streams=2) + "/v1"


@pytest.fixture
def openai():
    return pytest.importorskip("openai")


def socket(url, query="", **options):
    return connect(f"ws{url.removeprefix('http')}/stream{query}", proxy=None, **options)


def test_openais_client_gets_the_last_user_message_cleaned(url, openai):
    client = openai.OpenAI(base_url=url, api_key="unused")
    assert [model.id for model in client.models.list()] == ["en", "de"] and client.models.retrieve("de").id == "de"
    messages = [
        {"role": "system", "content": "Clean it."},
        {"role": "user", "content": "earlier"},
        {"role": "assistant", "content": None},
        {"role": "user", "content": SAID},
    ]
    completion = client.chat.completions.create(model="en", messages=messages, temperature=0, reasoning_effort="none")
    openai.types.chat.ChatCompletion.model_validate(completion.to_dict())
    assert (completion.choices[0].message.content, completion.usage.completion_tokens) == (MEANT, 7)
    with client.chat.completions.stream(model="en", messages=messages, stream_options={"include_usage": True}) as flow:
        streamed = flow.get_final_completion()
    assert (streamed.choices[0].message.content, streamed.choices[0].finish_reason) == (MEANT, "stop")
    assert streamed.usage == completion.usage
    parts = [{"role": "user", "content": [{"type": "text", "text": "um äh halb neun"}]}]
    assert client.chat.completions.create(model="de", messages=parts).choices[0].message.content == "um halb neun"


def test_openais_client_gets_its_own_errors(url, openai):
    create = openai.OpenAI(base_url=url, api_key="unused").chat.completions.create
    said = [{"role": "user", "content": "hello"}]
    with pytest.raises(openai.NotFoundError, match="The choices are: de, en"):
        create(model="gpt-4o", messages=said)
    with pytest.raises(openai.BadRequestError, match="role"):
        create(model="en", messages=[{"role": "system", "content": "hello"}])
    with pytest.raises(openai.BadRequestError, match="response_format"):
        create(model="en", messages=said, response_format={"type": "json_object"})
    with pytest.raises(openai.BadRequestError, match="only text"):
        create(model="en", messages=[{"role": "user", "content": [{"type": "image_url", "image_url": {"url": "x"}}]}])


def test_clean_and_analyze_give_what_the_library_does(url, ask, nlp):
    assert ask(f"{url}/clean", {"text": SAID}) == (200, {"text": MEANT})
    assert ask(f"{url}/clean", {"words": [{"text": "uh", "start": 0, "end": 1}, "hello"]}) == (200, {"text": "hello"})
    assert ask(f"{url}/clean", {"nbest": [{"text": "uh hello", "score": 1}]}) == (200, {"text": "hello"})
    expected = json.loads(json.dumps(nlp("uh yeah", after="shall i cancel it").to_dict()))
    assert ask(f"{url}/analyze", {"model": "en", "text": "uh yeah", "after": "shall i cancel it"}) == (200, expected)
    answer = ask(f"{url}/analyze", {"text": "we meet tomorrow", "now": "2027-03-01T08:00"})[1]
    assert answer["utterances"][0]["frame"][-1]["value"] == "2027-03-02"


def test_no_repair_crosses_a_change_of_speaker(url, ask):
    words = [
        {"text": text, "speaker": speaker} for text, speaker in zip(["take", "the", "the", "boat"], "aabb", strict=True)
    ]
    assert ask(f"{url}/clean", {"words": words}) == (200, {"text": "take the the boat"})
    assert "one speaker" in ask(f"{url}/analyze", {"words": words})[1]["error"]["message"]


@pytest.mark.parametrize(
    "body", [b"", b"{", b"[]", b"\xff", b"[" * 9999, {}, {"text": 1}, {"words": [1]}, {"text": "a", "model": 1}]
)
@pytest.mark.parametrize("path", ["clean", "chat/completions"])
def test_a_bad_body_is_explained(start, nlp, ask, path, body):
    status, answer = ask(f"{start(routes({'en': nlp}, 0))}/v1/{path}", body)
    assert status == 400 and answer["error"]["message"]


def test_only_the_pipelines_that_it_was_started_with_are_used(url, ask, write):
    for model in ("en-classic", str(write("mine.yaml", "extends: en"))):
        assert ask(f"{url}/clean", {"text": "a", "model": model})[0] == 404
        with pytest.raises(InvalidStatus, match="404"), socket(url, f"?model={model}"):
            pass


def test_a_large_body_is_refused_unread(url, ask):
    assert ask(f"{url}/clean", b"", **{"Content-Length": str(MAX_BYTES + 1)})[0] == 413
    assert ask(f"{url}/clean", iter([b" " * (MAX_BYTES + 1)]))[0] == 413
    for path in ("clean", "analyze"):
        assert "limit" in ask(f"{url}/{path}", {"text": "a " * (TURN_WORDS + 1)})[1]["error"]["message"]


def test_foreign_hosts_and_origins_are_refused(url, ask):
    own = url.removesuffix("/v1")
    for headers in ({"Host": "localhost:1"}, {"Host": "[::1]:1"}, {"Origin": own}):
        assert ask(f"{url}/models", **headers)[0] == 200
    for host in ("site.test", "localhost.site.test", "127.0.0.1.site.test:80", ""):
        assert ask(f"{url}/models", Host=host)[0] == 403
    for origin in ("http://site.test", "null", "http://127.0.0.1:1", f"{own}.site.test"):
        assert ask(f"{url}/clean", {"text": "a"}, Origin=origin)[0] == 403
        with pytest.raises(InvalidStatus, match="403"), socket(url, origin=origin):
            pass


def test_a_key_guards_every_route(start, nlp, ask):
    url = start(routes({"en": nlp}, 1), key="sesame", names=["Words.test"]) + "/v1"
    assert [ask(f"{url}/models", Authorization=given)[0] for given in ("", "Bearer sésame", "sesame")] == [401] * 3
    assert ask(f"{url}/models", Authorization="Bearer sesame", Host="words.test")[0] == 200
    with pytest.raises(InvalidStatus, match="401"), socket(url):
        pass
    with socket(url, additional_headers={"Authorization": "Bearer sesame"}) as stream:
        stream.send("hello")
        assert "hello" in stream.recv()


def test_another_address_needs_a_key(cli, monkeypatch):
    monkeypatch.delenv("SCREEN_NLP_KEY", raising=False)
    assert "Give it a key" in cli("serve", "--host", "0.0.0.0", "--port", 0).stderr


def test_a_port_in_use(url, cli):
    assert "Cannot listen" in cli("serve", "--port", re.search(r":(\d+)", url)[1]).stderr


def test_a_websocket_answers_as_stream_does(url, cli):
    lines = ['{"brief": false}', "we uh", '{"add": "left"}', '{"revoke": 1}', '{"update": "we uh we won"}', ""]
    expected = list(map(json.loads, cli("stream", stdin="\n".join(lines) + "\n").stdout.splitlines()))
    with socket(url) as stream:
        for bad in ('{"ad": 1}', "{", b"\xff"):
            stream.send(bad)
            assert json.loads(stream.recv())["error"].startswith("message:")
        for line in lines:
            stream.send(line)
        assert [json.loads(stream.recv()) for _ in lines] == expected


def test_a_websocket_runs_the_encoder_at_pauses_and_not_at_words(url, nlp, monkeypatch):
    def reply(**message):
        stream.send(json.dumps(message))
        return json.loads(stream.recv())

    with socket(url) as stream:
        with monkeypatch.context() as patch:
            patch.setattr(nlp.listener, "encoder", None)
            alone, asked = reply(update="Uh, yes"), reply(add="please.", after="Shall I book it?")
        paused = reply(silence=0.5)
    assert (alone["text"], alone["floor"], asked["text"], asked["answer"]) == ("Yes", None, "Yes please.", None)
    assert asked["floor"] == {"claim": "answer", "stop": True, "finished": None}
    assert paused["answer"] == nlp("Uh, yes please.", after="Shall I book it?").answer._asdict()
    assert (paused["text"], paused["floor"]["finished"] > 0) == ("Yes please.", True)


def test_streams_are_limited_in_number_and_size(url):
    with socket(url) as first, socket(url, "?model=de") as second:
        with pytest.raises(InvalidStatus, match="429"), socket(url):
            pass
        first.send("a " * (TURN_WORDS + 1))
        assert "which is the limit" in json.loads(first.recv())["error"]
        with pytest.raises(ConnectionClosed):
            second.send(" " * (MAX_BYTES + 1))
            second.recv()
    with socket(url) as third:
        third.send("hello")
        assert "hello" in third.recv()


def test_a_crash_is_logged_without_its_message(start, ask, caplog):
    async def crash(request):
        raise KeyError(await request.body())

    assert ask(start([Route("/", crash, methods=["POST"])]) + "/", b"my diagnosis")[0] == 500
    assert "KeyError" in caplog.text and "diagnosis" not in caplog.text


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGINT")
def test_the_command_serves_quietly_until_it_is_stopped(ask):
    command = [sys.executable, "-m", "screen", "serve", "--port", "0", "--keep", "filler"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as server:
        try:
            url = re.fullmatch(r"Serving en at (http://127.0.0.1:\d+/v1)\n", server.stdout.readline())[1]
            assert ask(f"{url}/clean", {"text": "uh the the boat"})[1] == {"text": "uh the boat"}
            assert ask(f"{url}/clean?secret", {"words": "secret"})[0] == 400
        finally:
            server.send_signal(signal.SIGINT)
        assert (server.stdout.read(), server.wait()) == ("", 0)
