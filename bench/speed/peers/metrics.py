"""Times a reference scorer on rows in memory, without its imports: metrics.py NAME ROWS.json"""

import json
import sys
import time
from statistics import fmean

name, path = sys.argv[1:]
with open(path, encoding="utf-8") as file:
    data = json.load(file)
gold, runs = data["gold"], data["runs"]

if name in ("bleu", "chrf"):
    import sacrebleu.significance  # The bootstrap would import it, and NumPy, on the clock.
    from sacrebleu.metrics import BLEU, CHRF

    def score():
        metric = (BLEU if name == "bleu" else CHRF)(references=[gold])
        return [metric.corpus_score(run, None, n_bootstrap=1000).score for run in runs]

elif name == "rouge":
    from rouge_score.rouge_scorer import RougeScorer

    def score():
        kinds = ["rouge1", "rouge2", "rougeL", "rougeLsum"]
        scorer = RougeScorer(kinds, use_stemmer=True)
        scored = [[scorer.score(*pair) for pair in zip(gold, run)] for run in runs]
        return [fmean(row[kind].fmeasure for row in run) for kind in kinds for run in scored]

elif name == "roc-auc":
    import numpy as np
    from sklearn.metrics import roc_auc_score

    gold, runs = np.array(gold), np.array(runs)

    def score():
        return [100 * roc_auc_score(gold, run) for run in runs]

else:
    from seqeval.metrics import f1_score

    def score():
        return [f1_score(gold, run) for run in runs]


started, cpu_started = time.perf_counter(), time.process_time()
scores = score()
seconds, cpu_seconds = time.perf_counter() - started, time.process_time() - cpu_started
print(json.dumps({"seconds": seconds, "cpuSeconds": cpu_seconds, "scores": scores}))
