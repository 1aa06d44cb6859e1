"""A rater who answers through the page's API."""

import json
import time
from urllib.parse import urlsplit
from urllib.request import Request, urlopen

import numpy as np


def ask(url, path, body=None):
    page = urlsplit(url)
    headers = {
        "Authorization": "Bearer " + page.path.strip("/"),
        "Content-Type": "application/json",
    }
    request = Request(
        f"http://{page.netloc}/api/{path}", body and json.dumps(body).encode(), headers
    )
    with urlopen(request, timeout=30) as reply:
        return json.loads(reply.read() or "null")


def answer(url, judge):
    """Answers one question, and returns it."""
    while not (question := ask(url, "question?rater=ann")):
        time.sleep(0.05)
    clips = [
        {key: np.array(question[side][key]) for key in ("observations", "actions")}
        for side in ("first", "second")
    ]
    ask(url, "answer", {"id": question["id"], "rater": "ann", "choice": judge(*clips)})
    return question
