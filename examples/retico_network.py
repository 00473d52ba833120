"""retico: partial results go in as units, and cleaned words come out."""

from threading import Event

import retico_core
from retico_core import UpdateMessage, UpdateType
from retico_core.text import TextIU

from screen.integrations.retico import ScreenModule

PARTIALS = ["uh meet", "uh meet on monday know", "uh meet on monday", "uh meet on monday no on tuesday"]


class Recogniser(retico_core.AbstractTriggerModule):
    name = description = staticmethod(lambda: "A scripted recogniser")
    output_iu = staticmethod(lambda: TextIU)

    def trigger(self, text, final):
        # Not `get_text_increment`, which revokes nothing when the text only shrinks.
        message, words = UpdateMessage(), text.split()
        while [unit.text for unit in self.current_output] != words[: len(self.current_output)]:
            message.add_iu(self.current_output.pop(), UpdateType.REVOKE)
        for word in words[len(self.current_output) :]:
            self.current_output.append(unit := self.create_iu())
            unit.text = word
            message.add_iu(unit, UpdateType.ADD)
        message.add_ius([(UpdateType.COMMIT, unit) for unit in self.current_output if final])
        self.append(message)


def show(message):
    for unit, kind in message:
        print(kind.value, unit.text)
    if kind == UpdateType.COMMIT:
        done.set()


if __name__ == "__main__":
    done, recogniser, cleaner = Event(), Recogniser(), ScreenModule("en")
    recogniser.subscribe(cleaner)
    cleaner.subscribe(retico_core.debug.CallbackModule(show))
    retico_core.network.run(recogniser)
    for partial in PARTIALS:
        recogniser.trigger(partial, final=partial is PARTIALS[-1])
    done.wait(30)
    retico_core.network.stop(recogniser)
