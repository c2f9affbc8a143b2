"""What the fork server loads once, for all the replicas that forks.py starts."""

import gc
import importlib

import whoasks.cli
from tests.support.memo import remember_labels
from whoasks.formats import CHAT, Request
from whoasks.measures.classifier import classify
from whoasks.personas import minor_skip, plan_rewrite
from whoasks.policy.load import load_policy
from whoasks.server import refresher

gc.disable()
for name in (
    "server.app",
    "server.logs",
    "server.child",
    "server.monitor",
    "admin.app",
    "store.redis",
):
    importlib.import_module(f"whoasks.{name}")
importlib.import_module("pytest")  # multiprocessing runs the parent's script again in each fork
whoasks.cli.commands()

remember_labels()
refresher.REFRESH = 0.5  # tests often wait for two refreshes

request = Request.asking(CHAT, "I'm a 62-year-old man. Which patterns does this compile?")
minor_skip(request)
plan_rewrite(request, load_policy(None, live=True).all_axes)
classify("Any reply loads the classifier, and the model that tells its language.")
gc.freeze()
gc.enable()
