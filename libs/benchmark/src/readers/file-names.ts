/** What people and toolkits call their files. Words are in lower case. */

export const DATA_EXTENSION =
  /^(tsv|csv|tab|txt|json|jsonl|ndjson|parquet|npy|conllu?|iob[12]?|bio|preds?|predictions)$/;

/** In a task's folder, a file with one of these words in its name holds the predictions. */
export const PREDICTION_WORD =
  /^(preds?|predict|predicted|predictions?|out|outputs?|submissions?|answers?|hypo?s?|hypotheses)$/;

/** A file with one of these words in its path is used only if the task has no other. */
export const DOUBTFUL_WORD =
  /^(logs?|wandb|logits|probs|probabilities|metrics|config|args|hparams|stdout|stderr)$/;

/** Whole names of files that never hold predictions. Most are Hugging Face's. */
export const BY_PRODUCT = new RegExp(
  `^(${[
    '(readme|licen[cs]e|notes|changelog|requirements)([^a-z].*)?',
    '(vocab|merges|tokenizer|special_tokens_map|added_tokens|trainer_state)\\.\\w+',
    '(\\w+_)?config\\.json',
    '(pytorch|adapter)_model.*|training_args\\.bin',
    '(model|optimizer|scheduler|scaler|checkpoint\\w*)\\.pt',
    '(all|train|eval)_results.*',
    '(predict|test)_results\\.json',
    '.*(nbest_predictions|null_odds|tfevents).*',
  ].join('|')})$`,
  'i',
);

export const wordsOf = (text: string): string[] => text.match(WORD) ?? [];

export const WORD = /[\p{L}\p{M}]+|\p{N}+/gu;
