"""The JSON of each recogniser, as `layout.Layout` describes it."""

import re
from collections.abc import Iterable, Sequence

from screen.formats.json_paths import Place
from screen.formats.json_values import Record
from screen.formats.layout import Layout
from screen.formats.recognised import Recognised
from screen.formats.source import Source
from screen.registry import FORMATS


@FORMATS("assemblyai")
class AssemblyAI(Recognised):
    signs = ("audio_url status", "audio_duration words.0.text", "acoustic_model", "utterances.0.words.0.confidence")
    layout = Layout(
        word="text",
        per_second=1000,
        channel="channel",
        whole=("utterances.*.text", "utterances.*.words.*.text", "sentiment_analysis_results.*.text"),
    )

    @classmethod
    def fits(cls, source: Source) -> bool:
        """A trimmed file shows itself by its times: no word lasts 20 seconds."""
        start, end, score = map(Place(source.json).get, ("words.0.start", "words.0.end", "words.0.confidence"))
        return super().fits(source) or (type(start) is type(end) is int and end - start >= 20 and score is not None)


def _renumber_aws(record: Place) -> None:
    """A segment lists its items by their ids."""
    kept = {str(place.value) for place in record.find("results.items.*.id")}
    for ids in record.find("results.audio_segments.*.items") if kept else ():
        ids.put([place.value for place in ids.find("*") if str(place.value) in kept])
    for segments in record.find("results.speaker_labels.segments"):
        segments.put([place.value for place in segments.find("*") if place.get("items") != []])


@FORMATS("aws")
class AwsTranscribe(Recognised):
    signs = ("results.transcripts",)
    layout = Layout(
        passages="results.channel_labels.channels.# results",
        text="transcripts.0.transcript",
        words="items.*",
        word="alternatives.0.content",
        start="start_time",
        end="end_time",
        score="alternatives.0.confidence",
        speaker="speaker_label",
        channel="channel_label",
        tags="results.speaker_labels.segments.*.items.*",
        whole=(
            "results.transcripts.#.transcript",
            "results.items.*.alternatives.0.content",
            "results.audio_segments.*.transcript",
        ),
        finish=_renumber_aws,
    )


_GOOGLE_WORDS = "response.results.-1.alternatives.0.words.* results.-1.alternatives.0.words.*"


@FORMATS("google")
class Google(Recognised):
    """With speakers, a last result without a transcript repeats every word."""

    signs = tuple(
        f"{results}.0.{key}"
        for results in ("results", "response.results")
        for key in ("alternatives.0.transcript", "alternatives.0.words", "resultEndTime", "resultEndOffset")
    )
    layout = Layout(
        passages="response.results.* results.*",
        text="alternatives.0.transcript",
        words="alternatives.0.words.*",
        start="startTime startOffset start_time start_offset",
        end="endTime endOffset end_time end_offset",
        speaker="speakerLabel speaker_label speakerTag speaker_tag",
        channel="channelTag channel_tag",
        tags=_GOOGLE_WORDS,
        whole=(_GOOGLE_WORDS.replace("*", "*.word"),),
        is_passage=lambda result: bool(
            str(result.get("alternatives.0.transcript") or "").strip()
            or (result.key == 0 and result.get("alternatives.0.words"))
        ),
    )


_AZURE_FORMS = ("display", "lexical", "itn", "maskedITN")


@FORMATS("azure")
class AzureBatch(Recognised):
    signs = ("recognizedPhrases",)
    layout = Layout(
        passages="recognizedPhrases.*",
        text="nBest.0.display nBest.0.lexical",
        words="nBest.0.displayWords.* nBest.0.words.*",
        word="displayText word",
        start="offsetInTicks",
        duration="durationInTicks",
        per_second=10_000_000,
        channel="channel",
        copies=(*(f"nBest.0.{form}" for form in _AZURE_FORMS), "nBest.0.words.*.word"),
        whole=tuple(f"combinedRecognizedPhrases.#.{form}" for form in _AZURE_FORMS),
        is_passage=lambda phrase: phrase.get("nBest.0") is not None,
    )


@FORMATS("azure-fast")
class AzureFast(Recognised):
    signs = ("combinedPhrases",)
    layout = Layout(
        passages="phrases.*",
        start="offsetMilliseconds",
        duration="durationMilliseconds",
        per_second=1000,
        channel="channel",
        whole=("combinedPhrases.#.text",),
    )


@FORMATS("azure-live")
class AzureLive(Recognised):
    signs, is_log = ("RecognitionStatus",), True
    layout = Layout(
        text="NBest.0.Display DisplayText",
        words="NBest.0.Words.*",
        word="Word",
        start="Offset",
        duration="Duration",
        per_second=10_000_000,
        score="Confidence",
        speaker="SpeakerId",
        channel="Channel",
        copies=("DisplayText", "NBest.0.Lexical", "NBest.0.ITN", "NBest.0.MaskedITN"),
        is_passage=lambda phrase: phrase.get("NBest.0 DisplayText") is not None,
    )


@FORMATS("speechmatics")
class Speechmatics(Recognised):
    signs = ("results.0.alternatives.0.content", "job results metadata")
    layout = Layout(
        text="",
        words="results.*",
        word="alternatives.0.content",
        start="start_time",
        end="end_time",
        score="alternatives.0.confidence",
        speaker="alternatives.0.speaker",
        channel="channel",
    )


