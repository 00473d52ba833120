"""LiveKit Agents: an agent that hears cleaned transcripts, its `stt_node` by itself, and a turn detector."""

from screen.integrations.livekit.agent import ScreenAgent, cleaned
from screen.integrations.livekit.detector import TurnDetector
from screen.integrations.loading import preload

__all__ = ["ScreenAgent", "TurnDetector", "cleaned", "preload"]
