/** Why Holdout has no use for a key that the platforms know, and the keys for which that holds. */
const REASONS: [reason: string, keys: string][] = [
  ['Holdout shows no logo or colours.', 'image color'],
  [
    'This is input for code that participants send, so it was left out. If they need it, add it to `downloads`.',
    'input_data',
  ],
  [
    "The site's own limits apply to a program.",
    'execution_time_limit execution_time_limit_ms max_submission_size max_submission_file_size max_concurrent_submissions_allowed',
  ],
  [
    "Holdout runs programs on its own workers, in an admin's environments.",
    'queue compute_worker_vhost default_docker_image disable_custom_docker_image worker_image_url',
  ],
  [
    'Entries do not move between phases. Participants submit to each.',
    'auto_migrate_to_this_phase auto_migration is_migrating',
  ],
  [
    "Holdout shows a program's scores, and not the pages or files that it writes.",
    'enable_detailed_results show_detailed_results_in_submission_panel show_detailed_results_in_leaderboard hide_prediction_output',
  ],
  [
    'An entry has a name, a description and links. Ask for more under `fields`.',
    'default_submission_meta_attributes enable_per_submission_metadata require_team_name require_method_name require_method_description',
  ],
  [
    'Add organisers once it is pushed (in a terminal: `holdout benchmark organisers`).',
    'admin_names collaborators challenge_host_team',
  ],
  [
    'Anyone with an account may submit. To choose who may, write `visibility: invitation` and invite them.',
    'whitelist_emails allowed_email_ids allowed_email_domains blocked_email_domains banned_email_ids',
  ],
  [
    'Each team chooses whether its entry is anonymous, and which one counts.',
    'anonymous_leaderboard disallow_leaderboard_modifying is_restricted_to_select_one_submission is_submission_public',
  ],
  [
    'Set the size of teams in its rules (in a terminal: `holdout benchmark rules`).',
    'allow_teams enable_teams',
  ],
  [
    "Only `downloads` are public. Programs and participants' files never are.",
    'make_programs_available make_input_data_available allow_public_submissions can_participants_make_submissions_public show_datasets_from_yaml',
  ],
  [
    'A board shows each score under its key. To choose its digits, give the metric `decimals`.',
    'precision numeric_format leaderboard_decimal_precision column_group column_groups show_leaderboard_by_latest_submission show_execution_time',
  ],
  [
    'Holdout has no place for this. Put it in `description` if participants need it.',
    'description datasets contact_email organization_name reward report tags domain leaderboard_description prizes sponsors',
  ],
  [
    'Holdout has no such setting.',
    'enable_forum forum_enabled competition_type auto_run_submissions is_public allow_robot_submissions allowed_submission_file_types is_partial_submission_evaluation_enabled disable_logs enable_medical_image_viewer is_final_phase hide_top_three hide_chart url_redirect',
  ],
];

export const LEFT_KEYS: ReadonlyMap<string, string> = new Map(
  REASONS.flatMap(([reason, keys]) => keys.split(' ').map((key) => [key, reason] as const)),
);
