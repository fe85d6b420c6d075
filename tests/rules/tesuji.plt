:- begin_tests(tesuji).

test(a_double_atari_comes_once, all(Found == [b3-c2-b2, b3-c2-c3])) :-
    position([". . . . . . .",
              ". . . . . . .",
              ". . . . . . .",
              ". X . . . . .",
              "X O . . . . .",
              ". . O X . . .",
              ". . X . . . ."]),
    double_atari(Chain, Other, Move),
    stone(Chain, white),
    Found = Chain-Other-Move.

test(a_snapback_starts_with_a_throw_in, all(Move == [b1])) :-
    position([". . . . . . .",
              ". . . . . . .",
              ". . . . . . .",
              "X X X . . . .",
              "O O X O O O .",
              ". . O O . . ."]),
    throw_in(a2, Move).

test(a_ladder_breaker_stands_in_its_path) :-
    position([". . . . . . . . .",
              ". . . . . . . . .",
              ". . X X . . . . .",
              ". X O . . . . . .",
              ". X . . . . . . .",
              ". . . . . . . . .",
              ". . . . . . . . .",
              ". . . . . . . . .",
              ". . . . . . . . ."]),
    findall(Move, ladder_breaker(c6, Move), Moves),
    memberchk(f3, Moves),
    \+ memberchk(h8, Moves),
    \+ memberchk(c5, Moves).

test(connecting_leaves_the_whole_in_atari, all(Move == [a1])) :-
    position([". . . . . . .",
              ". . . . . . .",
              ". . . . . . .",
              ". . . . . . .",
              ". . . . . . .",
              "X X X X X X .",
              ". O . O . X ."]),
    connect_and_die(b1, Move).

straight_three :-
    position([". . . . . .",
              ". . . . . .",
              ". . . . . .",
              "X X X X X .",
              "O O O O X .",
              ". . . O X ."]).

test(the_middle_of_three_is_vital, all(Point == [b1])) :-
    straight_three,
    vital_point(a2, Point).

test(three_in_a_row_are_one_eye_or_two, Counts == [1-2, 1-1, 2-2]) :-
    straight_three,
    findall(Worst-Best,
            ( member(Moves, [[], [black-b1], [white-b1]]), after(Moves, eye_count(a2, Worst, Best)) ),
            Counts).

:- end_tests(tesuji).