@FORMATS("elevenlabs")
class ElevenLabs(Recognised):
    signs = ("language_code words.0.type", "words.0.speaker_id", "words.0.logprob words.0.type", "transcripts.0.words")
    layout = Layout(passages="transcripts.# .", speaker="speaker_id", channel="channel_index")


@FORMATS("revai")
class RevAI(Recognised):
    signs = ("monologues",)
    layout = Layout(passages="monologues.*", text="", words="elements.*", word="value", start="ts", end="end_ts")


@FORMATS("openai")
class OpenAI(Recognised):
    """With segments alone, or with speakers in them, it is Whisper's JSON."""

    signs = ("task words.0.word", "usage words.0.word", "segments words.0.word")
    layout = Layout(copies=("segments.*.text",), stale=("tokens",))

    @classmethod
    def fits(cls, source: Source) -> bool:
        return super().fits(source) and Place(source.json).get("segments.0.speaker segments.0.words.0") is None


@FORMATS("whisper.cpp")
class WhisperCpp(Recognised):
    signs = ("transcription.0.offsets", "transcription.0.timestamps", "transcription systeminfo")
    layout = Layout(
        text="",
        words="transcription.*.tokens.* transcription.*",
        start="offsets.from",
        end="offsets.to",
        per_second=1000,
        score="p",
        copies=("transcription.*.text",),
    )


@FORMATS("transformers")
class Transformers(Recognised):
    """With `speakers`, it is the output of insanely-fast-whisper."""

    signs = ("chunks.0.text",)
    layout = Layout(
        words="speakers.* chunks.*", start="timestamp.0 start", end="timestamp.1 end", copies=("chunks.*.text",)
    )


@FORMATS("nemo")
class NeMo(Recognised):
    """A manifest's `text` is the reference, and stays."""

    signs = ("pred_text",)
    layout = Layout(
        text="pred_text",
        words="word.* words.*",
        start="start start_time",
        end="end end_time",
        copies=("segment.*.segment",),
    )


def _recount_deepgram(record: Place) -> None:
    for paragraphs in record.find("results.channels.#.alternatives.0.paragraphs.paragraphs") + record.find(
        "results.paragraphs.paragraphs"
    ):
        kept = [each for each in paragraphs.find("*") if each.get("sentences") != []]
        for each in kept:
            for count in each.find("num_words"):
                count.put(sum(len(str(text.value).split()) for text in each.find("sentences.*.text")))
        paragraphs.put([each.value for each in kept])


@FORMATS("deepgram")
class Deepgram(Recognised):
    """A file's transcription, or a log of live messages, Flux's too."""

    signs, is_log = ("results.channels", "channel.alternatives"), True
    layout = Layout(
        passages="results.channels.# channel .",
        text="alternatives.0.transcript transcript",
        words="alternatives.0.words.* words.*",
        word="punctuated_word word",
        channel="#",
        copies=(
            "alternatives.0.words.*.word",
            "alternatives.0.paragraphs.transcript",
            "alternatives.0.paragraphs.paragraphs.*.sentences.*.text",
        ),
        whole=(
            "results.utterances.*.transcript",
            "results.utterances.*.words.*.word",
            "results.utterances.*.words.*.punctuated_word",
            "results.paragraphs.transcript",
            "results.paragraphs.paragraphs.*.sentences.*.text",
        ),
        finish=_recount_deepgram,
    )

    @classmethod
    def fits(cls, source: Source) -> bool:
        kinds = ("Connected", "Metadata", "SpeechStarted", "Results", "UtteranceEnd", "TurnInfo")
        return super().fits(source) or Place(source.json).get("type") in kinds

    def finals(self, records: Sequence[Record]) -> Iterable[bool]:
        """A log that was cut off ends with a guess, which is all that there is of its last words."""
        heard = [Place(each).get("results channel.alternatives turn_index event") is not None for each in records]
        last = {str(each.get("channel_index")): i for i, each in enumerate(records) if heard[i]}.values()
        final = (each.get("is_final", True) and each.get("event", "EndOfTurn") == "EndOfTurn" for each in records)
        return (heard[i] and bool(done or i in last) for i, done in enumerate(final))

    def ends_turn(self, record: Record) -> bool:
        ends = record.get("speech_final") or record.get("type") == "UtteranceEnd" or record.get("event") == "EndOfTurn"
        return bool(ends or "results" in record)


@FORMATS("vosk")
class Vosk(Recognised):
    """A log of results."""

    signs = ("partial", "result.0.word")
    layout = Layout(text="text alternatives.0.text partial", words="result.* alternatives.0.result.* partial_result.*")

    @classmethod
    def fits(cls, source: Source) -> bool:
        later = re.search(r'^\{\s*"(partial"\s*:|result"\s*:\s*\[\s*\{\s*"(conf|word)")', source.sample, re.MULTILINE)
        return super().fits(source) or bool(later and source.json)

    def finals(self, records: Sequence[Record]) -> Iterable[bool]:
        return ("partial" not in record or record is records[-1] for record in records)
