"""The screen. It reads views and sends inputs to the store, and knows no rule."""
