:- begin_tests(eyes).

test(the_two_headed_dragon_lives, all(Eye == [[a5], [g1]])) :-
    position([". X X X X X X",
              "X O O O O O X",
              "X O . O . O X",
              "X O O O O O X",
              "X X X X X X ."]),
    pass_alive(a1),
    alive(b5),
    \+ false_eye(black, _),
    eye(black, Eye).

test(the_super_bamboo_joint_lives, all(Eye == [[e4], [h4]])) :-
    position([". . . . . . . . . . . .",
              ". O O O O O O O O O O .",
              ". O X X X X X X X X O .",
              ". O . . . . . . . . O .",
              ". O X X X X X X X X O .",
              ". O O O O O O O O O O .",
              ". . . . . . . . . . . ."]),
    alive(c3),
    \+ pass_alive(c3),
    eye(black, Eye).

test(an_eye_whose_walls_must_join_inside_is_false, all(Eye-False == [[a1]-[c1]])) :-
    position([". . . . . . . . .",
              ". . . . . . . . .",
              ". . . . . . . . .",
              ". . . . . . . . .",
              "O O O O . . . . .",
              "X X X O O O . . .",
              ". X . X X . . . ."]),
    eye(black, Eye),
    false_eye(black, False),
    \+ alive(a2).

test(straight_four_lives_and_square_four_does_not) :-
    position([". . . . . . . . . . .",
              ". . . . . . . O O O O",
              "O O O O O O . O X X X",
              "X X X X X O . O X . .",
              ". . . . X O . O X . ."]),
    two_eyes(a2),
    alive(a2),
    \+ alive(j1).

:- end_tests(eyes).
