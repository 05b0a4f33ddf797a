"""Pictures drawn by program. None has lettering, since half of all rooms are mirrored."""
