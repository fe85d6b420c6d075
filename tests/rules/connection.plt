:- begin_tests(connection).

teubers_shapes :-
    position([". . . . . . . . . . . . .",
              ". X X . . . . . . . . . .",
              ". . . . . . . . . X . . .",
              ". X X . . . . . . . X . .",
              ". . . . . . . . . . . . .",
              ". . . . . . . . . . . . .",
              ". . . . . . . . . . . . .",
              ". . . . . X X X . . . . .",
              ". . . . . X O . . . . . .",
              ". . . . . . O X . . . . .",
              ". . . . . X X X . . . . .",
              ". . . . . . . . . . . . ."]).

% The bamboo joint, the diagonal and the strange jump.
test(three_shapes_are_one_rule, all(X-Y == [b9-b11, f2-f4, k10-l9])) :-
    teubers_shapes,
    miai_connected(X, Y),
    ( X == b9 ; X == f2 ; X == k10 ).

test(and_all_are_connected) :-
    teubers_shapes,
    forall(miai_connected(X, Y), connected(X, Y)).

test(the_path_of_a_bamboo_joint, all(Path == [[b10, c10]])) :-
    teubers_shapes,
    connection_path(b9, b11, Path).

test(each_threat_has_its_answer, set(Move-Answer == [d4-e4, e4-d4])) :-
    position([". . . . . . . .",
              ". . . . . . . .",
              ". . . X X . . .",
              "O O O . . O O O",
              ". . . X X . . .",
              ". . . . . . . .",
              ". . . . . . . ."]),
    threat(connected(d3, d5), Move, Answer).

test(groups, set(Chains == [[b11, b9], [f2, f4], [k10, l9]])) :-
    teubers_shapes,
    group(black, Chains).

test(a_joint_short_of_liberties_is_only_the_shape, nondet) :-
    position(["O O X X O O",
              "O O . . O O",
              ". O X X O ."]),
    miai_connected(c1, c3),
    \+ connected(c1, c3).

test(a_crosscut_cuts) :-
    position([". . . . . . . . .",
              ". . . . O . . . .",
              ". . . . O . . . .",
              ". . X X O . . . .",
              ". . . . . X X . .",
              ". . . . O . . . .",
              ". . . . O . . . .",
              ". . . . . . . . ."]),
    \+ connected(d5, f4),
    once(cut(d5, f4, e4)),
    once(connects(e2, e6, e4)).

two_diagonals :-
    position([". . . . . . . . .",
              ". . . . O . . . .",
              ". . . O O O . . .",
              ". O O O O O O O .",
              ". . X X . X X . .",
              ". O O . X . O O .",
              ". . O O X O O . .",
              ". . . O X O . . .",
              ". . . . X . . . .",
              ". . . . X . . . ."]).

test(connections_do_not_always_add_up) :-
    two_diagonals,
    connected(d6, e5),
    connected(e5, f6),
    \+ connected(d6, f6).

test(because_of_a_double_threat, nondet) :-
    two_diagonals,
    double_threat(connected(d6, e5), connected(e5, f6), e6).

test(a_family_is_looser_than_a_group, nondet) :-
    position([". . . . . . . . .",
              ". . . . . . . . .",
              ". . . . . . . . .",
              ". . . . . . . . .",
              ". . X . . . X . .",
              ". . . . . . . . .",
              ". . . . . . . . .",
              ". . . . . . . . .",
              ". . . . . . . . ."]),
    group(black, [c5]),
    family(black, [c5, g5]),
    can_connect(black, d6),
    \+ can_connect(white, d6).

test(round_go_has_diagonals_too, all(Y == [b5])) :-
    position('round:9', [". . . . . . . . .", ". . . . . . . . .", ". . . . . . . . .",
                         ". . . . . . . . .", "X X . . . . . . .", ". . . . . . . . .",
                         ". . . . . . . . .", ". . . . . . . . .", ". . . . . . . . ."]),
    connected(a5, Y).

:- end_tests(connection).
