"""The screens."""

import os

# A change that takes two frames to settle would, at Textual's usual 60 a second, visibly lag.
os.environ.setdefault("TEXTUAL_FPS", "240")
