"""The screen. It reads views and sends inputs to the store, and knows no rule."""

import os

# A dialog or a page takes several passes to lay out, and Textual waits for a frame between them.
# It reads this when it is imported. Nothing is drawn while nothing changes.
os.environ.setdefault("TEXTUAL_FPS", "500")
