"""Some of what the service does is easiest to see through the HTTP API."""

from core.frontends.http.conftest import client, connect, service, serving, start, start_on, table_of, until

__all__ = ["client", "connect", "service", "serving", "start", "start_on", "table_of", "until"]
