:- begin_tests(board).

ko_position :-
    position([". X O .",
              "X O . O",
              ". X O ."]).

test(neighbours, all(P == [a2, b1])) :-
    ko_position,
    adjacent(a1, P).

test(a_point_off_the_board_is_no_point, fail) :-
    ko_position,
    point(e1).

test(but_an_error_anywhere_else, error(existence_error(point, e1))) :-
    ko_position,
    empty(e1).

test(legal_moves, all(P == [a1, a3, c2])) :-
    ko_position,
    legal(black, P).

test(a_ko_may_not_be_retaken, fail) :-
    ko_position,
    after([c2], legal(white, b2)).

test(after_knows_the_last_move, all(Move-Ko-Side == [c2-b2-white])) :-
    ko_position,
    after([black-c2], (last_move(Move), ko(Ko), to_play(Side))).

test(after_enumerates_moves, all(Move == [c2])) :-
    ko_position,
    after([black-Move], empty(b2)).

test(the_move_stands_only_inside_after, all(P == [a1, a3, b2, d1, d3])) :-
    ko_position,
    after([black-c2], empty(P)),
    empty(c2).

test(a_cut_or_an_error_takes_the_move_back) :-
    ko_position,
    once(after([black-c2], empty(_))),
    catch(after([black-c2], throw(oops)), oops, true),
    stone(b2, white).

test(komi) :-
    ko_position,
    komi(7.5).

:- end_tests(board).
