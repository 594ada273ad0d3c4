"""Games in progress: choices, views, events, odds and saves."""
