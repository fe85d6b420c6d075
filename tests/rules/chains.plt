:- begin_tests(chains).

corner :-
    position(["X X O .",
              ". X O .",
              "O . X ."]).

test(a_chain_is_enumerated_once_by_its_first_stone, all(C == [a3, c1])) :-
    corner,
    black_chain(C).

test(and_named_by_any, all(P == [a2, b1])) :-
    corner,
    liberty(b3, P).

test(stones, all(S == [a3, b2, b3])) :-
    corner,
    chain_stone(b2, S).

test(the_chains_at_a_liberty, all(C == [a1, a3, c1])) :-
    corner,
    liberty(C, b1).

test(touching_enemies, set(C == [a3, c1])) :-
    corner,
    touches(c3, C).

test(atari, all(C == [a1])) :-
    corner,
    after([black-b1], atari(C)).

:- end_tests(chains).
