:- begin_tests(area).

walls :-
    position([". . X O . . .",
              ". . X O . . .",
              ". . X . O . .",
              ". . X O . . .",
              "O . X O . . ."]).

test(territory_takes_in_dead_stones, all(Points == [[a1, a2, a3, a4, a5, b1, b2, b3, b4, b5]])) :-
    walls,
    territory(black, Points).

test(a_moyo_is_only_empty_points, all(Points == [[a2, a3, a4, a5, b1, b2, b3, b4, b5]])) :-
    walls,
    moyo(black, Points).

test(dame, all(Point == [d3])) :-
    walls,
    dame(Point).

test(a_stone_in_the_open_has_a_moyo_but_no_territory, nondet) :-
    position([". . . . . . . . . . .", ". . . . . . . . . . .", ". . . . . . . . . . .",
              ". . . . . . . . . . .", ". . . . . . . . . . .", ". . . . . X . . . . .",
              ". . . . . . . . . . .", ". . . . . . . . . . .", ". . . . . . . . . . .",
              ". . . . . . . . . . .", ". . . . . . . . . . ."]),
    moyo(black, Points),
    memberchk(g7, Points),
    \+ memberchk(a1, Points),
    \+ territory(_, _).

test(a_wall_holds_the_pocket_behind_it, all(Size == [45])) :-
    position([". . . . . X O . .", ". . . . . X O . .", ". . . . . X O . .",
              ". . . . . X O . .", ". . . . . X O . .", ". . . . . X O . .",
              ". . . . . X O . .", ". . . . . X O . .", ". . . . . X O . ."]),
    territory(black, Points),
    length(Points, Size).

:- end_tests(area).
