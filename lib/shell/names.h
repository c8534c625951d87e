/* Every name that the shell's files share. The linker sees each with a prefix, so that a program
 * which links the static library can have a `roll` or a `kit` of its own. tests/package/layers
 * names any that is missing. */
#ifndef LIB_SHELL_NAMES_H
#define LIB_SHELL_NAMES_H

#define PRAGMA(words) _Pragma(#words)
#define OWN(name) PRAGMA(redefine_extname name bough_shell_##name)

/* clang-format off */
OWN(adopt_board) OWN(adopt_kit) OWN(allocate) OWN(analyst_begin) OWN(analyst_end) OWN(annotate_game)
OWN(apply_option) OWN(apply_search_list) OWN(appraisal_of) OWN(appraise_next)
OWN(attend_to_analysis) OWN(begin_colours) OWN(begin_drawing) OWN(board_columns) OWN(board_size)
OWN(book_from) OWN(lone_record) OWN(check_board) OWN(catch_signal) OWN(choice_name) OWN(copy_state) OWN(copy_text) OWN(database_from)
OWN(decoder_close) OWN(decoder_open) OWN(decoder_read) OWN(draw_analysis) OWN(draw_board)
OWN(draw_footer) OWN(draw_help) OWN(draw_move_list) OWN(draw_panel) OWN(draw_review)
OWN(engine_from) OWN(engine_options_from) OWN(fen_label) OWN(fit_board) OWN(follow_move)
OWN(game_of) OWN(gesture_of) OWN(go_to_step) OWN(is_forced) OWN(is_legal) OWN(is_next_square)
OWN(is_plain_game) OWN(kit) OWN(kit_name) OWN(list_legal_moves) OWN(look_at) OWN(loss_at)
OWN(make_move) OWN(make_private_folder) OWN(make_room) OWN(may_go_on) OWN(move_label) OWN(mover_in)
OWN(names_a_picture) OWN(needs) OWN(neighbour_of) OWN(network_from) OWN(next_key)
OWN(numbered_move_label) OWN(open_for_reading) OWN(outlive_closed_pipes) OWN(own_network)
OWN(panel_width) OWN(person_may_move) OWN(pick_piece) OWN(pick_square) OWN(piece_look)
OWN(play_by_lines) OWN(play_on) OWN(play_on_screen) OWN(player_choices) OWN(player_count)
OWN(player_name) OWN(points_at) OWN(prepare_platform) OWN(press_key) OWN(print_moves)
OWN(print_position) OWN(print_quoted) OWN(program_name) OWN(put) OWN(read_clocks) OWN(read_move)
OWN(record_from) OWN(refresh_gestures) OWN(replay_main_line) OWN(result_text) OWN(review_file)
OWN(review_own_game) OWN(roll) OWN(run_bench) OWN(run_best) OWN(run_book) OWN(run_check)
OWN(run_database) OWN(run_eval) OWN(run_learn) OWN(run_match) OWN(run_perft) OWN(run_play)
OWN(run_replay) OWN(run_review) OWN(run_selfplay) OWN(run_solve) OWN(run_suite) OWN(run_train)
OWN(say) OWN(score_label) OWN(screen_of) OWN(search_from) OWN(seconds_now) OWN(session_accepts_draw)
OWN(session_cancel) OWN(session_check_clock) OWN(session_clock_label) OWN(session_conclude)
OWN(session_count_increment) OWN(session_draw_start) OWN(session_ending)
OWN(session_engine_is_to_move) OWN(session_is_over) OWN(session_keep) OWN(session_load)
OWN(session_may_replace) OWN(session_new_game) OWN(session_people) OWN(session_play)
OWN(session_press_clock) OWN(session_recorded_name) OWN(session_redo) OWN(session_resign)
OWN(session_result) OWN(session_resume) OWN(session_save) OWN(session_save_as) OWN(session_seat)
OWN(session_set_aside) OWN(session_holds_all_of) OWN(session_tell_problem) OWN(session_keep_on_leaving) OWN(session_stop) OWN(session_think)
OWN(session_time_left) OWN(session_transcribe) OWN(session_undo) OWN(session_viewer) OWN(set_up)
OWN(show_note) OWN(sleep_ms) OWN(note_backup) OWN(next_backup) OWN(spot_under) OWN(start_of) OWN(steps_of)
OWN(terminal_has_colour) OWN(time_of_change) OWN(tree_create) OWN(tree_destroy) OWN(tree_move_label)
OWN(tree_note) OWN(tree_value_label) OWN(tree_write) OWN(tree_write_dot) OWN(tree_write_svg)
OWN(user_state_folder) OWN(way_to_choose) OWN(win_in) OWN(with_file) OWN(with_terminal)
OWN(without_number) OWN(write_clocks)
/* clang-format on */

#endif
