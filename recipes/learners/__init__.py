"""How the built-in modules learn, where that is more than a network's learning rule."""
