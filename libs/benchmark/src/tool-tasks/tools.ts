/**
 * The files that each evaluation tool needs. The organiser's text is in the JSON Lines files alone,
 * which no tool takes for a template. YAML and Python have only each task's `name`.
 */
import type { TaskManifest } from '../model/index.js';
import { OWN_ID } from '../readers/logs/entries.js';
import { generationPrompt, likelihoodPrompt, ruleOf, suitsLikelihoods } from './prompts.js';
import type { Question } from './questions.js';

export interface ToolTask {
  /** Letters, digits and underscores. The tool puts it into its log's name, which then shows the task. */
  name: string;
  task: TaskManifest;
  questions: Question[];
}

type Files = [path: string, text: string][];

interface Tool {
  title: string;
  files(tasks: ToolTask[]): Files;
  /** Run in the folder of the files, it writes the logs to `logs`. */
  command: string;
}

function dataFile(
  { name, questions }: ToolTask,
  promptOf: (question: Question) => object,
): Files[number] {
  const rows = questions.map((one) => {
    const { id, question, choices } = one;
    return { [OWN_ID]: id, question, ...(choices.length > 0 && { choices }), ...promptOf(one) };
  });
  return [`data/${name}.jsonl`, rows.map((row) => `${JSON.stringify(row)}\n`).join('')];
}

const READ_ROWS = `def read_rows(name):
    with open(Path(__file__).parent / "data" / f"{name}.jsonl", encoding="utf-8") as file:
        return [json.loads(line) for line in file]`;

const LM_EVAL_PYTHON = `import json
from pathlib import Path

import datasets


${READ_ROWS}


def load(holdout_task, **_):
    return datasets.DatasetDict({"test": datasets.Dataset.from_list(read_rows(holdout_task))})


# The answers are hidden, so all that can be reported here is how many examples were run.
def count(doc, results):
    return {"examples": 1}


def total(values):
    return sum(values)
`;

const BY_LIKELIHOOD = `output_type: multiple_choice
doc_to_choice: continuations
doc_to_target: 0`;

const byGeneration = (mayReason: boolean): string => `output_type: generate_until
doc_to_target: ""
generation_kwargs:
  until: ["${mayReason ? '\\nQuestion:' : '\\n'}"]
  max_gen_toks: ${mayReason ? 1024 : 64}
  do_sample: false`;

const lmEvalYaml = (name: string, output: string): string => `task: "${name}"
tag: holdout
custom_dataset: !function holdout_data.load
dataset_kwargs:
  holdout_task: "${name}"
test_split: test
num_fewshot: 0
doc_to_text: prompt
${output}
process_results: !function holdout_data.count
metric_list:
  - metric: examples
    aggregation: !function holdout_data.total
    higher_is_better: true
metadata:
  version: 1
`;

function lmEvalFiles(one: ToolTask): Files {
  const { name, task, questions } = one;
  const isByLikelihood = suitsLikelihoods(task, questions);
  const output = isByLikelihood ? BY_LIKELIHOOD : byGeneration(ruleOf(task) !== undefined);
  return [
    [`${name}.yaml`, lmEvalYaml(name, output)],
    dataFile(one, (question) =>
      isByLikelihood
        ? likelihoodPrompt(task, question)
        : { prompt: generationPrompt(task, question) },
    ),
  ];
}

const INSPECT_PYTHON = `import json
from pathlib import Path

from inspect_ai import Task, task
from inspect_ai.dataset import Sample
from inspect_ai.solver import generate


${READ_ROWS}


# The answers are hidden, so there is no target and no scorer.
def unscored(name):
    samples = [
        Sample(id=row["${OWN_ID}"], input=row["prompt"], metadata={"${OWN_ID}": row["${OWN_ID}"]})
        for row in read_rows(name)
    ]
    return Task(dataset=samples, solver=generate())
`;

const inspectTask = ({ name }: ToolTask, at: number): string => `

@task(name="${name}")
def task_${at + 1}():
    return unscored("${name}")
`;

export const TOOLS = {
  'lm-eval': {
    title: 'lm-evaluation-harness',
    files: (tasks): Files => [['holdout_data.py', LM_EVAL_PYTHON], ...tasks.flatMap(lmEvalFiles)],
    command:
      'lm_eval --model hf --model_args pretrained=MODEL --include_path . --tasks holdout --log_samples --output_path logs',
  },
  inspect: {
    title: 'Inspect',
    files: (tasks): Files => [
      ['holdout_tasks.py', INSPECT_PYTHON + tasks.map(inspectTask).join('')],
      ...tasks.map((one) =>
        dataFile(one, (question) => ({ prompt: generationPrompt(one.task, question) })),
      ),
    ],
    command: 'inspect eval holdout_tasks.py --model PROVIDER/MODEL --log-dir logs',
  },
} satisfies Record<string, Tool>;
