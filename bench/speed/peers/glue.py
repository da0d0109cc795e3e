"""Point estimates for a zip of GLUE predictions: glue.py LABELS_FOLDER ZIP"""
import json
import sys
import zipfile

import numpy as np
import pandas as pd
from scipy.stats import spearmanr
from sklearn.metrics import accuracy_score, matthews_corrcoef

TASKS = ["CoLA", "SST-2", "MRPC", "STS-B", "QQP", "MNLI-m", "MNLI-mm", "QNLI", "RTE"]
METRICS = {"CoLA": matthews_corrcoef, "STS-B": lambda gold, own: spearmanr(gold, own).statistic}

labels, archive = sys.argv[1], zipfile.ZipFile(sys.argv[2])
seeds = sorted({name.split("/")[0] for name in archive.namelist()})


def score(task, gold, seed):
    own = pd.read_csv(archive.open(f"{seed}/{task}.tsv"), sep="\t", index_col="index")
    return 100 * METRICS.get(task, accuracy_score)(gold, own["prediction"].loc[gold.index])


tasks = {}
for task in TASKS:
    gold = pd.read_csv(f"{labels}/{task}.tsv", sep="\t", index_col="index")["label"]
    tasks[task] = [score(task, gold, seed) for seed in seeds]

medians = {task: np.median(scores) for task, scores in tasks.items()}
medians["MNLI"] = (medians.pop("MNLI-m") + medians.pop("MNLI-mm")) / 2
print(json.dumps({"median": np.mean(list(medians.values())), "tasks": tasks}))
