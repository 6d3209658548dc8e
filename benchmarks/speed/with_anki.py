"""One job done by the anki library, in a process of its own. A timed job prints its figure."""

import re
import sys
import time
from pathlib import Path

from anki.collection import Collection, ImportAnkiPackageOptions, ImportAnkiPackageRequest
from anki.import_export_pb2 import ImportCsvRequest

job, path, *arguments = sys.argv[1:]
collection = Collection(path)
start = time.perf_counter()
match job:
    case "due":
        collection.sched.getCard().question()
    case "search":
        found = collection.find_cards(*arguments)
        print(1000 * (time.perf_counter() - start), len(found))
    case "stats":
        collection._backend.graphs(search="", days=365)
        print(1000 * (time.perf_counter() - start))
    case "review":
        for _ in range(int(*arguments)):
            card = collection.sched.getCard()
            card.question(), card.answer()
            collection.sched.answerCard(card, 3)
        print(int(re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1]) / 1024)
    case "csv":
        layout = collection.get_csv_metadata(*arguments, delimiter=None)
        collection.import_csv(ImportCsvRequest(path=arguments[0], metadata=layout))
    case "apkg":
        options = ImportAnkiPackageOptions(with_scheduling=True)
        request = ImportAnkiPackageRequest(package_path=arguments[0], options=options)
        collection.import_anki_package(request)
if job in ("csv", "apkg"):
    print(collection.card_count())
collection.close()
