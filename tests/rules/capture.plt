:- begin_tests(capture).

ladder_position :-
    position([". . . . . . . . .",
              ". . . . . . . . .",
              ". . X . . . . . .",
              ". X O . . . . . .",
              ". X . . . . . . .",
              ". . . . . . . . .",
              ". . . . . . . . .",
              ". . . . . . . . .",
              ". . . . . . . . ."]).

test(a_ladder_ends_with_the_capture, nondet) :-
    ladder_position,
    ladder(c6, [black-d6, white-c5|Moves]),
    after([black-d6, white-c5|Moves], empty(c6)).

test(a_breaker_stops_it, fail) :-
    ladder_position,
    after([white-f3], ladder(c6, _)).

test(but_a_net_still_works, nondet) :-
    ladder_position,
    after([white-f3, black-d7], (\+ ladder(c6, _), net(c6, d5))).

test(a_net_does_not_touch, fail) :-
    ladder_position,
    net(c6, d6).

test(the_threats_to_a_capture_include_breakers, nondet) :-
    ladder_position,
    after([black-d6], threat(captured(c6), c3, c5)).

test(a_chain_in_the_open_is_safe) :-
    ladder_position,
    safe(b5).

snapback_position :-
    position([". . . . . . .",
              ". . . . . . .",
              ". . . . . . .",
              "X X X . . . .",
              "O O X O O O .",
              ". . O O . . ."]).

test(snapback, all(Chain-Move == [a2-b1])) :-
    snapback_position,
    snapback(Chain, Move).

test(a_capture_that_is_taken_straight_back_is_none, fail) :-
    snapback_position,
    after([black-b1], capturable(b1, a1)).

test(and_no_ladder, fail) :-
    snapback_position,
    after([black-b1], ladder(b1, _)).

test(escaping, all(Move == [b1])) :-
    snapback_position,
    escapes(a2, Move).

test(in_a_seki_only_a_pass_will_do, all(Move == [pass])) :-
    position(["X X X O O",
              ". X . O ."]),
    escapes(a2, Move).

:- end_tests(capture).
