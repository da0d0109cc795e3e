export const CALLER = 'holdout_calls_evaluate.py';

/**
 * A Python script that calls an EvalAI package's `evaluate`, and writes the metrics of one split as
 * scores.json. The metadata has EvalAI's keys, but tells the program nothing of the team.
 */
export const callerSource = (entry: string, phase: string, split: string | undefined): string => `
import importlib.util, json, os, sys

entry, phase, split = json.loads(${JSON.stringify(JSON.stringify([entry, phase, split ?? null]))})
here = os.path.dirname(os.path.abspath(__file__))
gold, predictions = (os.path.join(folder, os.listdir(folder)[0]) for folder in sys.argv[1:3])

spec = importlib.util.spec_from_file_location(
    "evaluation_script", os.path.join(here, entry), submodule_search_locations=[here]
)
package = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
spec.loader.exec_module(package)
if not hasattr(package, "evaluate"):
    package = importlib.import_module("evaluation_script.main")

metadata = dict.fromkeys(
    "created_by execution_time input_file method_description method_name participant_team_name "
    "project_url publication_url stderr_file stdout_file submission_result_file submitted_at".split(),
    "",
)
metadata.update(id=0, participant_team=0, challenge_phase=0)
metadata.update(status="running", is_public=False, when_made_public=None)
returned = package.evaluate(gold, predictions, phase, submission_metadata=metadata)

splits = {name: own for part in (returned or {}).get("result", []) for name, own in part.items()}
if not splits:
    sys.exit("evaluate() returned no result for the phase %r. Check program.phase." % phase)
if split is None and len(splits) == 1:
    [split] = splits
if split not in splits:
    sys.exit("Set program.split to one that evaluate() returned: %s." % ", ".join(splits))
with open(os.path.join(sys.argv[3], "scores.json"), "w") as scores:
    json.dump(splits[split], scores, default=lambda value: getattr(value, "tolist", value.__str__)())
`;
