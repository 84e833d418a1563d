import json
import os

import redis
import requests
import yaml

store = redis.Redis.from_url(os.environ["REDIS_URL"])


def watch_orders(settings_file):
    config = yaml.safe_load(settings_file)
    _, message = store.brpop("orders.created")
    order = json.loads(message)
    store.incrbyfloat("revenue:today", order["total"])
    if order["total"] > config["alerts"]["threshold"]:
        requests.post("https://events.pagerduty.com/v2/enqueue", json=order)
