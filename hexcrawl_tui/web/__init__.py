"""The players' page: their view, served to browsers. It is handed nothing but a `PlayersFeed`."""
