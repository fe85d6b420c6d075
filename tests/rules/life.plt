:- begin_tests(life).

straight_three :-
    position([". . . X O .",
              "X X X X O .",
              "O O O O O .",
              ". . . . . ."]).

test(straight_three_dies_at_its_middle, all(Move == [b4])) :-
    straight_three,
    kills(a3, Move).

test(and_lives_there, all(Move == [b4])) :-
    straight_three,
    unsettled(a3),
    lives(a3, Move).

test(its_shape_says_so, all(Worst-Best-Vital == [1-2-[b4]])) :-
    straight_three,
    eye_shape([a4, b4, c4], Worst, Best, Vital).

test(each_chain_has_one_status, all(Status == [dead])) :-
    straight_three,
    member(Status, [alive, dead, seki, unsettled]),
    after([white-b4], call(Status, a3)).

test(seki, all(Status == [seki])) :-
    position([". . . . . . . . .",
              ". . . . . . . . .",
              ". . . . . . . . .",
              "O O O O O O O . .",
              "X X X X X X O . .",
              ". O O O . X O . ."]),
    member(Status, [alive, dead, seki, unsettled]),
    call(Status, a2).

test(a_false_eye_is_no_eye) :-
    position([". . . . . . . . .",
              ". . . . . . . . .",
              ". . . . . . . . .",
              "O O O O . . . . .",
              "X X X O O O . . .",
              ". X . X O . . . ."]),
    dead(a2).

test(one_eye_beats_no_eye, nondet) :-
    position([". . . . . . . . . . .",
              ". . . . . . . . . . .",
              ". . . . . . . . . . .",
              "O O O O X X X X . . .",
              "X X X X O O . X . . .",
              ". X . . O O X X . . ."]),
    best(wins_race(a2, e2, _)),
    \+ best(survives_race(e2, a2, _)).

test(life_and_death_on_round_go) :-
    position('round:5x5', ["X . X X .", "X X X X X", "O O O O O", ". . . . .", ". . . . ."]),
    alive(a5),
    \+ after([black-b5], alive(a5)).

test(a_problem_is_about_the_group_that_is_shut_in, nondet) :-
    straight_three,
    once(problem(white, Goal, Targets)),
    Goal-Targets == kill-[a3].

:- end_tests(life).
