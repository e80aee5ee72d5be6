//! Tasks, through the binary. Each test is the function `test_NAME` in a bash script beside this
//! file, in which every command must succeed.
//!
//! A test that needs more than git and bash is ignored, with the reason, and `.ci/run` runs it.

mod model;

use std::fs;

use crate::support::World;

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/e2e/tasks");

/// Runs one function of a script, in a new repository.
fn story(script: &str, name: &str) {
    let world = World::with_repository();
    let mut bash = world.command("bash");
    bash.args(["-euo", "pipefail", "-c", r#". "$0"; "test_$1""#]);
    let output = bash
        .arg(format!("{FOLDER}/{script}.sh"))
        .arg(name)
        .output()
        .unwrap();
    let failures = fs::read_to_string(world.path("failures")).unwrap_or_default();
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(
        output.status.success() && failures.is_empty(),
        "{failures}{said}"
    );
}

/// Makes a module of tests for each script, and one test that no function is left out.
macro_rules! stories {
    ($($script:ident { $($(#[$attribute:meta])* $name:ident,)* })*) => {
        $(mod $script {
            $(#[test] $(#[$attribute])* fn $name() {
                super::story(stringify!($script), stringify!($name));
            })*
        })*

        #[test]
        fn every_function_is_listed() {
            let mut listed = [$($(concat!(stringify!($script), ".sh test_", stringify!($name)),)*)*];
            listed.sort_unstable();
            assert_eq!(functions(), listed);
        }
    };
}

/// The test functions of all the scripts, each after its file's name.
fn functions() -> Vec<String> {
    let mut found = Vec::new();
    for file in fs::read_dir(FOLDER).unwrap().map(Result::unwrap) {
        let text = fs::read_to_string(file.path()).unwrap_or_default();
        let names = text.lines().filter_map(|line| line.strip_suffix("() {"));
        let tests = names.filter(|name| name.starts_with("test_"));
        found.extend(tests.map(|name| format!("{} {name}", file.file_name().display())));
    }
    found.sort_unstable();
    found
}

#[test]
fn a_failure_fails_its_story_even_where_bash_would_go_on() {
    let fails = |line: &str| {
        let world = World::empty();
        let _ = world.run(&format!(". '{FOLDER}/helpers.sh'; {line}"));
        world.path("failures").exists()
    };
    assert!(fails(r#"is "$(dirty)" """#) && fails("not no-such-command") && fails("not git log"));
    assert!(!fails("not false"));
}

stories! {
    exact {
        what_the_user_staged_stays_theirs_when_an_autostash_unstages_it,
        the_tasks_own_commit_lands_though_the_base_had_it_and_lost_it,
        what_the_base_lost_before_the_task_began_can_be_merged_on_purpose,
        a_lost_commit_that_a_rebase_copied_on_top_of_the_tasks_stays_out,
        a_lost_commit_that_was_picked_on_purpose_lands,
        a_conflict_with_a_base_that_was_reset_is_resolved_by_sync,
        sync_overwrites_no_ignored_file_and_no_staged_version,
        sync_merges_into_an_uncommitted_file_and_leaves_the_edit_uncommitted,
        what_sync_brings_from_the_base_is_not_refused_as_the_tasks,
        a_task_in_place_can_be_shown_and_has_nothing_to_sync,
        a_task_on_top_of_wip_commits_lands_after_they_are_squashed,
        a_dropped_parents_commits_outlast_its_child,
        a_rebase_that_lost_nothing_leaves_no_ref,
        a_task_that_gets_the_tree_back_takes_later_edits_and_no_earlier_ones,
        a_hook_sees_the_changes_of_the_wip_commits_that_are_squashed,
        each_hook_of_a_landing_runs_once_and_may_reword_the_message,
        a_check_that_commits_moves_no_branch,
        a_check_cannot_write_through_the_tasks_link_to_the_users_files,
        #[ignore = "needs git 2.45"]
        hooks_see_the_branch_in_a_reftable_and_on_a_first_commit,
        the_tasks_commit_lands_though_the_base_picked_it_and_lost_the_copy,
        a_lost_commit_that_the_task_amended_is_neither_landed_nor_left_out,
        what_a_hook_fixes_between_two_runs_stays_the_tasks,
        what_the_user_stashes_for_a_run_is_still_theirs_when_it_comes_back,
        two_tasks_commits_of_one_second_are_told_apart_after_a_rebase,
        what_a_sparse_checkout_leaves_out_of_a_sync_is_no_deletion,
        a_conflict_outside_a_sparse_checkout_is_written_for_resolving,
        a_staged_file_is_not_pushed_out_of_the_index_by_a_folder_or_its_parent,
        a_split_index_keeps_its_shared_half,
    }
    hooks {
        a_tool_is_blocked_when_no_checkpoint_can_be_taken,
        a_write_into_another_repository_checkpoints_that_one_too,
        only_what_changed_during_tool_calls_is_committed,
        calls_may_overlap_fail_or_never_end,
        claude_codes_other_settings_and_a_link_to_them_are_kept,
        hermess_file_comes_back_byte_for_byte,
        an_agent_in_a_folder_that_it_removed_is_not_stuck,
        a_patch_checkpoints_each_repository_that_it_names,
        hermess_turn_is_committed_where_it_works_and_its_keys_stay_out,
        installing_again_does_not_move_a_hook_that_codex_trusts_by_its_position,
    }
    land {
        unrelated_changes_in_the_checkout_stay_as_they_are,
        a_moved_base_keeps_its_commits_and_a_conflict_changes_nothing,
        a_conflict_that_was_merged_in_the_task_lands,
        a_commit_that_the_base_lost_does_not_come_back,
        it_lands_on_the_recorded_branch_wherever_that_is_checked_out,
        no_uncommitted_untracked_or_ignored_file_is_overwritten,
        checks_see_the_merged_result_and_the_tasks_ignored_files,
        commits_off_the_tasks_branch_are_not_lost,
        a_base_that_is_being_rebased_is_left_alone,
        several_tasks_land_at_once,
        a_landing_that_was_killed_can_be_repeated,
        in_place_only_unpushed_wips_are_squashed,
        in_place_nobody_elses_commit_is_rewritten,
        in_place_another_branch_may_be_checked_out,
        a_repositorys_first_commit_can_be_landed,
        an_edit_that_git_was_told_to_overlook_is_not_overwritten,
        checks_see_submodules,
        a_checkout_that_git_lists_under_another_path_gets_the_files,
        merge_settings_do_not_change_what_lands,
        a_large_file_is_refused_however_it_was_committed_unless_the_base_has_it,
        a_file_does_not_replace_a_submodule_that_holds_work,
        what_a_filter_hides_in_the_checkout_is_in_a_checkpoint_before_it_is_replaced,
        a_sparse_checkout_keeps_the_files_that_it_leaves_out,
        settings_that_hide_edits_or_git_folders_stop_nothing,
        a_task_whose_own_folder_has_the_base_checked_out_is_told_to_switch_back,
    }
    meanwhile {
        lines_that_the_user_deletes_at_the_end_of_a_file_stay_deleted,
        a_landing_stages_nothing_on_the_branch_that_the_user_switched_to,
        a_landing_that_the_user_resets_away_is_kept,
        a_commit_of_the_old_index_is_said_to_take_the_landing_back,
        an_uncommitted_file_comes_back_from_a_sync_whose_lock_was_removed,
        a_landing_is_undone_though_git_has_collected_its_commit,
        a_landing_is_finished_though_git_has_collected_the_tasks_tree,
        a_killed_landing_removes_no_file_from_outside_a_sparse_checkout,
    }
    moved {
        a_task_follows_its_project_and_leaves_the_old_path_free,
        a_copy_takes_a_task_only_once_the_original_has_gone,
        a_task_follows_after_git_has_repaired_its_worktree,
        submodules_of_a_task_follow_too,
        #[ignore = "needs a file system with creation times"]
        a_task_in_place_follows_and_still_knows_the_users_files,
        a_stale_copy_leaves_the_task_to_the_project,
        #[ignore = "needs a file system with creation times"]
        a_new_clone_at_the_old_path_clears_no_worktree,
        a_task_follows_only_once_its_run_has_ended,
    }
    profiles {
        each_agent_gets_its_own_flags_before_the_prompt,
        a_mistake_never_starts_the_command,
        #[ignore = "needs Landlock"]
        a_confined_command_cannot_write_outside,
        an_override_is_refused_however_it_is_spelt,
        codexs_rules_are_ignored_only_if_none_of_them_restricts,
    }
    publish {
        exactly_the_approved_commit_goes_to_its_own_branch,
        a_secret_in_any_outgoing_commit_or_message_is_refused,
        a_secret_that_the_remote_has_does_not_block,
        a_failing_hook_refuses_and_a_rejection_fails,
        neither_a_replacement_nor_an_encoding_hides_a_secret,
        a_pull_request_from_a_fork_names_the_forks_owner,
    }
    recovery {
        a_file_that_the_user_edits_after_the_kill_is_not_put_back,
        a_landing_is_undone_though_the_user_removed_its_lock,
        a_landing_is_undone_though_the_project_has_moved,
        an_agents_hook_settles_a_landing_before_its_checkpoint,
        a_start_that_fails_leaves_nothing,
        a_worktree_that_never_got_its_files_is_not_landed_as_deletions,
        a_locked_worktree_stops_land_and_drop_before_they_change_anything,
        files_that_cannot_be_judged_are_all_put_aside,
        a_clean_submodule_is_not_put_aside_but_a_file_in_it_is,
        a_mode_or_a_file_that_is_only_in_the_index_lands,
        a_bare_repository_is_called_one,
        a_released_record_of_a_worktree_task_opens,
        a_released_record_of_a_task_in_place_opens,
        released_records_of_two_tasks_in_place_keep_their_files_apart,
    }
    retire {
        dropping_keeps_commits_staged_versions_and_hidden_untracked_files,
        what_no_commit_holds_is_moved_aside_and_named,
        a_dropped_secret_is_moved_aside_and_not_committed,
        nothing_is_taken_from_beyond_a_link,
        a_task_whose_folder_is_gone_can_be_dropped,
        work_that_adds_up_to_nothing_lands_no_commit_and_is_kept,
        a_staged_version_is_kept_even_beside_a_secret,
        what_git_never_lists_or_filters_away_is_moved_aside,
        commits_left_on_a_detached_head_and_staged_versions_are_kept,
        a_folder_that_git_has_forgotten_is_saved_whole,
        what_a_hook_or_a_merge_driver_keeps_out_of_the_commit_is_moved_aside,
        only_line_endings_that_a_checkout_would_not_give_back_are_moved_aside,
        dropping_in_a_conflict_keeps_the_autostash_and_staged_versions,
        commits_that_only_the_tasks_own_refs_hold_are_kept,
        #[ignore = "needs /dev/shm"]
        files_are_moved_aside_from_another_file_system,
        dropping_keeps_wip_commits_that_a_reset_took_off_the_branch,
        a_commit_that_was_reset_away_is_kept,
    }
    run {
        one_tree_has_one_lock_by_any_path,
        of_many_contenders_exactly_one_wins,
        a_daemon_does_not_keep_the_lock,
        killing_belay_frees_the_lock_and_ends_every_descendant,
        killing_the_keeper_ends_the_command_too,
        a_timeout_ends_a_command_that_ignores_sigterm,
        signals_streams_and_the_exit_status_pass_through,
        a_plain_folder_can_run_a_task_but_not_commit,
    }
    submodules {
        commits_in_a_submodule_survive,
        a_submodules_commit_that_lands_reaches_the_checkouts_submodule,
        a_submodule_that_the_task_added_outlives_what_was_moved_aside,
        a_commit_lands_in_a_nested_submodule_that_the_checkout_has,
        a_commit_lands_in_a_nested_submodule_that_the_checkout_lacks,
        a_commit_is_kept_though_its_submodule_has_moved_on,
        a_commit_is_kept_though_its_submodule_is_deinitialised,
        a_commit_is_kept_though_its_submodule_is_deleted,
        a_commit_is_kept_though_its_submodule_is_gone_with_the_folder,
        a_submodules_lfs_files_go_with_its_commits,
        a_submodule_that_a_merge_left_behind_does_not_take_back_the_bases_update,
        a_submodule_that_was_left_behind_lands_once_it_is_staged,
    }
    wip {
        a_version_that_is_staged_while_the_checks_run_is_not_overwritten,
        starting_again_reopens_and_repairs_a_task,
        the_users_staged_and_untracked_files_stay_out,
        renames_deletions_and_changes_of_kind_are_committed,
        a_path_is_a_name_and_never_a_pattern,
        touching_the_users_file_is_refused_until_they_commit_it,
        what_changes_between_runs_is_the_users,
        the_latest_task_in_a_tree_is_meant,
        hooks_apply_even_from_an_untracked_relative_folder,
        what_a_hook_adds_is_guarded_too,
        signing_applies,
        a_commit_made_during_the_checks_is_not_undone,
        conflicts_are_refused_even_once_staged,
        only_added_secrets_are_refused_and_none_is_printed,
        a_same_size_edit_in_the_indexs_own_second_is_seen,
        inherited_git_variables_are_ignored,
        a_busy_index_leaves_no_commit_behind,
        a_record_of_another_version_is_named_and_left,
        the_users_ignored_file_stays_out_when_the_rules_change,
        conditional_includes_apply_as_they_do_for_git,
        a_deletion_that_the_user_staged_stays_out,
        a_wip_that_is_killed_after_its_commit_is_finished_by_the_next_command,
        #[ignore = "needs git 2.45"]
        an_unfinished_pick_is_seen_in_a_reftable_too,
    }
}
