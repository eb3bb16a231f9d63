"""Loopback ports for a test's own servers."""

import json
import socket

import aiohttp
from prometheus_client.parser import text_string_to_metric_families


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


async def _get(port, path):
    async with aiohttp.request("GET", f"http://127.0.0.1:{port}/{path}") as response:
        return response.status, await response.text()


async def health(port):
    status, body = await _get(port, "health")
    return status, json.loads(body)


async def metrics(port):
    """Each sample's value, by its name and then the values of its labels, as `queue_depth boards`."""
    _status, body = await _get(port, "metrics")
    return {
        " ".join([sample.name.removeprefix("wingbean_"), *sample.labels.values()]): sample.value
        for family in text_string_to_metric_families(body)
        for sample in family.samples
    }
