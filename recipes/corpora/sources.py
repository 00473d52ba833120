"""Where the open corpora come from, by the name of their folder.

A repository's archive has no fixed checksum, so corpora that are published only as one are listed to be got by hand.
"""

from screen.training.fetching import SOURCES, Download, Source

_EDINBURGH = "https://groups.inf.ed.ac.uk/ami"
_RAW = "https://raw.githubusercontent.com"
_DISFL_QA = f"{_RAW}/google-research-datasets/Disfl-QA/d7304742ae2a00c628501aa505bcd6974006e40c"
_MRDA = f"{_RAW}/NathanDuran/MRDA-Corpus/c28d9179a88446c31abbf362ed6cc4fa6f6e9f8e/mrda_data/metadata"
_MRDA_DEV = f"{_RAW}/NathanDuran/MRDA-Corpus/a57a8b3e6276683fdd779569b4e7a4d323040307/mrda_data/metadata"
_ENGLISH, _GERMAN, _BOTH = ["en"], ["de"], ["en", "de"]

_DOWNLOADS = {
    "ami": Source(
        _ENGLISH,
        [
            Download(
                f"{_EDINBURGH}/AMICorpusAnnotations/ami_public_manual_1.6.2.zip",
                "b56e5babb2496b8795deeeda7e71178d7fbc9963f94276cf2a3f4b56ebbc9f9d",
                inside="",
            )
        ],
    ),
    "icsi": Source(
        _ENGLISH,
        [
            Download(
                f"{_EDINBURGH}/ICSICorpusAnnotations/ICSI_core_NXT.zip",
                "cf4860245b9ca9c9ed11a66e5a74cfea2a99a686a52f7580aa0a6bc2225895a9",
                inside="ICSI",
            ),
            Download(
                f"{_MRDA}/train_split.txt",
                "4d2d1b15cfe3f0214cdd86db088b199d010b0f0d4c8f5d32f4d92465ecde21cf",
                name="splits/train_split.txt",
            ),
            Download(
                f"{_MRDA_DEV}/eval_split.txt",
                "78a6207fe59b49c62680856c95dffc3aa2ff11b4e7d1d07542d8d5517197418b",
                name="splits/val_split.txt",
            ),
            Download(
                f"{_MRDA}/test_split.txt",
                "92083601cb821fd940b75da69f076b6e6389ceeafccf36cb59478dfcbc008253",
                name="splits/test_split.txt",
            ),
        ],
    ),
    "disfl-qa": Source(
        _ENGLISH,
        [
            Download(
                f"{_DISFL_QA}/train.json",
                "5407199d0c039de5b50cfc16d1ed4a3299c9127cb549da4e4a650b30f4e000eb",
                name="train.json",
            ),
            Download(
                f"{_DISFL_QA}/dev.json",
                "b60e075b810b27a5130fd0aa2cfbc85753b71a0b30dcd2585f540f0a6afe6492",
                name="dev.json",
            ),
        ],
    ),
    "massive": Source(
        _BOTH,
        [
            Download(
                "https://amazon-massive-nlu-dataset.s3.amazonaws.com/amazon-massive-dataset-1.1.tar.gz",
                "4cba5faa11c71437928e17cb1b9b3d8b8e727e7ea363a3a9a8045e19c0491577",
                inside="1.1/data",
            )
        ],
    ),
    "semcor": Source(
        _BOTH,
        [
            Download(
                "https://web.eecs.umich.edu/~mihalcea/downloads/semcor/semcor3.0.tar.gz",
                "a8000014d6fc864f8bd9d83c62be601151cadd617c6554a39a1ad38b4b3f017b",
                inside="semcor3.0",
            )
        ],
    ),
}
_REPOSITORIES = {
    "ud-english-ewt": (_BOTH, "UniversalDependencies/UD_English-EWT"),
    "ud-eslspok": (_ENGLISH, "UniversalDependencies/UD_English-ESLSpok"),
    "ud-atis": (_ENGLISH, "UniversalDependencies/UD_English-Atis"),
    "ud-childes": (_ENGLISH, "UniversalDependencies/UD_English-CHILDES"),
    "ud-german-gsd": (_GERMAN, "UniversalDependencies/UD_German-GSD"),
    "ud-german-pud": (_GERMAN, "UniversalDependencies/UD_German-PUD"),
    "empirist": (_GERMAN, "fau-klue/empirist-corpus"),
    "sgd": (_ENGLISH, "google-research-datasets/dstc8-schema-guided-dialogue"),
    "star": (_ENGLISH, "RasaHQ/STAR"),
    "rev": (_ENGLISH, "revdotcom/speech-datasets"),
}
_OTHERS = {
    "propbank-ewt": Source(_BOTH, by_hand="the folder data/google/ewt of https://github.com/propbank/propbank-release"),
    "german-utb-pos": Source(
        _GERMAN,
        by_hand="the German training file of https://github.com/ryanmcd/uni-dep-tb as de-train.tt, "
        "with a word, a tab and its coarse tag on each line",
    ),
}

for _name, (_languages, _repository) in _REPOSITORIES.items():
    SOURCES(_name)(Source(_languages, by_hand=f"a clone of https://github.com/{_repository}"))
for _name, _source in (_DOWNLOADS | _OTHERS).items():
    SOURCES(_name)(_source)
