"""LiveKit Agents: cleaned transcripts from `stt_node`. Scripted events stand in for a recogniser.

In a call, use the agent that does this for you:

    agent = ScreenAgent(instructions="...")
    handling = {"turn_detection": agent.turn_detector(), "interruption": {"min_words": 1}}
    await AgentSession(stt=..., llm=..., tts=..., turn_handling=handling).start(agent, room=ctx.room)
"""

import asyncio

from livekit.agents import stt

from screen.integrations.guard import Guard
from screen.integrations.livekit import cleaned, preload


async def recogniser():
    for said in ("Mm-hmm.", "Uh, move it to the the ninth."):
        yield stt.SpeechEvent(stt.SpeechEventType.FINAL_TRANSCRIPT, alternatives=[stt.SpeechData("en", said)])


async def main():
    guard = Guard("en")
    guard.hear_agent("Your table is booked for Monday and")
    async for event in cleaned(recogniser(), guard, agent_talks=lambda: True):
        print(f"{event.alternatives[0].metadata['raw_text']!r} -> {event.alternatives[0].text!r}")


if __name__ == "__main__":
    preload("en")
    asyncio.run(main())
