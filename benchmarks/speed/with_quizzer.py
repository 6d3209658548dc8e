"""What the browser and the progress screen ask of the store, timed in a process of its own."""

import sys
import time

from quizzer.collection import Collection
from quizzer.settings import Home
from quizzer.study.progress.measures import measure

job, *arguments = sys.argv[1:]
with Collection(Home.find()) as collection:
    start = time.perf_counter()
    match job:
        case "search":
            selection = collection.select(text=arguments[0])
            found = collection.store.cards.matching(selection, collection.today)
            print(1000 * (time.perf_counter() - start), len(found))
        case "stats":
            measure(collection)
            print(1000 * (time.perf_counter() - start))
